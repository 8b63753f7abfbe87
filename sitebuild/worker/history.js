// The database file as stored: its blocks, and a head that says which version they are and holds the session.
// Any change replaces the head, and the pages kept in it, in the same transaction. So a kept page is never old.
import { read, result, transaction } from "./storage.js";

const BLOCK = 32768; // a hand rewrites a few of these, however long the history is
const EMPTY = { version: null, session: "{}", backups: [] };

export const readHead = async () => (await read("head", "head")) ?? EMPTY;
export const readBackup = (name) => read("backups", name);

export async function load() {
  const [head = EMPTY, blocks] = await transaction(["head", "blocks"], "readonly", (heads, blocks) =>
    Promise.all([result(heads.get("head")), result(blocks.getAll())]),
  );
  const file = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
  blocks.forEach((block, number) => file.set(block, number * BLOCK));
  return { head, file };
}

function isSame(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

function putChanged(blocks, before, after) {
  const count = Math.ceil(after.length / BLOCK);
  for (let number = 0; number < count; number++) {
    const [old, block] = [before, after].map((file) => file.subarray(number * BLOCK, (number + 1) * BLOCK));
    if (!isSame(old, block)) blocks.put(block.slice(), number);
  }
  blocks.delete(IDBKeyRange.lowerBound(count));
}

// Gives what is now stored, or null if `stored` is no longer what is there: another worker has written meanwhile.
export function save(stored, { file = stored.file, session = stored.head.session, backups = {}, kept }) {
  const names = [...stored.head.backups, ...Object.keys(backups)];
  const head = { version: crypto.randomUUID(), session, backups: names, kept };
  return transaction(["head", "blocks", "backups"], "readwrite", async (heads, blocks, copies) => {
    if (((await result(heads.get("head"))) ?? EMPTY).version !== stored.head.version) return null;
    if (file !== stored.file) putChanged(blocks, stored.file, file);
    for (const [name, copy] of Object.entries(backups)) copies.put(copy, name);
    heads.put(head, "head");
    return { head, file };
  });
}
