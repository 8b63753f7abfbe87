// What every page does on a phone alone: keeps Python awake, saves files, and shows what only the browser knows.
const ROOT = new URL(".", import.meta.url).pathname;
const byId = (id) => document.getElementById(id);
const workers = navigator.serviceWorker;

// A browser stops a worker after half a minute of quiet. This also wakes it before the first tap needs it.
const nudge = () => document.hidden || workers.controller?.postMessage("wake");
addEventListener("pageshow", () => requestAnimationFrame(() => setTimeout(nudge)));
document.addEventListener("visibilitychange", nudge);
setInterval(nudge, 10_000);

// A page of one build must not go on with the next build's Python.
workers.addEventListener("controllerchange", () => location.reload());

const facts = { "in-safari": navigator.standalone === false };
function learn(more) {
  Object.assign(facts, more);
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = !facts[part.dataset.when];
}
learn();
new MutationObserver(() => learn()).observe(byId("live") ?? document.head, { childList: true });

const persisted = (granted) => learn({ persisted: granted, "not-persisted": !granted });
const persist = async () => persisted(await navigator.storage?.persist?.());
// A browser that said no on the first visit usually says yes to an app on the home screen.
if (matchMedia("(display-mode: standalone)").matches) persist();
else Promise.resolve(navigator.storage?.persisted?.()).then(persisted);

let offer;
addEventListener("beforeinstallprompt", (event) => {
  offer = event;
  learn({ installable: true });
});

const registration = workers.getRegistration();
registration.then((found) => {
  const look = () => learn({ "new-version": found.waiting });
  const watch = () => found.installing?.addEventListener("statechange", look);
  found.addEventListener("updatefound", watch);
  watch();
  look();
});

function say(text) {
  const notice = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  byId("notices").replaceChildren(notice);
  notice.scrollIntoView();
}

// Says whether the file was taken. On an iPhone a download would trap the app in a preview, so it is shared.
async function handOver(file) {
  if ("standalone" in navigator && navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      if (error.name !== "AbortError") say("The file is ready now. Tap once more to save it.");
      return false;
    }
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  return true;
}

// Sharing must follow a tap closely, so a file that was slow to make is held for the second tap.
const held = new Map();
document.addEventListener("visibilitychange", () => held.clear()); // a hand may be scored before this page is seen again
async function fileAt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.status);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  return new File([await response.blob()], name, { type: response.headers.get("Content-Type").split(";")[0] });
}

let saving = false;
async function save(address) {
  if (saving) return;
  saving = true;
  try {
    const form = byId("keeping");
    const body = form && new URLSearchParams(new FormData(form));
    const key = `${address} ${body?.get("changes")}`;
    if (!held.has(key)) held.set(key, await fileAt(address));
    if (!(await handOver(held.get(key)))) return;
    held.clear();
    if (address !== byId("save-history")?.href) return;
    await fetch(form.action, { method: "POST", body });
    byId("last-saved").textContent = "Your history was saved just now. Keep the file somewhere other than this phone.";
  } catch {
    say("The file could not be made. Nothing was saved. Try again.");
  } finally {
    saving = false;
  }
}

const BUTTONS = {
  again: () => location.reload(),
  persist,
  upgrade: async () => (await registration).waiting?.postMessage("take over"),
  install: () => {
    offer.prompt();
    learn({ installable: false });
  },
};

// Capturing, to come before any script of the page: a browser's own download may go past the worker, to the host.
addEventListener("click", (event) => {
  const tapped = event.target.closest("a[href], button");
  if (Object.hasOwn(BUTTONS, tapped?.id)) BUTTONS[tapped.id]();
  else if (["transfer/export", "phone/files/"].some((path) => tapped?.pathname?.startsWith(ROOT + path))) {
    event.preventDefault();
    event.stopPropagation();
    save(tapped.href);
  }
}, true);
