// The score follows the taps. The server adds it up, so no rule is written here. `pad` is inline/pad.js.
import { fetchSoon, parsed } from "./poll.js";

let lastAsked;

export async function rescore() {
  const asked = (lastAsked = {});
  const body = new URLSearchParams(new FormData(pad.form));
  const html = await fetchSoon(`${pad.form.getAttribute("action")}/preview`, { method: "POST", body })
    .then((response) => response.ok && response.text())
    .catch(() => false);
  if (asked !== lastAsked) return; // a later tap has overtaken it
  const { current, sides } = pad;
  const wasSharing = sides[current].matches(".sharing");
  pad.isScored = Boolean(html);
  if (html) {
    for (const piece of [...parsed(html).body.children]) byId(piece.id).replaceWith(piece);
    byId("announcer").textContent = [pad.nameOf(current), byId(`score-${current}`).textContent].join(" ");
  } else {
    // No score is better than an old one.
    byId(`score-${current}`).textContent = "–";
    byId(`working-${current}`).textContent = "The score will follow.";
  }
  pad.redraw();
  if (wasSharing !== sides[current].matches(".sharing")) pad.show(current, pad.block);
}

document.addEventListener("entered", rescore);
if (!pad.isScored) rescore();
