// What has been tapped on a pad but is not yet stored by the server, by the pad's address.
const PREFIX = "draft:";
const inMemory = new Map(); // all there is where the browser forbids storage

export function remember(key, value) {
  inMemory.set(key, value);
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    inMemory.delete(key);
  } catch {}
}

export function recall(key) {
  try {
    return inMemory.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export const keepDraft = (path, draft) => remember(PREFIX + path, draft);
export const draftAt = (path) => recall(PREFIX + path);

export function draftPaths() {
  const keys = new Set(inMemory.keys());
  try {
    Object.keys(localStorage).forEach((key) => keys.add(key));
  } catch {}
  return [...keys].filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
