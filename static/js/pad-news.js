// What other phones do while the pad is open. It fills only what this phone has left untouched.
import { leave } from "./pad-save.js";
import { rescore } from "./pad-score.js";
import { poll } from "./poll.js";

// With nothing entered here there is nothing to disturb, so the phone goes at once.
const offer = (text, label, go) => (pad.touched.size ? pad.tell(text, label, go) : go());

function takeHalves(fields, news) {
  const { current, sides, touched } = pad;
  const arrived = [...sides.keys()].filter((side) => fields[`s${side}.seen`] && fields[`s${side}.seen`] !== pad.state.fields[`s${side}.seen`]);
  const wasLocked = pad.isLocked(current);
  pad.state.fields = fields;
  pad.parts.forEach((part, place) => touched.has(place) || fill(part, fields));
  if (arrived.length) pad.form.querySelector(".refusal")?.remove(); // it was about the hand without them
  const clash = arrived.find((side) => touched.has(side));
  const free = [...sides.keys()].find((side) => !pad.isSent(side));
  if (clash !== undefined) {
    pad.tell(`Another phone has sent the score of ${pad.nameOf(clash)} too. Are you counting the right side?`);
  } else if (pad.isLocked(current) && !wasLocked && free !== undefined) {
    pad.show(free);
    pad.tell(`Another phone has sent the score of ${pad.nameOf(current)}. This pad is now for ${pad.nameOf(free)}.`);
  } else {
    const answered = pad.block === "question" && !isBlank(pad.question);
    if (wasLocked !== pad.isLocked(current) || answered) pad.show(current);
    if (news) pad.tell(news);
  }
}

// The keys stay where they were, since a finger may be on its way to them.
function takeCorrection() {
  const { cell } = keys;
  pad.refill();
  pad.show(pad.current, pad.block);
  if (cell?.offsetParent) keys.choose(cell);
}

function hear({ state, news, fields }) {
  const before = { ...pad.state };
  const toScores = () => leave(`${pad.path}/overtaken?since=${encodeURIComponent(before.version)}`);
  const redraw = () => {
    kept.set("news", pad.touched.size ? null : news);
    location.reload();
  };
  Object.assign(pad.state, { version: state.version, company: state.company });
  if (before.next && state.saved) {
    offer("This hand has just been saved.", "Scores", toScores);
  } else if ((before.next && state.over && !before.over) || before.next !== state.next || before.saved !== state.saved) {
    offer(news, "Scores", toScores);
  } else if (state.drawnFor !== before.drawnFor) {
    offer(`${news} Your entry is kept.`, "Redraw", redraw);
  } else if (state.next) {
    takeHalves(fields, news);
  } else {
    pad.state.fields = fields;
    if (!pad.touched.size && fields.version !== before.fields.version) takeCorrection();
    if (news) pad.tell(news);
  }
  pad.redraw();
  rescore();
}

let isShutOut = false;
poll(
  () => `${pad.form.getAttribute("action")}/news?since=${encodeURIComponent(pad.state.version)}`,
  async (response) => {
    const text = await response?.text();
    if (!response || pad.finished || pad.isHeld() || pad.form.querySelector(".choose")) return;
    if (!response.ok && !isShutOut) pad.tell("This phone can no longer score this match. Your entry is kept.", "See why", () => location.assign(byId("board").href));
    isShutOut = !response.ok;
    if (isShutOut) return;
    if (response.headers.get("X-Build") !== document.documentElement.dataset.build) location.reload();
    else if (text) hear(JSON.parse(text));
    else if (!pad.isScored) rescore(); // the server is back
  },
);
