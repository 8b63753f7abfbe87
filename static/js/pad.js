// The pad: one side at a time, the score as you tap, and a copy on the phone of all that is tapped.
// pad-save.js sends the hand, and pad-news.js listens to the other phones.
import { draftAt, keepDraft, recall } from "./drafts.js";
import { clearRivals, fill, isBlank, isUsed, valuesOf } from "./fields.js";
import { activeCell, choose, chooseFirst, chooseNext } from "./keys.js";
import { fetchSoon, parsed } from "./poll.js";

export let PATH = location.pathname; // names the draft
export const touched = new Set(); // the parts changed on this phone: news never overwrites them
export let form, sides, parts, finished;
const passed = new Set(); // sides left with "Next", even if blank
let current, shownAt, lastAsked;

export const byId = (id) => document.getElementById(id);
export const address = () => form.getAttribute("action");
export const scoreboard = () => byId("board").href;
export const isHeld = () => Boolean(draftAt(PATH)?.waiting);
export const nameOf = (side) => sides[side].querySelector("h2").textContent;
export const sentAhead = (side) => form.elements[`s${side}.seen`].value !== "";
// The second tap of a double tap on "Next" lands on whichever button has taken its place.
export const isDoubleTap = () => passed.size && isBlank(sides[current]) && Date.now() - shownAt < 500;

function nextSide() {
  const others = sides.map((_, step) => (current + step) % sides.length).slice(1);
  return others.find((side) => isBlank(sides[side]) && !passed.has(side) && !sentAhead(side));
}

export function redraw() {
  const next = "next" in form.dataset ? nextSide() : undefined;
  byId("save").hidden = next !== undefined;
  byId("next").hidden = next === undefined;
  byId("half").hidden = next === undefined && !("next" in form.dataset && sentAhead(current));
  if (next !== undefined) byId("next").firstChild.textContent = `Next: ${nameOf(next)}`;
  byId("half").formAction = `${address()}?half=${current}`;
  form.querySelectorAll(".tabs button").forEach((tab, side) => {
    const { points, shared } = byId(`working-${side}`).dataset;
    tab.setAttribute("aria-pressed", side === current);
    tab.querySelector(".done").hidden = !sentAhead(side);
    for (const part of [sides[side], byId(`hints-${side}`)]) part.classList.toggle("current", side === current);
    sides[side].classList.toggle("sharing", shared !== undefined);
    for (const row of sides[side].querySelectorAll(".row")) row.classList.toggle("used", isUsed(row));
    sides[side].querySelector(".count-used").textContent = sides[side].querySelectorAll(".more .used").length || "";
    for (const [item, sum] of Object.entries(JSON.parse(points))) form.elements[`s${side}.${item}`].placeholder = sum || "";
  });
}

function showSide(side) {
  current = side;
  shownAt = Date.now();
  redraw();
  chooseFirst(sides[side]);
  form.querySelectorAll(".tabs button")[side].scrollIntoView({ block: "nearest", inline: "center" });
  form.querySelector(".rows").scrollTop = 0;
}

export async function rescore() {
  const asked = (lastAsked = {});
  const body = new URLSearchParams(new FormData(form));
  const html = await fetchSoon(`${address()}/preview`, { method: "POST", body })
    .then((response) => response.ok && response.text())
    .catch(() => false);
  if (asked !== lastAsked) return; // a later tap has overtaken it
  if (html) {
    for (const piece of [...parsed(html).body.children]) byId(piece.id).replaceWith(piece);
    byId("announcer").textContent = `${nameOf(current)} ${byId(`score-${current}`).textContent}`;
  } else {
    // No score is better than an old one.
    byId(`score-${current}`).textContent = "–";
    byId(`working-${current}`).textContent = "The score will follow.";
    byId(`working-${current}`).dataset.points = "{}";
    sides[current].querySelectorAll(".cards .cell").forEach((cell) => (cell.placeholder = ""));
  }
  redraw();
}

export function keep(waiting = null) {
  // Until a disagreement is settled the draft stays as it was, so a reload asks again.
  if (finished || (!waiting && (!touched.size || isHeld() || form.querySelector(".choose")))) return;
  const { title, group } = form.dataset;
  keepDraft(PATH, { title, group, values: valuesOf(form), touched: [...touched], current, cell: activeCell().name, waiting });
}

export function restore() {
  const draft = draftAt(PATH);
  if (!draft) return;
  for (const place of draft.touched) {
    touched.add(place);
    fill(parts[place], draft.values);
  }
  form.elements.version.value = draft.values.version ?? "";
  for (const more of form.querySelectorAll(".more")) more.open = !isBlank(more);
  byId("restored").hidden = "next" in form.dataset;
  showSide(draft.current);
  const cell = sides[current].querySelector(`.cell[name="${draft.cell}"]`);
  if (cell && !cell.closest(".more:not([open])")) choose(cell, false);
  rescore();
}

export function leave(onward) {
  finished = true;
  location.replace(onward);
}

function startAgain() {
  keepDraft(PATH, null);
  leave(PATH);
}

export function open() {
  form = byId("pad");
  if (address() !== PATH) {
    // The entry has become another hand, and its draft goes with it.
    keepDraft(address(), draftAt(PATH));
    keepDraft(PATH, null);
    history.replaceState(null, "", (PATH = address()));
  }
  sides = [...form.querySelectorAll(".side")];
  parts = [...sides, ...form.querySelectorAll(".one_side")];
  for (const cell of form.querySelectorAll(".cell")) cell.inputMode = "none";
  // A phone that sent one side's half last time probably counts for that side again.
  const [match, usual] = recall("half") ?? [];
  const free = [...(match === scoreboard() ? [usual] : []), ...sides.keys()].find((side) => !sentAhead(side));
  const marked = sides.findIndex((side) => side.matches(".current"));
  showSide("refused" in form.dataset ? marked : (free ?? marked));
  form.querySelector(".refusal, .choose")?.focus();
}

// A line over the header, so that nothing moves under a finger. Tapping it does `action`, or else dismisses it.
export function tell(text, action, lasting = false) {
  const line = Object.assign(document.createElement("button"), { textContent: text });
  line.onclick = () => {
    line.remove();
    action?.();
  };
  byId("news").replaceChildren(line);
  if (!lasting) setTimeout(() => line.remove(), 10000);
}

function goOn() {
  passed.add(current);
  showSide(nextSide());
  if (document.activeElement.hidden || document.activeElement === document.body) byId("save").focus();
}

function showFault() {
  form.querySelector(".refusal").remove();
  const row = form.querySelector(".current .wrong");
  if (!row) return;
  const cells = [...row.querySelectorAll(".cell")];
  if (!row.matches(".count") && cells.length) choose(cells.find((cell) => cell.value) ?? cells.at(-1));
  row.closest(".more")?.setAttribute("open", "");
  row.scrollIntoView({ block: "center" });
}

function offerBack(row, replaced) {
  tell(`That replaced what was in “${row.querySelector(".label").textContent}”. Tap here to put it back.`, () => {
    const cell = form.elements[Object.keys(replaced)[0]];
    fill(row, replaced);
    showSide(sides.indexOf(row.closest(".side")));
    choose(cell);
    cell.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

document.addEventListener("input", ({ target }) => {
  const replaced = clearRivals(target);
  if (replaced) offerBack(target.closest(".row"), replaced);
  touched.add(parts.indexOf(target.closest(".side, .one_side")));
  redraw();
  keep();
  rescore();
});

document.addEventListener("click", ({ target }) => {
  const tab = target.closest(".tabs button");
  if (tab) showSide(Number(tab.dataset.side));
  else if (target.closest("#next") && !isDoubleTap()) goOn();
  else if (target.matches("#fix")) showFault();
  else if (target.matches("[data-clear]") && confirm("Throw away what this phone has entered?")) startAgain();
  if (target.closest("#pad")) keep();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#pad input")) return;
  event.preventDefault();
  if (!event.target.matches(".cell") || !chooseNext()) byId(byId("save").hidden ? "next" : "save").click();
});

// The back button shows the page as it was left, which may be behind the draft.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (finished || (touched.size && !draftAt(PATH)))) location.reload();
  else if (persisted) restore();
});
open();
restore();
