// Fetching this build and keeping it. Each build has its own keys, and is stored whole or not at all.
import { BUILD, PARTS } from "./build.js";
import { filesIn, prepare, restore } from "./python.js";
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
  const [wasm, runtime, standard, packedApp, served] = await Promise.all(PARTS.map((part) => download(part, counted))).catch((error) => {
    throw trouble("away", error);
  });
  const files = [...filesIn(served)].map(([path, bytes]) => [path, bytes.slice()]);
  const python = { wasm, runtime, standard, packedApp };
  await keep({ ...python, ...(await prepare(python)), ...Object.fromEntries(files) });
}

const keep = (parts) =>
  transaction(["program"], "readwrite", (program) => {
    for (const [name, value] of Object.entries(parts)) program.put(value, [BUILD, name]);
  });

let mending;
export async function part(name) {
  const found = await read("program", [BUILD, name]);
  if (found) return found;
  await (mending ??= install().finally(() => (mending = null))); // the browser has dropped it
  return read("program", [BUILD, name]);
}

export async function startPython() {
  const names = ["wasm", "runtime", "standard", "app", "snapshot", "madeBy"];
  const parts = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await part(name)])));
  if (parts.madeBy === navigator.userAgent) return restore(parts);
  const prepared = await prepare({ ...parts, packedApp: await part("packedApp") });
  await keep(prepared).catch(console.warn); // on a full phone, waking is only slower
  return restore({ ...parts, ...prepared });
}

export const dropOtherBuilds = () =>
  transaction(["program"], "readwrite", (program) => {
    program.delete(IDBKeyRange.upperBound([BUILD], true));
    program.delete(IDBKeyRange.lowerBound([BUILD, []], true));
  });
