// What this phone keeps for itself. Every key starts with the app's path, since other sites may share the origin.
const kept = {
  root: document.documentElement.dataset.root,
  inMemory: new Map(), // all there is where the browser forbids storage
  set(key, value) {
    kept.inMemory.set(key, value);
    try {
      if (value) localStorage.setItem(kept.root + key, JSON.stringify(value));
      else localStorage.removeItem(kept.root + key);
      kept.inMemory.delete(key);
    } catch {}
  },
  get(key) {
    try {
      return kept.inMemory.has(key) ? kept.inMemory.get(key) : JSON.parse(localStorage.getItem(kept.root + key));
    } catch {
      return null;
    }
  },
  // A draft is what has been tapped on a pad and is not yet stored. These are their pads' addresses.
  drafts() {
    const keys = [...kept.inMemory.keys()].map((key) => kept.root + key);
    try {
      keys.push(...Object.keys(localStorage));
    } catch {}
    const start = `${kept.root}draft:`;
    return [...new Set(keys)].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  },
  draft: (path) => kept.get(`draft:${path}`),
  setDraft: (path, draft) => kept.set(`draft:${path}`, draft),
};
