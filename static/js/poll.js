// Asks for news once a second. Polling, because a few open streams would tie up every server thread.
const EVERY = 900;

export function fetchSoon(url, options = {}, seconds = 8) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), seconds * 1000);
  return fetch(url, { cache: "no-store", ...options, signal: stop.signal });
}

// `heard` gets each response, or null when the server is away.
export function poll(address, heard) {
  let timer;
  let asking = false;
  async function ask() {
    clearTimeout(timer);
    if (document.hidden || asking) return;
    asking = true;
    const began = Date.now();
    try {
      const response = await fetchSoon(address(), {}, 4);
      await heard(response.status >= 500 ? null : response);
    } catch {
      await heard(null);
    }
    asking = false;
    timer = setTimeout(ask, Math.max(100, began + EVERY - Date.now()));
  }
  document.addEventListener("visibilitychange", ask);
  addEventListener("pageshow", ask);
  timer = setTimeout(ask, EVERY);
}

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
