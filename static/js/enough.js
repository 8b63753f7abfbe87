// "Is this enough?" without leaving the page. The server does all the counting.
import { fetchSoon, parsed } from "./poll.js";

const keys = document.getElementById("keys");
const counted = document.getElementById("counted");
const unreachable = document.getElementById("unreachable");
let taps = Promise.resolve();

async function count(tap) {
  const address = new URL(location.pathname, location.href);
  address.search = new URLSearchParams([...new FormData(keys), ["tap", tap]]);
  const reply = await fetchSoon(address, {}, 5);
  const fresh = parsed(await reply.text()).getElementById("counted");
  counted.replaceChildren(...fresh.childNodes);
  for (const field of document.getElementsByName("cards")) field.value = fresh.dataset.cards;
  address.search = new URLSearchParams(new FormData(keys));
  history.replaceState(null, "", address);
}

keys.addEventListener("submit", (event) => {
  event.preventDefault();
  const tap = event.submitter.value;
  // One at a time, so that each quick tap builds on the last.
  taps = taps.then(() => count(tap)).then(() => { unreachable.hidden = true; }, () => { unreachable.hidden = false; });
});
