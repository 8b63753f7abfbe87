// Saving the pad goes through the outbox, so the phone keeps the hand until the server has it.
import { remember } from "./drafts.js";
import { inWords, isBlank } from "./fields.js";
import { deliver } from "./outbox.js";
import { PATH, address, form, isDoubleTap, isHeld, keep, leave, nameOf, open, restore, scoreboard, sentAhead, sides, touched } from "./pad.js";

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isDoubleTap()) return;
  const action = event.submitter?.getAttribute("formaction") ?? address();
  const asked = new URLSearchParams(action.split("?")[1]);
  const half = asked.has("half") ? Number(asked.get("half")) : null;
  if (half !== null) remember("half", [scoreboard(), Number(asked.get("meant") ?? half)]);
  const isUnsent = (side) => half !== null && side !== half && sides[side] && !isBlank(sides[side]) && !sentAhead(side);
  const words = sides.map((side, place) => [nameOf(place), ...(isBlank(side) ? ["Nothing entered"] : inWords(side))]);
  for (const row of form.querySelectorAll(".one_side")) words.push(["The table", ...inWords(row)]);
  keep({ action, body: new URLSearchParams(new FormData(form)).toString(), sides: words, unsent: [...touched].filter(isUnsent) });
  form.inert = true; // a stray tap must not change a hand that is on its way
  deliver(PATH);
});

document.addEventListener("answered", ({ detail: { path, pad, onward } }) => {
  if (path !== PATH) return;
  if (onward) return leave(onward);
  form.replaceWith(pad);
  open();
  keep();
  // The second tap of a double tap on "Save" must not land on one of the choices.
  const choices = form.querySelector(".choose");
  choices?.classList.add("settling");
  setTimeout(() => choices?.classList.remove("settling"), 700);
});

document.addEventListener("reopened", () => {
  form.inert = false;
  restore();
});

// Another tab may be the one that delivers it.
addEventListener("storage", () => form.inert && !isHeld() && leave(scoreboard()));
