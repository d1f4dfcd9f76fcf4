// Sends what the player does, one request at a time, and keeps the browser's history.
// `transport` knows where the pages come from.

const TYPING_PAUSE_MS = 250;
const DOWNLOAD_MS = 1000;

/** The address of the page in view, and what the address bar said when that page was shown. */
let currentAddress, shownLocation;

let queue = Promise.resolve();
let waiting = 0;

let generation = 0;

/** The address and the scroll position of a grid of results, restored on coming back from a replay. */
let resultsScroll;

/** Drops the queued jobs, for when the page that follows is not the one that they were meant for. */
const dropQueuedJobs = () => (generation += 1);

function enqueue(job) {
  const queuedIn = generation;
  waiting += 1;
  queue = queue.then(() => queuedIn === generation && job()).catch(console.error).then(() => (waiting -= 1));
  return queue;
}

/**
 * @param {"pushState" | "replaceState"} change
 * @param {string} address
 * @param {unknown} [state] what a reload finds in `history.state`
 */
function changeHistory(change, address, state = history.state) {
  try {
    history[change](state, "", transport.link(address));
  } catch {
    // Some frames allow no change, and Safari only a hundred in half a minute. Play goes on without.
  }
}

/** @param {URLSearchParams} [fields] to post; without them, it only opens the address */
async function request(address, fields) {
  const left = transport.address();
  if (one("table.results")) resultsScroll = { address: currentAddress, top: scrollY };
  document.body.classList.add("busy");
  const answer = await transport.request(address, fields);
  document.body.classList.remove("busy");
  const page = parse(answer.html);
  // After Back, the address bar belongs to the page that is about to be opened.
  const isOvertaken = fields ? transport.address() !== shownLocation : transport.address() !== left;
  const isNewPage = left === shownLocation && pageOf(page) !== pageOf(document);
  if (!isOvertaken && answer.address !== left) changeHistory(isNewPage ? "pushState" : "replaceState", answer.address);
  currentAddress = answer.address;
  shownLocation = isOvertaken ? undefined : transport.address();
  if (one("[data-stale]", page)) dropQueuedJobs();
  show(page, fields);
  if (!fields && resultsScroll?.address === currentAddress) scrollTo(0, resultsScroll.top);
  if (isOvertaken) followAddressBar();
}

function post(fields, address = currentAddress) {
  if (formTokenOf()) fields.set("turn", formTokenOf());
  return request(address, fields);
}

/** Returns a form's fields with the pressed button's, which Safari before 16.4 leaves out of `FormData`. */
function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}

let typingTimer;

function press(button) {
  if (button.matches("[data-share]")) return share();
  clearTimeout(typingTimer);
  button.classList.add("pressed");
  return post(fieldsOf(button.form, button), button.form.getAttribute("action") ?? currentAddress);
}

// Some forms are posted as they change: a choice may change which fields there are, the estimator answers as one types,
// and a draft is kept in the address.
document.addEventListener("input", ({ target }) => {
  if (target.id === "line") return markSelection();
  const form = target.form;
  if (!form?.matches("#fields") || !target.closest("[type=radio], [data-live], [data-drafted]")) return;
  const update = () => enqueue(() => form.isConnected && post(fieldsOf(form)));
  clearTimeout(typingTimer);
  if (target.matches("[type=radio], [type=checkbox]")) update();
  else typingTimer = setTimeout(update, TYPING_PAUSE_MS);
});

document.addEventListener("change", ({ target }) => {
  const files = [...(target.files ?? [])];
  if (files.length === 0) return;
  enqueue(async () => {
    const fields = new URLSearchParams();
    for (const box of target.form?.querySelectorAll("input:checked, input:not([type])") ?? []) {
      fields.set(box.name, box.value);
    }
    fields.set(target.name, files[0].name);
    if (files.length > 1) fields.set("several", "");
    const list = JSON.stringify(files.map((file) => [file.name, file.size]));
    const whole = files.length > 1 ? new Blob([list, "\n", ...files]) : files[0];
    fields.upload = new Uint8Array(await whole.slice(0, Number(target.dataset.maxBytes) + 1).arrayBuffer());
    target.value = "";
    await post(fields);
  });
});

// A page that says when it was last saved is opened again once the download has had time to start.
document.addEventListener("click", ({ target }) => {
  const refresh = () => enqueue(() => target.isConnected && request(currentAddress));
  if (target.closest("[data-refreshes]")) setTimeout(refresh, DOWNLOAD_MS);
});

/** Opens the address in the address bar. After several Backs, only the last address is opened. */
function followAddressBar() {
  enqueue(() => transport.address() !== shownLocation && request(transport.address()));
}

// A link within the page fires `popstate` too.
addEventListener("popstate", followAddressBar);

// A page that shows today is opened again when the date changes, since a phone keeps a tab for days.
const refreshToday = () => enqueue(() => one("[data-today]") && request(currentAddress));
let dateShown = new Date().toDateString();
document.addEventListener("visibilitychange", () => document.hidden || refreshToday());
setInterval(() => {
  if (dateShown !== new Date().toDateString()) refreshToday();
  dateShown = new Date().toDateString();
}, 1000);

// A game's clock runs here, and the engine is asked only when the time is up.
setInterval(() => {
  const clock = one("[data-clock]");
  if (!clock) return;
  const left = clock.dataset.clock - Math.floor((performance.now() - Math.max(shownAt, 0)) / 1000);
  clock.textContent = Math.max(left, 0);
  if (left < 0 && !waiting) enqueue(() => request(currentAddress));
}, 200);
