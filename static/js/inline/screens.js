// What the pad shows: one team at a time, in one step or two, and where its buttons lead.
// A team's steps are made of the blocks "base", "beside" and "cards". Its other screens are "total", "more" and
// "sent", and "question" is for the whole table.

// Safari drops a tap on words that are replaced under the finger, even by the same words.
function relabel(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const overflows = ({ scrollHeight, clientHeight }) => scrollHeight > clientHeight + 1;

const screens = {
  side: 0, // the number of the team that is shown
  block: null,
  beforeMore: "base", // where closing More leads
  steps: [], // each is a list of blocks
  passed: new Set(), // teams left with "Next", even if blank

  section: () => pad.sides[screens.side],
  firstBlock: (side) => (totalBox(pad.sides[side]).value ? "total" : "base"),
  isOnStep: (step) => Boolean(screens.steps[step]?.includes(screens.block)),

  display(blocks) {
    for (const each of all(screens.section(), ".block")) {
      each.classList.toggle("shown", blocks.includes(each.dataset.block));
    }
  },

  fits(blocks, kindOfKeys) {
    screens.display(blocks);
    keys.show(kindOfKeys);
    return !overflows(byId("rows"));
  },

  // The game decides the steps. Only where a small screen or large text leaves no room do the cards go alone.
  findSteps() {
    const rowsIn = (block) => all(screens.section(), `[data-block=${block}] .row`).length;
    // A long base is as tall as the cards' step. It is quicker to try, since the pad opens on it.
    const isBaseLong = rowsIn("base") >= Math.max(7, rowsIn("beside") + 5);
    const hasRoom = (isBaseLong && screens.fits(["base"])) || screens.fits(["beside", "cards"], "points");
    if (!hasRoom) return [["base", "beside"], ["cards"]];
    return rowsIn("base") ? [["base"], ["beside", "cards"]] : [["base", "beside", "cards"]];
  },

  // Shows a team's block, or else its first, and points the keys at the first box there.
  show(side, block) {
    const entry = byId("entry");
    const isKnown = ["base", "beside", "cards", "total", "more", "question"].includes(block);
    if (side !== screens.side) screens.beforeMore = screens.firstBlock(side);
    screens.side = side;
    screens.block = isKnown ? block : screens.firstBlock(side);
    if (pad.isLocked(side) && block !== "question") screens.block = "sent";
    if (!["more", "sent", "question"].includes(screens.block)) screens.beforeMore = screens.block;

    entry.className = `side-${side} measuring`; // not translated
    entry.dataset.screen = "cards";
    screens.redrawTeams();
    screens.steps = screens.findSteps();
    byId("rows").scrollTop = 0;
    entry.className = `side-${side}`;

    const step = screens.steps.find((blocks) => blocks.includes(screens.block));
    const isTotal = screens.block === "total";
    screens.display(isTotal ? ["total", "base", "beside"] : step ?? [screens.block]); // bonuses count beside a total
    entry.dataset.screen = step?.at(-1) ?? screens.block;
    keys.choose(isTotal ? totalBox(screens.section()) : keys.following(null));
    screens.redrawButtons();
    all(pad.form, ".crowded button")[side]?.scrollIntoView({ block: "nearest", inline: "center" });
  },

  // Lays the same screen out again. The keys stay on their box, since a finger may be on its way to them.
  showAgain() {
    const { cell } = keys;
    const isFresh = cell?.matches(".fresh");
    screens.show(screens.side, screens.block);
    if (isShown(cell)) keys.choose(cell, isFresh);
  },

  // Shows the row that was refused. The keys go to the box at fault, unless they would hide the reason.
  showRefusal() {
    const refusal = pad.form.querySelector(".refusal");
    if (all(refusal, "[data-field]").some(({ dataset }) => dataset.field === pad.question?.dataset.part)) {
      return screens.show(screens.side, "question");
    }
    const section = pad.form.querySelector(".side.current");
    const side = pad.sides.indexOf(section);
    const row = section.querySelector(".wrong");
    if (row) pad.unlocked.add(side);
    const lastBlock = pad.isToDo(side) || totalBox(section).value ? undefined : "cards"; // where Save is
    screens.show(side, row?.closest(".block").dataset.block ?? lastBlock);
    const cells = row && !row.matches(".count") ? all(row, ".cell").filter(isShown) : [];
    if (row || !pad.isToDo(side)) keys.choose(cells.length === 1 ? cells[0] : null);
    if (overflows(refusal)) keys.choose(null);
    row?.scrollIntoView({ block: "nearest" });
    cells[0]?.scrollIntoView({ block: "nearest" });
    screens.redrawButtons();
  },

  // Returns the team and block that "Next" leads to, or null once the hand can be saved.
  onward() {
    const { side, steps } = screens;
    const block = screens.block === "more" ? screens.beforeMore : screens.block;
    if (block === "question") return { side };
    const needsCards = !all(screens.section(), ".whole").some(isUsed);
    if (needsCards && steps[1] && steps[0].includes(block)) return { side, block: "cards" };
    // In order, so that partners' melds come first.
    const isNext = (other) => other !== side && pad.isToDo(other) && !screens.passed.has(other);
    const next = [...pad.sides.keys()].find(isNext);
    if (next === undefined || !pad.state.next) return null;
    return { side: next, block: totalBox(screens.section()).value ? "total" : undefined };
  },

  backward() {
    if (screens.isOnStep(1)) return "base";
    return pad.question && (screens.isOnStep(0) || screens.block === "total") ? "question" : null;
  },

  // "Next" scrolls to rows that are out of sight before it moves on, so that nobody misses them.
  hasRowsBelow() {
    if (!screens.isOnStep(0) || screens.onward()?.block !== "cards") return false;
    const { scrollHeight, scrollTop, clientHeight } = byId("rows");
    return scrollHeight - scrollTop - clientHeight > 8;
  },

  next() {
    if (screens.hasRowsBelow()) return byId("rows").scrollBy(0, byId("rows").clientHeight - 44);
    const { side, block } = screens.onward();
    if (side !== screens.side) {
      const { hint } = byId(`working-${screens.side}`).dataset;
      if (hint && pad.isScored) pad.tell(hint);
      screens.passed.add(screens.side);
    }
    screens.show(side, block);
    if (byId("next").hidden && !keys.cell?.matches(":focus")) byId("save").focus();
  },

  switchWay() {
    const section = screens.section();
    switchWay(section);
    for (const other of pad.sides.filter(isBlank)) setWay(other, wayOf(section));
    screens.show(screens.side, "cards");
    pad.changed(section);
    const free = all(section, ".cards:not(.used) .cell").find(isShown);
    if (free) keys.choose(free);
    else if (wayOf(section) === "counts") pad.tell(pad.words.deletePoints);
  },

  redraw() {
    screens.redrawTeams();
    screens.redrawButtons();
  },

  redrawTeams() {
    const alone = pad.question?.querySelector(":checked")?.value;
    all(pad.form, ".tabs button").forEach((tab, side) => {
      const [section, working] = [pad.sides[side], byId(`working-${side}`)];
      const isCurrent = side === screens.side;
      tab.setAttribute("aria-pressed", isCurrent && screens.block !== "question");
      tab.querySelector(".alone").hidden = alone !== String(side);
      tab.querySelector(".done").hidden = !pad.isSent(side);
      working.classList.toggle("current", isCurrent);
      section.classList.toggle("current", isCurrent);
      section.classList.toggle("sharing", "shared" in working.dataset);
      // What a total replaces is not sent, but it is still there if the total is deleted.
      const hasTotal = totalBox(section).value !== "";
      section.classList.toggle("totaled", hasTotal);
      for (const input of all(section, ".in-total :is(input, select)")) input.disabled = hasTotal;
    });
    const section = screens.section();
    for (const row of all(section, ".row")) row.classList.toggle("used", isUsed(row));
    all(section, ".cards").forEach((row, place) => {
      const points = row.lastElementChild.value;
      row.classList.toggle("pointed", points !== "");
      relabel(all(section, ".sum")[place], longSum(points));
    });
    byId("way").className = wayOf(section);
  },

  redrawButtons() {
    const { side, block } = screens;
    const section = screens.section();
    const onward = screens.onward();
    const isUntouched = isBlank(section) && byId(`working-${side}`).textContent === "";
    byId("total").hidden = !isUntouched || ["total", "more", "sent"].includes(block);
    byId("more").setAttribute("aria-expanded", block === "more");
    relabel(byId("more").querySelector("b"), String(all(section, ".more .used").filter(stillCounts).length || ""));
    byId("back").hidden = !screens.backward();
    byId("save").hidden = Boolean(onward);
    byId("next").hidden = !onward;
    if (onward) relabel(byId("next").firstChild, screens.nextLabel(onward));

    const isLastStep = onward?.side !== side && block !== "sent";
    const othersToCome = pad.state.othersAreHere && pad.sides.some((_, other) => other !== side && pad.isToDo(other));
    byId("half").hidden = !(pad.state.next && isLastStep && (othersToCome || pad.isSent(side)));
    byId("half").setAttribute("formaction", `${pad.action()}?half=${side}`);
  },

  nextLabel({ side, block }) {
    if (screens.hasRowsBelow()) return pad.words.scroll;
    if (block === "cards") return pad.words.nextCards;
    return pad.say("nextTeam", { name: all(pad.form, ".tabs .name")[side].textContent });
  },
};

// What each button's `data-does` does.
const buttonActions = {
  showTeam: ({ value }) => screens.show(Number(value)),
  next: screens.next,
  back: () => screens.show(screens.side, screens.backward()),
  more: () => screens.show(screens.side, screens.block === "more" ? screens.beforeMore : "more"),
  switchWay: screens.switchWay,
  total: () => screens.show(screens.side, "total"),
  dropTotal() {
    totalBox(screens.section()).value = "";
    screens.show(screens.side);
    pad.changed(screens.section());
  },
  unlock() {
    pad.unlocked.add(screens.side);
    screens.show(screens.side);
  },
};

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-does]");
  buttonActions[button?.dataset.does]?.(button);
  // Arrow keys also click, but only to move through the answers.
  if (target.matches(".question [type=radio]") && detail) {
    setTimeout(() => screens.show(pad.sides[target.value] ? Number(target.value) : screens.side));
  }
  if (target.closest("#entry")) pad.keep();
});

document.addEventListener("scroll", () => screens.redrawButtons(), true);
