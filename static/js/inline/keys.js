// The pad's own keys, so that the phone's keyboard never covers it. They show only while their box does.
const keys = {
  cell: null, // the box that they type into

  // Shows the keys for "points", for a "count", or none.
  show(kind) {
    for (const each of all(document, ".keys")) each.hidden = each.dataset.keys !== kind;
  },

  // Points the keys at a box, or at none. In a fresh box the first digit replaces what is there.
  choose(cell, fresh = true) {
    const hadFocus = document.activeElement.matches(".cell");
    keys.cell?.classList.remove("active", "fresh");
    keys.cell = cell;
    keys.show(cell?.dataset.keys);
    if (!cell) return;
    cell.classList.add("active");
    cell.classList.toggle("fresh", fresh);
    if (cell.dataset.keys === "count") keys.countFrom(0);
    if (hadFocus) cell.focus();
    keys.reveal();
  },

  reveal() {
    keys.cell.closest(".row").scrollIntoView({ block: "nearest" });
    keys.cell.scrollIntoView({ block: "nearest" });
    keys.cell.scrollLeft = keys.cell.scrollWidth;
  },

  // Relabels the keys for counts. "20+" turns them to larger numbers, so that any count is one key and moves on.
  countFrom(least) {
    const buttons = all(document, ".keys[data-keys=count] button");
    const label = (button, value, text) => {
      button.value = value;
      relabel(button, String(text));
    };
    const more = buttons.pop();
    if (least) label(buttons.shift(), "fewer", "‹");
    buttons.forEach((button, place) => label(button, least + place, least + place));
    label(more, "more", `${least + buttons.length}+`);
    keys.nextLeast = least + buttons.length;
  },

  // Returns the box after `cell` among the cards that are in sight, or else their first.
  following(cell = keys.cell) {
    const cells = all(document, ".current .way .cell").filter(isShown);
    return cells[cells.indexOf(cell) + 1];
  },

  write(text) {
    keys.cell.value = text;
    keys.cell.dispatchEvent(new Event("input", { bubbles: true }));
    if (keys.cell) keys.reveal();
  },

  pressCount(value) {
    const { cell } = keys;
    if (value === "more") return keys.countFrom(keys.nextLeast);
    if (value === "fewer") return keys.countFrom(0);
    keys.write(value);
    const row = cell.closest(".count");
    if (row) fill(row, { [cell.name]: value }); // a small number has a button
    keys.choose(keys.following() ?? (row ? null : cell));
  },

  pressPoints(value) {
    const { cell } = keys;
    if (value === "⌫") keys.write(cell.value.slice(0, -1));
    else if (value !== "+") keys.write(cell.matches(".fresh") ? value : cell.value + value);
    else if (/\d$/.test(cell.value)) keys.write(cell.value + value);
  },
};

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".keys button");
  if (key?.parentNode.dataset.keys === "count") {
    keys.pressCount(key.value);
  } else if (key) {
    keys.pressPoints(key.value);
  } else if (target.matches(".cell")) {
    keys.choose(target);
    if (target.matches(".count .cell") && !target.value) keys.write(target.dataset.least);
    target.classList.add("fresh");
  } else if (target.matches(".signed [type=radio]")) {
    keys.choose(target.closest(".row").querySelector(".cell"));
  } else if (target.matches(".options :is(input, select)") && keys.cell?.closest(".count")) {
    keys.choose(keys.following()); // "4+" meant four
  }
});

// A count has buttons, and a box for larger numbers. Whichever was used last replaces the other.
document.addEventListener("input", ({ target }) => {
  target.classList.remove("fresh");
  const row = target.closest(".count");
  if (!row) return;
  if (target.type === "radio") return fill(row, { [target.name]: target.value });
  for (const radio of all(row, "[type=radio]")) radio.checked = !target.value && "nothing" in radio.dataset;
});
