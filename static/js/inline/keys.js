// The pad's own keys, so that the phone's keyboard never covers it. They show only while their box does.
const keys = {
  cell: null,

  // In a fresh box the first digit replaces what is there.
  choose(cell, fresh = true) {
    const hadFocus = document.activeElement.matches(".cell");
    keys.cell?.classList.remove("active", "fresh");
    keys.cell = cell;
    for (const each of all(document, ".keys")) each.hidden = each.dataset.keys !== cell?.dataset.keys;
    if (!cell) return;
    cell.classList.add("active");
    cell.classList.toggle("fresh", fresh);
    keys.countFrom(0);
    if (hadFocus) cell.focus();
    keys.reveal();
  },

  reveal() {
    keys.cell.classList.toggle("long", keys.cell.value.length > 10);
    (keys.cell.closest(".way") ?? keys.cell.closest(".row")).scrollIntoView({ block: "nearest" });
    keys.cell.scrollIntoView({ block: "nearest" });
    keys.cell.scrollLeft = keys.cell.scrollWidth;
  },

  // "20+" turns the keys to larger numbers, so that any count is one key and moves on.
  countFrom(least) {
    if (least === keys.least) return;
    const buttons = all(document, ".keys[data-keys=count] button");
    const label = (button, value, textContent) => Object.assign(button, { value, textContent });
    const more = buttons.pop();
    if (least) label(buttons.shift(), "fewer", "‹");
    buttons.forEach((button, place) => label(button, least + place, least + place));
    label(more, "more", `${least + buttons.length}+`);
    keys.least = least;
  },

  // The next box of the cards that are in sight, or their first.
  following() {
    const cells = all(document, ".current .shown .way .cell").filter((cell) => cell.offsetParent);
    return cells[cells.indexOf(keys.cell) + 1];
  },

  write(text) {
    keys.cell.value = text;
    keys.cell.dispatchEvent(new Event("input", { bubbles: true }));
    if (keys.cell) keys.reveal();
  },

  press({ value, textContent, parentNode }) {
    const { cell } = keys;
    if (value === "more") keys.countFrom(parseInt(textContent));
    else if (value === "fewer") keys.countFrom(0);
    else if (parentNode.dataset.keys === "count") {
      keys.write(value);
      if (cell.closest(".count")) fill(cell.closest(".count"), { [cell.name]: value }); // a small number has a button
      keys.choose(keys.following() ?? (cell.closest(".way") && cell));
    } else if (value === "⌫") keys.write(cell.value.slice(0, -1));
    else if (value !== "+") keys.write(cell.matches(".fresh") ? value : cell.value + value);
    else if (/\d$/.test(cell.value)) keys.write(cell.value + value);
  },
};

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".keys button");
  if (key) keys.press(key);
  else if (target.matches(".cell")) {
    keys.choose(target);
    if (target.matches(".count .cell") && !target.value) keys.write(parseInt(target.placeholder));
    target.classList.add("fresh");
  } else if (target.matches(".signed [type=radio]")) keys.choose(target.closest(".row").querySelector(".cell"));
  else if (target.matches("[type=radio], select") && keys.cell?.closest(".count")) keys.choose(keys.following()); // "4+" meant four
});
document.addEventListener("mousedown", (event) => event.target.closest(".keys") && event.preventDefault());
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".cell:focus-visible") && target !== keys.cell && !pad.pointerIsDown) keys.choose(target);
  else if (target.matches(".text input")) keys.choose(null);
});

// A count has buttons, and a box for larger numbers. Whichever was used last replaces the other.
document.addEventListener("input", ({ target }) => {
  target.classList.remove("fresh");
  const row = target.closest(".count");
  if (!row) return;
  if (target.type !== "radio") return all(row, "[type=radio]").forEach((radio) => (radio.checked = !target.value && "nothing" in radio.dataset));
  fill(row, { [target.name]: target.value });
});

// A real keyboard types into the chosen box, wherever the focus is.
document.addEventListener("keydown", (event) => {
  const { cell } = keys;
  const elsewhere = event.target.matches(".text input, select") || pad.isHeld() || event.ctrlKey || event.metaKey || event.altKey;
  if (!cell || elsewhere || !/^[\d+-]$/.test(event.key)) return;
  cell.focus();
  if (cell.matches(".fresh") && event.key !== "+") cell.select();
  else if (event.target !== cell || cell.matches(".fresh")) cell.setSelectionRange(cell.value.length, cell.value.length);
});
