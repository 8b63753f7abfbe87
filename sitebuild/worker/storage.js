// IndexedDB. It holds the program too: sites that share an origin often empty each other's caches.
export const ROOT = new URL(registration.scope);

// `cause` picks the words that the user is shown: full, refused, away, newer or failed.
export const trouble = (cause, error) => new Error(String(error), { cause });

export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const opening = indexedDB.open(`canasta ${ROOT.pathname}`, 1);
  opening.onupgradeneeded = () => {
    for (const name of ["program", "head", "blocks", "backups"]) opening.result.createObjectStore(name);
  };
  return result(opening);
}

// All of `work` is on the disk when this resolves, or none of it if this rejects.
// It connects each time, because iOS drops a connection while the phone sleeps.
export async function transaction(names, mode, work) {
  let database;
  try {
    database = await connect();
    const begun = database.transaction(names, mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    const working = (async () => work(...names.map((name) => begun.objectStore(name))))().catch((error) => {
      if (!begun.error) begun.abort();
      throw error;
    });
    return (await Promise.all([working, ended]))[0];
  } catch (error) {
    throw trouble(error?.name === "QuotaExceededError" ? "full" : "refused", error);
  } finally {
    database?.close();
  }
}

export const read = (name, key) => transaction([name], "readonly", (store) => result(store.get(key)));
