// Runs the engine, and stores its files in the browser. The build puts this after wasm-bindgen's code.

/**
 * The key in the storage of each of the engine's `StoredFile`. Pages that were sent out earlier share the
 * storage and refuse a newer score file, so a release with a new version of that file needs a new key.
 */
const KEYS = { Scores: "Scores5", OldScores: "Scores", Levels: "Levels", Player: "Player" };
const NAMES = Object.entries(KEYS).map(([name]) => name);
const STORE = "files";
const ZLIB_HEADER_BYTES = 2;

let engine;
const storedFile = (name) => wasm_bindgen.StoredFile[name];

/** The IndexedDB connection, which is undefined where storage is refused or full. */
let database;

/** A random number that identifies the state of the storage that the engine has seen. */
let revision;

const asPromise = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openStorage() {
  const request = indexedDB.open("numgames");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return asPromise(request);
}

/** Decodes what `base85` in page/build.rs has encoded. */
function fromBase85(text) {
  const digits = new TextEncoder().encode(text.replaceAll("~", "<"));
  const bytes = new Uint8Array(Math.floor((digits.length * 4) / 5));
  for (let from = 0, to = 0; from < digits.length; from += 5) {
    let number = 0;
    for (let at = Math.min(from + 5, digits.length) - 1; at >= from; at--) number = number * 85 + digits[at] - 40;
    for (let shift = 0; shift < 32; shift += 8) bytes[to++] = number >>> shift;
  }
  return bytes;
}

async function unpack(text, size) {
  const packed = fromBase85(text);
  if (!self.DecompressionStream) return inflate(packed.subarray(ZLIB_HEADER_BYTES), size);
  const stream = new ReadableStream({ start: (out) => (out.enqueue(packed), out.close()) });
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param unstored what an earlier worker had, if it could not store it */
async function start({ packed, size, unstored }) {
  const opening = unstored || openStorage().then((it) => (database = it), () => {});
  await wasm_bindgen({ module_or_path: await unpack(packed, size) });
  engine = new wasm_bindgen.Engine(new BigUint64Array(crypto.getRandomValues(new Uint8Array(8)).buffer)[0]);
  for (const [name, bytes] of Object.entries(unstored ?? {})) engine.restore(storedFile(name), bytes);
  await opening;
}

function respond({ address, form, upload }) {
  const page = engine.answer(address, form, upload);
  const answer = { address: page.address, html: page.html, isRefused: page.is_refused, fileName: page.file_name, file: page.file };
  page.free();
  return answer;
}

/** Copies the older pages' score file. The engine migrates the copy, and those pages keep the original. */
async function copyOldScoresOnce(store) {
  if (await asPromise(store.get(KEYS.Scores))) return;
  const old = await asPromise(store.get(KEYS.OldScores));
  if (old) await asPromise(store.put(old, KEYS.Scores));
}

/** Starts a transaction once other tabs have ended theirs, and reads what they have changed. */
async function beginTransaction() {
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  const stored = await asPromise(store.get("revision"));
  const names = stored === revision ? [] : NAMES;
  if (names.length > 0) await copyOldScoresOnce(store);
  const files = await Promise.all(names.map(async (name) => [name, await asPromise(store.get(KEYS[name]))]));
  revision = stored;
  return { store, files: files.filter(([, bytes]) => bytes) };
}

/** Opens the storage again, since a browser may close the connection of a tab in the background. */
async function reconnect() {
  database = await openStorage();
  return beginTransaction();
}

async function write(store, files) {
  const ended = new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = reject;
  });
  // The revision is written first, so that no file is ever newer than its revision.
  revision = Math.random();
  store.put(revision, "revision");
  for (const [name, bytes] of files) store.put(bytes, KEYS[name]);
  await ended;
}

function stopStoring() {
  database = undefined;
}

/** Answers a request. Reading, answering and writing are one transaction, so no other tab comes between. */
async function serve(request) {
  const transaction = database && (await beginTransaction().catch(reconnect).catch(stopStoring));
  for (const [name, bytes] of transaction?.files ?? []) engine.restore(storedFile(name), bytes);
  const answer = { ...respond(request), unsaved: engine.unsaved() };
  if (transaction) {
    const changes = NAMES.map((name) => [name, engine.changed(storedFile(name))]).filter(([, bytes]) => bytes);
    if (changes.length > 0) await write(transaction.store, changes).catch(stopStoring);
    answer.hasStored = changes.length > 0;
  }
  if (!database) answer.unstored = Object.fromEntries(NAMES.map((name) => [name, engine.export(storedFile(name))]));
  return answer;
}

let started;

onmessage = async ({ data }) => {
  if (data.packed) return (started = start(data).then(() => true, console.error));
  if (!(await started)) return postMessage({ isUnable: true });
  postMessage({ hasBegun: true });
  try {
    postMessage(await serve(data));
  } catch (error) {
    console.error(error);
    postMessage({ hasCrashed: true });
  }
};
