// What other phones do while the pad is open. It fills only what this phone has left untouched.
import { fill } from "./fields.js";
import { address, finished, form, isHeld, nameOf, parts, redraw, rescore, scoreboard, sides, tell, touched } from "./pad.js";
import { poll } from "./poll.js";

// With nothing entered here there is nothing to disturb, so the phone goes at once.
const offer = (text, go) => (touched.size ? tell(text, go, true) : go());

function takeHalves(fields) {
  const isNew = (name) => fields[name] && fields[name] !== form.elements[name].value;
  const arrived = [...sides.keys()].filter((side) => isNew(`s${side}.seen`));
  const clash = arrived.find((side) => touched.has(side));
  if (clash !== undefined) tell(`Another phone has sent ${nameOf(clash)} too. Are you counting the right side?`);
  else if (arrived.length) form.querySelectorAll(".refusal, .problem").forEach((outdated) => outdated.remove());
  parts.forEach((part, place) => touched.has(place) || fill(part, fields));
}

poll(
  () => `${address()}/news?since=${form.dataset.revision}`,
  async (response) => {
    if (response?.status !== 200) return;
    const { revision, saved, rules, standing, fields } = await response.json();
    if (finished || isHeld()) return;
    if (saved && "next" in form.dataset) {
      offer("Another phone saved this hand. Tap here for the scores.", () => location.replace(scoreboard()));
    } else if (rules !== form.dataset.rules) {
      offer("The rules have changed. Tap here to redraw the pad: your entry is kept.", () => location.reload());
    } else if (standing !== form.dataset.standing) {
      tell(`The totals are now ${standing}`);
    }
    Object.assign(form.dataset, { revision, standing });
    if (!saved) takeHalves(fields);
    redraw();
    rescore();
  },
);
