// A choice from any list shows its effect at once, and leaves the page where it is.
import { parsed } from "./poll.js";

let latest = 0;

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("#preview select")) return;
  const { form, id } = target;
  const mine = ++latest;
  form.setAttribute("aria-busy", "true");
  try {
    const reply = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    const fresh = parsed(await reply.text()).getElementById("preview");
    if (mine !== latest) return;
    if (!fresh) return reply.ok ? location.assign(reply.url) : form.submit(); // a long file, or a refusal
    const { top } = target.getBoundingClientRect();
    const across = document.getElementById("grid")?.scrollLeft;
    form.replaceWith(fresh);
    document.getElementById("grid")?.scrollTo(across, 0);
    const again = document.getElementById(id);
    if (again) scrollBy(0, again.getBoundingClientRect().top - top);
    if (!matchMedia("(pointer: coarse)").matches) again?.focus({ preventScroll: true }); // a phone would open it again
  } catch {
    form.removeAttribute("aria-busy"); // the choice stays on the form, and goes with its next button
  }
});
