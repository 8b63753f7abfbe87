// The pad: one side at a time, the score as you tap, and a copy on the phone until the server has it.
import { draftAt, keepDraft } from "./drafts.js";
import { clearRivals, fill, inWords, isBlank, isUsed, valuesOf } from "./fields.js";
import { activeCell, choose, chooseFirst, chooseNext } from "./keys.js";
import { deliver } from "./outbox.js";
import { fetchSoon, parsed, poll } from "./poll.js";

const PATH = location.pathname; // names the draft
const DOUBLE_TAP = 500;
const byId = (id) => document.getElementById(id);
const touched = new Set(); // parts changed on this phone: news never overwrites them
const passed = new Set(); // sides left with "Next", even if blank
let form, sides, parts, current, shownAt, lastAsked, standing, finished;

const address = () => form.getAttribute("action");
const isHeld = () => Boolean(draftAt(PATH)?.waiting);
const nameOf = (side) => sides[side].querySelector("h2").textContent;
const sentAhead = (side) => form.elements[`s${side}.seen`].value !== "";

function nextSide() {
  const others = sides.map((_, step) => (current + step) % sides.length).slice(1);
  return others.find((side) => isBlank(sides[side]) && !passed.has(side) && !sentAhead(side));
}

function redraw() {
  const next = "next" in form.dataset ? nextSide() : undefined;
  byId("save").hidden = next !== undefined;
  byId("next").hidden = byId("half").hidden = next === undefined;
  if (next !== undefined) byId("next").replaceChildren(Object.assign(document.createElement("span"), { textContent: `Next: ${nameOf(next)}` }));
  byId("half").formAction = `${address()}?half=${current}`;
  form.querySelectorAll(".tabs button").forEach((tab, side) => {
    const { points, shared } = byId(`working-${side}`).dataset;
    tab.setAttribute("aria-pressed", side === current);
    tab.querySelector(".done").hidden = !sentAhead(side);
    for (const part of [sides[side], byId(`hints-${side}`)]) part.classList.toggle("current", side === current);
    sides[side].classList.toggle("sharing", shared !== undefined);
    for (const row of sides[side].querySelectorAll(".row")) row.classList.toggle("used", isUsed(row));
    for (const [item, sum] of Object.entries(JSON.parse(points))) form.elements[`s${side}.${item}`].placeholder = sum || "";
  });
}

function showSide(side) {
  current = side;
  shownAt = Date.now();
  redraw();
  chooseFirst(sides[side]);
  form.querySelector(".rows").scrollTop = 0;
}

async function rescore() {
  const asked = (lastAsked = {});
  let pieces = [];
  try {
    const response = await fetchSoon(`${address()}/preview`, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    if (response.ok) pieces = [...parsed(await response.text()).body.children];
  } catch {}
  if (asked !== lastAsked) return; // a later tap has overtaken it
  for (const piece of pieces) byId(piece.id).replaceWith(piece);
  if (!pieces.length) {
    // No score is better than an old one.
    sides.forEach((_, side) => {
      byId(`score-${side}`).textContent = "–";
      byId(`working-${side}`).textContent = "The score will follow.";
      form.querySelectorAll(".cards .cell").forEach((cell) => (cell.placeholder = ""));
    });
    return;
  }
  byId("announcer").textContent = `${nameOf(current)} ${byId(`score-${current}`).textContent}`;
  redraw();
}

function keep(waiting = null) {
  if (finished || (!waiting && (!touched.size || isHeld()))) return;
  const { title, group } = form.dataset;
  keepDraft(PATH, { title, group, values: valuesOf(form), touched: [...touched], current, cell: activeCell().name, waiting });
}

function restore(draft) {
  for (const place of draft.touched) {
    touched.add(place);
    fill(parts[place], draft.values);
  }
  form.elements.version.value = draft.values.version ?? "";
  for (const more of form.querySelectorAll(".more")) more.open = !isBlank(more);
  byId("restored").hidden = "next" in form.dataset;
  showSide(draft.current);
  const cell = form.querySelector(`.cell[name="${draft.cell}"]`);
  if (cell) choose(cell, false);
  rescore();
}

function open() {
  form = byId("pad");
  sides = [...form.querySelectorAll(".side")];
  parts = [...sides, ...form.querySelectorAll(".one_side")];
  standing = form.dataset.standing;
  for (const cell of form.querySelectorAll(".cell")) cell.inputMode = "none";
  const free = sides.findIndex((_, side) => !sentAhead(side));
  showSide("refused" in form.dataset || free < 0 ? sides.findIndex((side) => side.matches(".current")) : free);
  form.querySelector(".refusal, .choose")?.focus();
}

function goOn() {
  passed.add(current);
  showSide(nextSide());
  if (document.activeElement.hidden || document.activeElement === document.body) byId("save").focus();
  keep();
}

document.addEventListener("input", ({ target }) => {
  clearRivals(target);
  touched.add(parts.indexOf(target.closest(".side, .one_side")));
  redraw();
  keep();
  rescore();
});

document.addEventListener("click", ({ target }) => {
  const tab = target.closest(".tabs button");
  if (tab) showSide(Number(tab.dataset.side));
  if (target.closest("#next") && (Date.now() - shownAt > DOUBLE_TAP || !passed.size || !isBlank(sides[current]))) goOn();
  if (target.matches(".more:not([open]) summary")) setTimeout(() => target.scrollIntoView({ block: "start" }));
  if (target.matches("[data-clear]") && confirm("Throw away what this phone has entered?")) leave(PATH);
  else if (target.closest("#pad")) keep();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#pad input")) return;
  event.preventDefault();
  if (!event.target.matches(".cell") || !chooseNext()) byId(byId("save").hidden ? "next" : "save").click();
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  // The second tap of a double tap on "Next" lands on "Save".
  if (passed.size && isBlank(sides[current]) && Date.now() - shownAt < DOUBLE_TAP) return;
  const words = sides.map((side, place) => [nameOf(place), ...(isBlank(side) ? ["Nothing entered"] : inWords(side))]);
  for (const row of form.querySelectorAll(".one_side")) words.push(["The table", ...inWords(row)]);
  const action = event.submitter?.getAttribute("formaction") ?? address();
  keep({ action, body: new URLSearchParams(new FormData(form)).toString(), sides: words });
  form.inert = true; // a stray tap must not change a hand that is on its way
  deliver(PATH);
});

document.addEventListener("reopened", () => {
  form.inert = false;
  restore(draftAt(PATH));
});

function leave(address) {
  finished = true;
  keepDraft(PATH, null);
  location.replace(address);
}

document.addEventListener("answered", ({ detail: { path, pad, onward } }) => {
  if (path !== PATH) return;
  if (onward) return leave(onward);
  form.replaceWith(pad);
  open();
  // Until a disagreement is settled the draft stays as it was, so a reload asks again.
  if (!form.querySelector(".choose")) keep();
});

function tell(text, lasting, href = byId("board").href) {
  const link = Object.assign(document.createElement("a"), { href, textContent: text });
  byId("news").replaceChildren(link);
  if (!lasting) setTimeout(() => link.remove(), 6000);
}

poll(
  () => `${address()}/news?since=${form.dataset.revision}`,
  async (response) => {
    if (response?.status !== 200) return;
    const news = await response.json();
    if (finished || isHeld()) return;
    form.dataset.revision = news.revision;
    const savedElsewhere = news.saved && "next" in form.dataset;
    if (savedElsewhere && !touched.size) return location.replace(byId("board").href);
    if (news.rules !== form.dataset.rules && !touched.size) return location.reload();
    if (savedElsewhere) tell(`Another phone saved this hand. ${news.standing}`, true);
    else if (news.rules !== form.dataset.rules) tell("The rules have changed. Tap here to redraw the pad: your entry is kept.", true, PATH);
    else if (news.standing !== standing) tell(`Now ${news.standing}`);
    standing = news.standing;
    if (!news.saved) parts.forEach((part, place) => touched.has(place) || fill(part, news.fields));
    redraw();
    rescore();
  },
);

open();
if (draftAt(PATH)) restore(draftAt(PATH));
addEventListener("pageshow", ({ persisted }) => persisted && finished && location.reload());
