// Sends what the player does, one request at a time, and keeps the browser's history.
// `transport` knows where the pages come from.

const TYPING_PAUSE_MS = 250;

/** The address of the page in view. */
let here;

let queue = Promise.resolve();
let waiting = 0;

/** Grows when the page turns out to be stale, so that what was meant for it is dropped. */
let era = 0;

function enqueue(job) {
  const madeIn = era;
  waiting += 1;
  queue = queue.then(() => madeIn === era && job()).catch(console.error).then(() => (waiting -= 1));
  return queue;
}

/** @param {URLSearchParams} [fields] to post; without them, it only opens the address */
async function request(address, fields) {
  const left = transport.address();
  document.body.classList.add("busy");
  const answer = await transport.request(address, fields);
  document.body.classList.remove("busy");
  const page = parse(answer.html);
  // After Back, the address bar belongs to the page that is about to be opened.
  const isOvertaken = transport.address() !== left || (fields && left !== here);
  const isNewPage = left === here && pageOf(page) !== pageOf(document);
  if (!isOvertaken && answer.address !== left) {
    history[isNewPage ? "pushState" : "replaceState"](null, "", transport.link(answer.address));
  }
  here = isOvertaken ? answer.address : transport.address();
  if (one("[data-stale]", page)) era += 1;
  show(page, fields);
}

function post(fields) {
  if (turnOf()) fields.set("turn", turnOf());
  return request(here, fields);
}

/** Safari before 16.4 would leave out a button that is given to `FormData`. */
function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}

let typingTimer;

function press(button) {
  if (button.matches("[data-share]")) return share();
  clearTimeout(typingTimer);
  button.classList.add("felt");
  return post(fieldsOf(button.form, button));
}

// A choice may change which fields there are, and the estimator answers as one types.
document.addEventListener("input", ({ target }) => {
  if (target.id === "line") return markSelection();
  const form = target.form;
  if (!form?.matches("#fields") || !(target.type === "radio" || form.matches("[data-live]"))) return;
  const update = () => enqueue(() => form.isConnected && post(fieldsOf(form)));
  clearTimeout(typingTimer);
  if (target.type === "radio") update();
  else typingTimer = setTimeout(update, TYPING_PAUSE_MS);
});

async function share() {
  const box = one("#share");
  const text = box.textContent;
  try {
    if (navigator.share) return await navigator.share({ text });
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    // Plain HTTP has neither a share sheet nor the clipboard's own interface.
    box.hidden = false;
    getSelection().selectAllChildren(box);
    toast(document.execCommand("copy") ? "Copied." : "The text is selected, for you to copy.");
  }
}

// A link within the page fires this too.
addEventListener("popstate", () => {
  const address = transport.address();
  enqueue(() => address !== here && request(address));
});

