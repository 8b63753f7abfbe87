// The pad's own keys, so that the phone's keyboard never covers it.
import { recall, remember } from "./drafts.js";

let active;
const cardCells = (side, keys) => [...side.querySelectorAll(`.cards .cell[data-keys=${keys}]`)].filter((cell) => cell.offsetParent);

export const activeCell = () => active;

function showKeys(kind) {
  for (const keys of document.querySelectorAll(".keys")) {
    keys.hidden = keys.dataset.keys !== kind;
    keys.ariaLabel = `Keys for ${active.ariaLabel}`;
  }
}

// A long sum takes its whole row while it is being typed.
function makeRoom() {
  active.parentNode.classList.toggle("long", active.value.length > 6);
  active.scrollLeft = active.scrollWidth;
}

// In a fresh cell the first digit replaces what is there.
export function choose(cell, fresh = true) {
  const hadFocus = document.activeElement.matches(".cell");
  active?.classList.remove("active", "fresh");
  active?.parentNode.classList.remove("long");
  active = cell;
  cell.classList.add("active");
  cell.classList.toggle("fresh", fresh);
  showKeys(cell.dataset.keys);
  makeRoom();
  if (hadFocus) cell.focus();
}

// Cards are counted in the way that this side, or else this phone, last used.
export function chooseFirst(side) {
  const filled = [...side.querySelectorAll(".cards .cell")].find((cell) => cell.value);
  choose(cardCells(side, filled?.dataset.keys ?? recall("way") ?? "points")[0] ?? side.querySelector(".cards .cell"));
}

// False at the end of the side.
export function chooseNext() {
  const cells = cardCells(active.closest(".side"), active.dataset.keys);
  const next = cells.includes(active) && cells[cells.indexOf(active) + 1];
  if (next) choose(next);
  return Boolean(next);
}

function write(text) {
  active.value = text;
  active.dispatchEvent(new Event("input", { bubbles: true }));
}

function press(key, kind) {
  const text = active.value;
  active.scrollIntoView({ block: "nearest" });
  if (key === "more") {
    write("");
    showKeys("points");
  } else if (kind === "count") {
    write(key);
    chooseNext();
  } else if (key === "⌫") {
    write(text.slice(0, -1));
  } else if (key !== "+") {
    write(active.matches(".fresh") ? key : text + key);
  } else if (active.dataset.keys === "points" && /\d$/.test(text)) {
    write(text + key);
  }
}

// The keys never type into a box that is out of sight. "More" takes their room until one of its boxes is chosen.
function foldedOrUnfolded(more) {
  if (!more.open) return chooseFirst(more.closest(".side"));
  showKeys(null);
  more.scrollIntoView({ block: "start" });
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".keys button")) press(target.value, target.parentNode.dataset.keys);
  else if (target.matches(".cell")) choose(target);
  else if (target.matches(".signed [type=radio]")) choose(target.closest(".row").querySelector(".cell"));
  else if (target.closest(".more summary")) setTimeout(() => foldedOrUnfolded(target.closest(".more")));
  if (target.matches(".more .cell, .signed [type=radio]")) active.scrollIntoView({ block: "nearest" });
});
document.addEventListener("mousedown", (event) => event.target.matches(".keys button") && event.preventDefault());
document.addEventListener("focusin", ({ target }) => target.matches(".cell") && target !== active && choose(target));
document.addEventListener("input", ({ target }) => {
  target.classList.remove("fresh");
  makeRoom();
  if (target.matches(".cards .cell")) remember("way", target.dataset.keys);
});

// A real keyboard types into the chosen cell, wherever the focus is.
document.addEventListener("keydown", (event) => {
  const elsewhere = event.target.matches(".text input, select") || event.ctrlKey || event.metaKey || event.altKey;
  if (elsewhere || !/^[\d+-]$/.test(event.key)) return;
  active.focus();
  if (active.matches(".fresh") && event.key !== "+") active.select();
  else if (event.target !== active || active.matches(".fresh")) active.setSelectionRange(active.value.length, active.value.length);
});
