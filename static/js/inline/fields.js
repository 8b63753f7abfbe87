// Reading and filling the pad's fields. It knows their kinds, and nothing of the rules.
const all = (within, selector) => [...within.querySelectorAll(selector)];
const inputsOf = (part) => all(part, "input, select").filter(({ name }) => name !== "csrf_token");
const isSet = (input) => (input.type !== "radio" || input.checked) && input.value !== "";
const valuesOf = (part) => Object.fromEntries(inputsOf(part).filter(isSet).map(({ name, value }) => [name, value]));

// A row is used once it scores something. A sign beside an empty box does not.
function isUsed(row) {
  if (row.matches(".signed")) return row.querySelector(".cell").value !== "";
  return Object.values(valuesOf(row)).some((value) => value !== "0" && value !== "no");
}
const isBlank = (part) => !all(part, ".row").some(isUsed);

const wayOf = (side) => side.querySelector(".way").dataset.way;
const showWay = (side, way) => (side.querySelector(".way").dataset.way = way);

function fill(part, values) {
  const inputs = all(part, "input, select");
  const onAButton = (name) => inputs.some((each) => each.type === "radio" && each.name === name && each.value === values[name]);
  for (const input of inputs) {
    const value = values[input.name];
    if (input.type === "radio") input.checked = value === undefined ? "nothing" in input.dataset : input.value === value;
    else if (input.matches("select")) input.value = value ?? "no";
    else input.value = value === undefined || onAButton(input.name) ? "" : value;
  }
  const filled = (cells) => all(part, cells).some((cell) => cell.value);
  if (part.matches(".side")) showWay(part, filled(".cells .cell") ? "counts" : filled(".cards .cell") ? "points" : kept.get("way") ?? "points");
}

// Counts become points when the way changes, and points stay in sight, so that nothing has to be counted twice.
function switchWay(side) {
  const way = wayOf(side) === "points" ? "counts" : "points";
  if (way === "points" && all(side, ".cells .cell").some((cell) => isNaN(cell.value))) return; // a slip has to stay in sight
  for (const row of all(side, ".cards")) {
    const counts = all(row, ".cells .cell");
    const sum = counts.reduce((total, cell) => total + cell.value * cell.dataset.worth, 0);
    if (sum) row.lastElementChild.value = sum;
    for (const cell of counts) cell.value = "";
  }
  showWay(side, way);
  kept.set("way", way);
}
