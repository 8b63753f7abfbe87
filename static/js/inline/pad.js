// The pad's entry, and a copy on the phone of all that is tapped. Nothing here needs the server.
// The modules in js/pad/ do the talking, and hear of each change by an "entered" event.
const pad = {
  path: location.pathname, // names the draft
  words: JSON.parse(byId("words").dataset.words),
  touched: new Set(), // the places in `parts` that were changed on this phone: news never overwrites them
  unlocked: new Set(), // teams whose sent score is open to be changed
  isScored: true, // whether the scores on the page are for what is entered now

  say: (key, blanks) => pad.words[key].replace(/{(\w+)}/g, (_, name) => blanks[name]),
  action: () => pad.form.getAttribute("action"),
  nameOf: (side) => byId(`name-${side}`).textContent,
  isHeld: () => Boolean(kept.draft(pad.path)?.waiting),
  seen: (part) => part.querySelector("[name$='.seen']"), // marks what the part was a change to, if anything
  isSent: (side) => pad.state.next && pad.seen(pad.sides[side]).value !== "",
  isLocked: (side) => pad.isSent(side) && !pad.touched.has(side) && !pad.unlocked.has(side),
  isToDo: (side) => isBlank(pad.sides[side]) && !pad.isSent(side),

  // Takes charge of the form that the server drew. `state.fields` is the hand as the server has it.
  open() {
    pad.form = byId("pad");
    pad.state = JSON.parse(pad.form.dataset.state);
    pad.sides = all(pad.form, ".side");
    pad.question = pad.form.querySelector(".question");
    pad.parts = all(pad.form, ".side").concat(pad.question ?? []);
    for (const cell of all(pad.form, ".cell")) cell.inputMode = "none";
    resizing.disconnect();
    resizing.observe(pad.form.querySelector(".head"));
  },

  // Says whether a part differs from the server's. A tap that was taken back leaves nothing to keep.
  isEdited(part) {
    if (pad.seen(part).value === "") return !isBlank(part);
    const servers = part.cloneNode(true);
    fill(servers, pad.state.fields);
    const entryOf = (each) => JSON.stringify(usedRows(each).map(valuesOf));
    return entryOf(part) !== entryOf(servers);
  },

  // Continues from a form that the server has sent back with a question.
  adoptReply() {
    for (const side of pad.sides) fill(side, valuesOf(side));
    pad.touched = new Set([...pad.parts.keys()].filter((place) => pad.isEdited(pad.parts[place])));
    if (pad.form.querySelector(".refusal")) screens.showRefusal();
    else screens.show(screens.side);
    pad.keep();
    pad.entered();
  },

  // Fills the fields from the draft, and the rest from the server's hand.
  refill(draft = kept.draft(pad.path)) {
    pad.touched = new Set(draft?.touched.filter((place) => pad.parts[place]));
    pad.parts.forEach((part, place) => fill(part, pad.touched.has(place) ? draft.values : pad.state.fields));
    fill(byId("drawn-for"), draft?.values ?? pad.state.fields);
  },

  // Opens where the draft left off, or else on the first team that is still to be counted.
  resume(draft = kept.draft(pad.path)) {
    pad.refill(draft);
    if (pad.sides[draft?.current]) {
      screens.show(draft.current, draft.block);
      const cell = all(screens.section(), ".cell").find(({ name }) => name === draft.cell);
      if (isShown(cell)) keys.choose(cell, false);
      return pad.entered();
    }
    // A phone that sent one team's half last time probably counts for that team again.
    const [match, usual] = kept.get("half") ?? [];
    const likely = match === byId("board").href ? [usual, ...pad.sides.keys()] : [...pad.sides.keys()];
    const side = likely.find((each) => pad.sides[each] && !pad.isSent(each)) ?? 0;
    screens.show(side, pad.question && isBlank(pad.question) ? "question" : undefined);
  },

  // Stores the draft. With `waiting`, it is a request for the outbox to send.
  keep(waiting = null) {
    if (pad.finished || (!waiting && (!pad.touched.size || pad.isHeld()))) return;
    const { title, group } = pad.form.dataset;
    const place = { current: screens.side, block: screens.block, cell: keys.cell?.name };
    kept.setDraft(pad.path, { title, group, values: valuesOf(pad.form), touched: [...pad.touched], ...place, waiting });
  },

  entered() {
    pad.isScored = false;
    document.dispatchEvent(new Event("entered"));
  },

  changed(part) {
    const place = pad.parts.indexOf(part);
    const seen = pad.seen(part);
    // They were about the hand as it was.
    pad.form.querySelector(".refusal")?.remove();
    for (const row of all(part, ".wrong")) row.classList.remove("wrong");
    if (part === pad.question) for (const each of all(pad.form, "[data-shared]")) delete each.dataset.shared;

    if (pad.isEdited(part)) {
      pad.touched.add(place);
      if (seen.value) pad.unlocked.add(place);
    } else if (pad.touched.delete(place)) {
      if (!pad.touched.size) kept.setDraft(pad.path, null);
      if (seen.value !== (pad.state.fields[seen.name] ?? "")) {
        fill(part, pad.state.fields); // another phone's half was waiting behind the entry
        pad.tell("");
        screens.showAgain();
      }
    }
    screens.redraw();
    if (keys.cell && !isShown(keys.cell)) {
      keys.choose(all(keys.cell.closest(".row"), ".cell").find(isShown) ?? keys.following());
    }
    pad.keep();
    pad.entered();
  },

  // Shows a message over the sum, so that nothing moves under a finger. One with an `action` stays until answered.
  tell(text, label = "", action = null) {
    const [line, act, close] = byId("news").children;
    byId("news").classList.toggle("open", Boolean(text));
    line.textContent = text;
    act.textContent = label;
    act.hidden = !action;
    pad.offered = action;
    close.onclick = () => pad.tell("");
    act.onclick = () => {
      pad.tell("");
      action();
    };
    clearTimeout(pad.fading);
    if (text && !action) pad.fading = setTimeout(close.onclick, 7000);
  },
};

// The tabs change size when the phone is turned or its text size changes, and the steps may then change too.
const resizing = new ResizeObserver(([{ contentRect: { width, height } }]) => {
  const before = resizing.size;
  resizing.size = `${width} ${height}`;
  if (!width || !before || before === resizing.size) return;
  if (pad.form.querySelector(".refusal")) screens.showRefusal();
  else screens.showAgain();
});

document.addEventListener("input", ({ target }) => {
  const part = target.closest(".part");
  if (!part) return;
  const block = target.closest(".block")?.dataset.block;
  if (screens.steps.flat().includes(screens.block) && block) screens.block = block; // in case its step is split
  pad.changed(part);
});

// Browsers empty or refill a form on Back, each in its own way. So the fields always come from here.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (pad.finished || (pad.touched.size && !kept.draft(pad.path)))) return location.reload();
  const restore = () => {
    if (persisted) pad.resume();
    else if (!pad.state.isReply) pad.refill();
  };
  restore();
  setTimeout(restore); // WebKit may reset a form just after this event
});

// "Correct this hand" opens on the hand as it is saved, whatever this phone once began.
function setDraftAside() {
  const abandoned = kept.draft(pad.path);
  history.replaceState(null, "", pad.path);
  if (!abandoned) return;
  kept.setDraft(pad.path, null);
  pad.tell(pad.words.abandoned, pad.words.showThem, () => {
    kept.setDraft(pad.path, abandoned);
    pad.resume();
  });
}

pad.open();
if (location.hash === "#as-saved" && !pad.isHeld()) setDraftAside();
if (pad.state.isReply) pad.adoptReply();
else pad.resume();
if (pad.form.querySelector(".refusal") && !pad.touched.size) screens.showRefusal();
if (kept.get("news")) pad.tell(kept.get("news"));
kept.set("news", null);
