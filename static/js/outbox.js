// Hands that were saved on this phone and that the server has not yet acknowledged.
// A draft with `waiting` is sent again and again, from whichever page is open, until it is answered.
import { fetchSoon, parsed } from "./poll.js";

const AWAY = "The scorekeeper cannot be reached.";
const isOpen = (path) => path === location.pathname && document.getElementById("pad");
const panel = document.createElement("div");
const underWay = new Set();
document.getElementById("notices").append(panel);

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// Tells the pad, if it is open, with an "answered" event: `onward` when stored, or else the `form` to show.
export async function deliver(path) {
  const draft = kept.draft(path);
  if (underWay.has(path) || !draft?.waiting) return;
  underWay.add(path);
  const slow = setTimeout(() => note(path, { why: kept.draft(path)?.waiting?.why ?? "The scorekeeper is slow to answer." }), 1500);
  const body = new URLSearchParams(draft.waiting.body);
  const token = document.querySelector("[name=csrf_token]");
  if (token) body.set("csrf_token", token.value);
  let response, page;
  try {
    response = await fetchSoon(draft.waiting.action, { method: "POST", body, headers: { "X-Pad": "1" } });
    page = parsed(await response.text());
  } catch {}
  underWay.delete(path);
  clearTimeout(slow);
  const stored = response?.status === 204;
  const form = page?.getElementById("pad");
  if (kept.draft(path)?.waiting?.body !== draft.waiting.body) return; // changed or thrown away meanwhile
  if (stored || (form && path === location.pathname)) {
    // Sending one side leaves on the phone whatever was typed under the others.
    const { unsent } = draft.waiting;
    const rest = unsent.length ? { ...draft, touched: unsent, current: unsent[0], block: undefined, waiting: null } : null;
    kept.setDraft(path, stored ? rest : { ...draft, waiting: null });
    const detail = { path, form, onward: stored && response.headers.get("Location") };
    if (path === location.pathname && !isOpen(path)) location.replace(detail.onward || path); // this is the offline page
    document.dispatchEvent(new CustomEvent("answered", { detail }));
  } else {
    const refused = page && response.status >= 400 && response.status < 500;
    const why = form ? "It needs a look first." : page?.getElementById("why")?.textContent ?? AWAY;
    note(path, { why, refused });
  }
  show();
}

function note(path, how) {
  const draft = kept.draft(path);
  if (draft?.waiting) kept.setDraft(path, { ...draft, waiting: { ...draft.waiting, ...how } });
  show();
}

function card([path, { title, waiting }]) {
  const here = isOpen(path);
  const change = () => {
    kept.setDraft(path, here ? { ...kept.draft(path), waiting: null } : null);
    show();
    if (here) document.dispatchEvent(new Event("reopened"));
    else if (path === location.pathname) location.reload();
  };
  return element(
    "section",
    { className: "notice waiting" },
    element("h2", {}, waiting.refused ? `${title} is not saved` : `${title} is waiting to be sent`),
    element("p", {}, waiting.why, waiting.refused ? "" : " The hand is safe on this phone, and goes by itself as soon as it can. Leave this page open."),
    ...waiting.sides.flatMap(([name, ...lines]) => [
      element("h3", {}, name),
      element("ul", {}, ...lines.map((line) => element("li", {}, line))),
    ]),
    element(
      "div",
      { className: "buttons" },
      path === location.pathname ? "" : element("a", { className: "button", href: path }, "Open it"),
      element("button", { onclick: () => (here || confirm("Throw this hand away?")) && change() }, here ? "Change it" : "Throw it away"),
    ),
  );
}

const waiting = () => kept.drafts().map((path) => [path, kept.draft(path)]).filter(([, draft]) => draft?.waiting);

let shown;
function show() {
  const held = waiting().filter(([, draft]) => draft.waiting.why);
  if (shown === JSON.stringify(held)) return;
  shown = JSON.stringify(held);
  panel.replaceChildren(...held.map(card));
  document.body.classList.toggle("held", held.some(([path]) => isOpen(path)));
}

function deliverAll(evenRefused) {
  for (const [path, draft] of waiting()) if (evenRefused || !draft.waiting.refused) deliver(path);
  show();
}

deliverAll(true);
setInterval(deliverAll, 1500);
