// Saving the pad goes through the outbox, so the phone keeps the hand until the server has it.
import { remember } from "./drafts.js";
import { inWords, isBlank } from "./fields.js";
import { deliver } from "./outbox.js";
import { PATH, address, form, isDoubleTap, keep, leave, nameOf, open, restore, scoreboard, sides } from "./pad.js";

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isDoubleTap()) return;
  const action = event.submitter?.getAttribute("formaction") ?? address();
  const asked = new URLSearchParams(action.split("?")[1]);
  if (asked.has("half")) remember("half", [scoreboard(), Number(asked.get("meant") ?? asked.get("half"))]);
  const words = sides.map((side, place) => [nameOf(place), ...(isBlank(side) ? ["Nothing entered"] : inWords(side))]);
  for (const row of form.querySelectorAll(".one_side")) words.push(["The table", ...inWords(row)]);
  keep({ action, body: new URLSearchParams(new FormData(form)).toString(), sides: words });
  form.inert = true; // a stray tap must not change a hand that is on its way
  deliver(PATH);
});

document.addEventListener("answered", ({ detail: { path, pad, onward } }) => {
  if (path !== PATH) return;
  if (onward) return leave(onward);
  form.replaceWith(pad);
  open();
  // Until a disagreement is settled the draft stays as it was, so a reload asks again.
  if (!form.querySelector(".choose")) keep();
});

document.addEventListener("reopened", () => {
  form.inert = false;
  restore();
});
