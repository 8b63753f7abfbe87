// Reads and fills the pad's fields. It knows their kinds, and nothing of the rules.
const byId = (id) => document.getElementById(id);
const all = (within, selector) => [...within.querySelectorAll(selector)];
const isShown = (element) => Boolean(element?.offsetParent);

const inputsOf = (part) => all(part, "input, select").filter(({ name }) => name !== "csrf_token");
const isSet = (input) => input.value !== "" && (input.checked || !input.matches("[type=radio], [type=checkbox]"));
const valuesOf = (part) => Object.fromEntries(inputsOf(part).filter(isSet).map(({ name, value }) => [name, value]));
const isSomething = (value) => ![undefined, "0", "no"].includes(value);

// A row is used once it scores something. A sign beside an empty box does not.
function isUsed(row) {
  if (row.matches(".signed")) return row.querySelector(".cell").value !== "";
  return Object.values(valuesOf(row)).some(isSomething);
}

// A part is a team's section, or the question that is asked once for the table.
const usedRows = (part) => all(part, ".row").filter(isUsed);
const isBlank = (part) => usedRows(part).length === 0;
const stillCounts = (row) => !row.matches(".totaled .in-total");
const totalBox = (side) => side.querySelector("[data-block=total] .cell");

// Cards are entered in one of two ways: "points" or "counts".
const wayOf = (side) => side.querySelector(".way").dataset.way;
const setWay = (side, way) => (side.querySelector(".way").dataset.way = way);

function fill(part, values) {
  const inputs = all(part, "input, select");
  const hasButton = (name) => inputs.some((each) => each.type === "radio" && each.name === name && each.checked);
  for (const input of inputs) {
    const value = values[input.name];
    if (input.type === "radio") {
      input.checked = value === undefined ? "nothing" in input.dataset : input.value === value;
    } else if (input.type === "checkbox") {
      input.checked = isSomething(value);
      input.value = input.checked ? value : "1";
    } else if (input.matches("select")) {
      input.value = value ?? "no";
    } else {
      const text = value === undefined || hasButton(input.name) ? "" : value;
      if (input.value !== text) input.value = text; // even the same text is slow to write
    }
  }
  if (!part.matches(".side")) return;
  const anyFilled = (cells) => all(part, cells).some((cell) => cell.value);
  if (anyFilled(".cells .cell")) setWay(part, "counts");
  else setWay(part, anyFilled(".cards .cell") ? "points" : kept.get("way") ?? "points");
}

// Counts become points when the way changes, and points stay in sight, so that nothing has to be counted twice.
function switchWay(side) {
  const way = wayOf(side) === "points" ? "counts" : "points";
  if (all(side, ".cells .cell").some((cell) => isNaN(cell.value))) return; // a slip has to stay in sight
  for (const row of all(side, ".cards")) {
    const counts = all(row, ".cells .cell");
    const sum = counts.reduce((total, cell) => total + cell.value * cell.dataset.worth, 0);
    if (sum) row.lastElementChild.value = sum;
    for (const cell of counts) cell.value = "";
  }
  setWay(side, way);
  kept.set("way", way);
}

// Returns a sum that is too long for its box, written out: "120 + 85 + 95 = 300".
function longSum(typed) {
  const terms = typed.split("+").filter(Boolean).map(Number);
  const total = terms.reduce((sum, term) => sum + term, 0);
  if (terms.length < 2 || typed.length < 10 || isNaN(total)) return "";
  return `${terms.join(" + ")}\xa0=\xa0${total.toLocaleString(document.documentElement.lang)}`;
}
