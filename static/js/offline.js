// Under HTTPS or on localhost: has the service worker keep the pages worth having offline, and says when one is shown.
import { poll } from "./poll.js";

const { kept: copiedAt, remaining, worker } = document.documentElement.dataset;
const onScoreboard = document.querySelector("[data-scoreboard]");
const tell = async (message) => (await navigator.serviceWorker.ready).active.postMessage(message);
const keep = () => tell({ scoreboard: onScoreboard && location.pathname });

if (copiedAt) {
  const minutes = Math.round((Date.now() - copiedAt) / 60000);
  const [count, unit] = minutes < 120 ? [minutes, "minute"] : minutes < 2880 ? [minutes / 60, "hour"] : [minutes / 1440, "day"];
  const age = minutes ? new Intl.RelativeTimeFormat("en").format(-Math.round(count), unit) : "a moment ago";
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: `Offline. This is a copy from ${age}.` });
  document.getElementById("notices").prepend(notice);
  // A copy gives way to the real page as soon as the server answers. Where a hand is waiting, the outbox sees to that.
  if (!kept.draft(location.pathname)?.waiting) poll(() => worker, (response) => response?.ok && location.reload());
} else {
  navigator.serviceWorker.register(worker);
  if (remaining !== undefined) tell({ forget: true });
  else if (onScoreboard || location.pathname === `${kept.root}/`) setTimeout(keep, 1000);
  document.addEventListener("scores", keep);
}
