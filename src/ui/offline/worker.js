// Runs the engine, and keeps its files in the browser's storage. It follows wasm-bindgen's code.

const NAMES = ["scores", "levels", "player"];
const STORE = "files";
const ZLIB_HEADER_BYTES = 2;

let engine;

/** Missing where storage is refused or full. */
let database;

/** Names the state of the storage that the engine has seen. */
let revision;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openStorage() {
  const request = indexedDB.open("numgames");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return settled(request);
}

async function unpack(base64, size) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  if (!self.DecompressionStream) return inflate(packed.subarray(ZLIB_HEADER_BYTES), size);
  const stream = new ReadableStream({ start: (out) => (out.enqueue(packed), out.close()) });
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param unstored what an earlier worker had, if it could not store it */
async function start({ packed, size, unstored }) {
  const opening = unstored || openStorage().then((it) => (database = it), () => {});
  await wasm_bindgen({ module_or_path: await unpack(packed, size) });
  engine = new wasm_bindgen.Engine(crypto.getRandomValues(new BigUint64Array(1))[0]);
  for (const [name, bytes] of Object.entries(unstored ?? {})) engine.restore(name, bytes);
  await opening;
}

function respond({ address, form, upload, wantsScores }) {
  try {
    if (wantsScores) return { scores: engine.export("scores") };
    const page = engine.answer(address, form, upload);
    const answer = { address: page.address, html: page.html };
    page.free();
    return answer;
  } catch (error) {
    console.error(error);
    return { hasCrashed: true };
  }
}

/**
 * Reading, working and writing are one transaction, so another tab's turn comes wholly before or
 * after. `work` gives whether the engine is sound.
 */
async function inStorage(work) {
  const transaction = database.transaction(STORE, "readwrite");
  const store = transaction.objectStore(STORE);
  const isComplete = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  const stored = await settled(store.get("revision"));
  if (stored !== revision) {
    const files = await Promise.all(NAMES.map((name) => settled(store.get(name))));
    NAMES.forEach((name, at) => files[at] && engine.restore(name, files[at]));
    revision = stored;
  }
  if (!work()) return;
  const changes = NAMES.map((name) => [name, engine.changed(name)]).filter(([, bytes]) => bytes);
  if (changes.length === 0) return;
  // It comes first, so that no file is ever newer than its revision.
  store.put((revision = Math.random()), "revision");
  for (const [name, bytes] of changes) store.put(bytes, name);
  if (!(await isComplete)) throw transaction.error;
}

let started;

onmessage = async ({ data }) => {
  if (data.packed) return (started = start(data).then(() => true, console.error));
  if (!(await started)) return postMessage({ isUnable: true });
  postMessage({ hasBegun: true });
  let answer;
  const work = () => !(answer = answer ?? respond(data)).hasCrashed;
  if (database) await inStorage(work).catch(() => (database = undefined));
  if (!database && work()) answer.unstored = Object.fromEntries(NAMES.map((it) => [it, engine.export(it)]));
  postMessage(answer);
};
