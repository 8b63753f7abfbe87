// Redraws the start screen in place when the game, the seating or the set of rules changes.
import { parsed } from "./poll.js";

let lastAsked;

async function redraw(name, value) {
  const form = document.getElementById("setup");
  const body = new URLSearchParams(new FormData(form));
  const asked = (lastAsked = {});
  body.set(name, value);
  const fresh = parsed(await (await fetch(form.action, { method: "POST", body })).text()).getElementById("setup");
  if (asked !== lastAsked || !fresh) return;
  const focused = document.activeElement.id;
  for (const open of form.querySelectorAll("details[id][open]")) fresh.querySelector(`#${open.id}`).open = true;
  fresh.querySelector("noscript").remove();
  form.replaceWith(fresh);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

document.addEventListener("change", ({ target }) => {
  if ("redraw" in target.dataset) redraw("redraw", "1");
  for (const option of document.querySelectorAll("[data-follows]")) {
    option.textContent = option.form.elements[option.dataset.follows].value || option.dataset.seat;
  }
});

document.addEventListener("click", (event) => {
  if (!["use", "redraw"].includes(event.target.name)) return;
  event.preventDefault();
  if (event.target.name === "use") redraw("use", event.target.value);
});
