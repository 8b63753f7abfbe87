// Each choice shows its effect at once, and leaves the page where it is.
import { parsed } from "./poll.js";

const form = document.getElementById("preview");
const byId = (id) => document.getElementById(id);
let latest = 0;

function replaceParts(fresh) {
  const typing = document.activeElement.matches("input:not([type]), [type=date]") ? document.activeElement : null;
  const open = [...form.querySelectorAll("details[open]")].map((fold) => fold.id);
  const across = byId("grid")?.scrollLeft;
  for (const part of form.querySelectorAll("[data-part]")) {
    if (!part.contains(typing)) part.replaceWith(fresh.getElementById(part.id));
  }
  for (const id of open) byId(id)?.setAttribute("open", "");
  byId("grid")?.scrollTo(across, 0);
}

byId("update").hidden = true;

form.addEventListener("change", async ({ target }) => {
  if (!target.validity.valid) return;
  const mine = ++latest;
  form.setAttribute("aria-busy", "true");
  try {
    const reply = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    const html = await reply.text();
    if (mine !== latest) return;
    // A long file shows its progress, and a refusal has a page of its own. Parsing either would have the browser
    // report its styles, which this page's policy does not allow.
    if (!html.includes('id="preview"')) return reply.ok ? location.assign(reply.url) : form.submit();
    const { top } = (byId(target.id) ?? target).getBoundingClientRect();
    const focused = document.activeElement.id;
    replaceParts(parsed(html));
    scrollBy(0, (byId(target.id)?.getBoundingClientRect().top ?? top) - top);
    // On a phone, focus would open the list again.
    if (!matchMedia("(pointer: coarse)").matches) byId(focused)?.focus({ preventScroll: true });
  } catch {
    byId("update").hidden = false; // the choice stays on the form, and goes with its next button
  }
  if (mine === latest) form.removeAttribute("aria-busy");
});
