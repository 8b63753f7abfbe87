// Fetching this build and keeping it. Each build has its own keys, and is stored whole or not at all.
import { BUILD, PARTS } from "./build.js";
import { filesIn, prepare } from "./python.js";
import { read, transaction, trouble } from "./storage.js";

async function download({ name, sha256 }, counted) {
  const counter = new TransformStream({
    transform(chunk, onward) {
      counted(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const response = await fetch(new URL(name, import.meta.url));
  const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...digest)) !== sha256) throw new Error(`${name} is not of this build`);
  return bytes;
}

// `progress` hears what share has been fetched.
export async function install(progress = () => {}) {
  const whole = PARTS.reduce((sum, part) => sum + part.size, 0);
  let fetched = 0;
  const counted = (size) => progress((fetched += size) / whole);
  const [wasm, standard, packedApp, served] = await Promise.all(PARTS.map((part) => download(part, counted))).catch((error) => {
    throw trouble("away", error);
  });
  const prepared = await prepare({ wasm, standard }, packedApp);
  await transaction(["program"], "readwrite", (program) => {
    for (const [name, bytes] of Object.entries({ wasm, standard, ...prepared })) program.put(bytes, [BUILD, name]);
    for (const [path, bytes] of filesIn(served)) program.put(bytes.slice(), [BUILD, path]);
  });
}

let mending;
export async function part(name) {
  const found = await read("program", [BUILD, name]);
  if (found) return found;
  await (mending ??= install().finally(() => (mending = null))); // the browser has dropped it
  return read("program", [BUILD, name]);
}

export const dropOtherBuilds = () =>
  transaction(["program"], "readwrite", (program) => {
    program.delete(IDBKeyRange.upperBound([BUILD], true));
    program.delete(IDBKeyRange.lowerBound([BUILD, []], true));
  });
