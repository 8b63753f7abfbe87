// Reading and filling the pad's fields. It knows their kinds, and nothing of the rules.
const NOTHING = ["", "0", "no"];
const inputs = (part) => [...part.querySelectorAll("input, select")].filter((input) => input.name !== "csrf_token");
const isSet = (input) => (input.type !== "radio" || input.checked) && input.value !== "";

export const valuesOf = (part) => Object.fromEntries(inputs(part).filter(isSet).map(({ name, value }) => [name, value]));

// A row is used once it scores something. A sign or a yes beside an empty box does not.
export function isUsed(row) {
  if (row.matches(".signed")) return row.querySelector(".cell").value !== "";
  return Object.values(valuesOf(row)).some((value) => !NOTHING.includes(value));
}

export const isBlank = (side) => ![...side.querySelectorAll(".row")].some(isUsed);

export function fill(part, values) {
  const all = inputs(part);
  for (const input of all) {
    const value = values[input.name];
    if (input.matches("select")) {
      input.value = value ?? "no";
    } else if (input.type !== "radio") {
      const onAButton = all.some((other) => other.type === "radio" && other.name === input.name && other.value === value);
      input.value = onAButton ? "" : value ?? "";
    } else if (value !== undefined) {
      input.checked = input.value === value;
    } else if (input.closest(".signed")) {
      input.checked = input.defaultChecked;
    } else {
      input.checked = input.value === (input.closest(".count") ? "0" : input.closest(".choice") ? "no" : "");
    }
  }
}

// Where a row offers two ways to say one thing, the one just used replaces the other.
// Gives the cards that were replaced, if any, so that they can be put back.
export function clearRivals(input) {
  const row = input.closest(".row");
  const cells = [...row.querySelectorAll(".cell")];
  if (row.matches(".count")) {
    if (input.type === "radio") cells.forEach((cell) => (cell.value = ""));
    else row.querySelectorAll("[type=radio]").forEach((radio) => (radio.checked = !input.value && radio.value === "0"));
  } else if (row.matches(".cards") && !NOTHING.includes(input.value)) {
    const rivals = cells.filter((cell) => cell.dataset.keys !== input.dataset.keys && cell.value);
    const replaced = Object.fromEntries(rivals.map(({ name, value }) => [name, value]));
    rivals.forEach((cell) => (cell.value = ""));
    if (Object.values(replaced).some((value) => value !== "0")) return replaced;
  }
}

// A side in words, complete enough to be entered again from.
export function inWords(side) {
  const heads = [...(side.querySelector(".heads .options")?.children ?? [])].map((head) => head.textContent);
  const rows = side.matches(".row") ? [side] : [...side.querySelectorAll(".row")].filter(isUsed);
  return rows.map((row) => {
    const parts = inputs(row).filter(({ type }) => type !== "hidden").map((input, place) => {
      if (!isSet(input)) return "";
      if (input.type === "radio") return input.nextElementSibling.textContent;
      if (input.matches("select")) return input.selectedOptions[0].textContent;
      if (!row.matches(".cards")) return input.value;
      return input.dataset.keys === "count" ? `${input.value} × ${heads[place]}` : `${input.value} points`;
    });
    return `${row.querySelector(".label").firstChild.textContent.trim()}: ${parts.filter(Boolean).join(", ")}`;
  });
}
