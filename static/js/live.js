// Keeps a scoreboard in step with the other phones.
import { parsed, poll } from "./poll.js";

const live = document.getElementById("live");
const announcer = document.getElementById("announcer");
const away = Object.assign(document.createElement("p"), {
  className: "notice",
  textContent: "Out of touch with the scorekeeper. These scores may be old.",
});
let misses = 0;

poll(
  () => `${location.pathname}?since=${live.dataset.revision}`,
  async (response) => {
    misses = response ? 0 : misses + 1;
    if (misses === 3 && !document.documentElement.dataset.kept) document.getElementById("notices").append(away);
    if (!response) return;
    away.remove();
    const { build, kept } = document.documentElement.dataset;
    // Shut out, upgraded, or back from offline: the whole page is out of date.
    if (!response.ok || kept || response.headers.get("X-Build") !== build) return location.reload();
    if (response.status === 204) return;
    const fresh = parsed(await response.text()).getElementById("live");
    const focused = document.activeElement.id;
    if (fresh.dataset.says !== live.dataset.says) announcer.textContent = fresh.dataset.says;
    Object.assign(live.dataset, fresh.dataset);
    live.replaceChildren(...fresh.childNodes);
    document.querySelectorAll("#notices > .flash").forEach((flash) => flash.remove());
    document.getElementById(focused)?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("scores"));
  },
);

// Over plain http, following a link now would swap the scores for the browser's error page.
document.addEventListener("click", (event) => {
  if (!away.isConnected || navigator.serviceWorker?.controller || !event.target.closest("a")) return;
  event.preventDefault();
  away.scrollIntoView();
  away.textContent = "Out of touch with the scorekeeper, so that page cannot open yet. Check the Wi-Fi and the computer.";
});

// The whole row opens its hand, not only the number.
live.addEventListener("click", ({ target }) => target.closest(".sheet td")?.parentNode.querySelector("a")?.click());

if (document.referrer.includes("/pad/")) setTimeout(() => (announcer.textContent = live.dataset.says), 300);
