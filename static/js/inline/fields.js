// Reading and filling the pad's fields. It knows their kinds, and nothing of the rules.
const all = (within, selector) => [...within.querySelectorAll(selector)];
const inputsOf = (part) => all(part, "input:enabled, select").filter(({ name }) => name !== "csrf_token");
const isSet = (input) => (input.type !== "radio" || input.checked) && input.value !== "";
const valuesOf = (part) => Object.fromEntries(inputsOf(part).filter(isSet).map(({ name, value }) => [name, value]));

// A row is used once it scores something. A sign beside an empty box does not.
function isUsed(row) {
  if (row.matches(".signed")) return row.querySelector(".cell").value !== "";
  return Object.values(valuesOf(row)).some((value) => value !== "0" && value !== "no");
}
const isBlank = (part) => !all(part, ".row").some(isUsed);

// Only the way of counting that is in sight is sent.
function showWay(side, way) {
  for (const each of all(side, ".way")) each.disabled = each.dataset.way !== way;
}
const wayOf = (side) => side.querySelector(".way:enabled").dataset.way;

function fill(part, values) {
  const inputs = all(part, "input, select");
  const onAButton = (name) => inputs.some((each) => each.type === "radio" && each.name === name && each.value === values[name]);
  for (const input of inputs) {
    const value = values[input.name];
    if (input.type === "radio") input.checked = value === undefined ? "nothing" in input.dataset : input.value === value;
    else if (input.matches("select")) input.value = value ?? "no";
    else input.value = value === undefined || onAButton(input.name) ? "" : value;
  }
  const filled = all(part, ".way .cell").find((cell) => cell.value);
  showWay(part, filled?.closest(".way").dataset.way ?? kept.get("way") ?? "points");
}

// Counts become points when the way changes, so that nothing has to be counted twice.
function switchWay(side) {
  const way = wayOf(side) === "points" ? "counts" : "points";
  for (const row of way === "points" ? all(side, "[data-way=counts] .row") : []) {
    const sum = all(row, ".cell").reduce((total, cell) => total + cell.value * cell.dataset.worth, 0);
    if (sum) side.querySelector(`[data-way=points] [data-item="${row.dataset.item}"] .cell`).value = sum;
  }
  showWay(side, way);
  kept.set("way", way);
}
