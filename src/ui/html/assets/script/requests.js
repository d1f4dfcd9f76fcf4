// Sends what the player does, one request at a time, and keeps the browser's history.
// `transport` knows where the pages come from.

const TYPING_PAUSE_MS = 250;

/** The address of the page in view, and what the address bar said when it was shown. */
let here, bar;

let queue = Promise.resolve();
let waiting = 0;

let era = 0;

/** For when the page that they were meant for is not the one that follows. */
const dropWaiting = () => (era += 1);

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
  const isOvertaken = fields ? transport.address() !== bar : transport.address() !== left;
  const isNewPage = left === bar && pageOf(page) !== pageOf(document);
  if (!isOvertaken && answer.address !== left) {
    try {
      history[isNewPage ? "pushState" : "replaceState"](null, "", transport.link(answer.address));
    } catch {
      // Safari allows only a hundred changes in half a minute. A later one will catch up.
    }
  }
  here = answer.address;
  bar = isOvertaken ? undefined : transport.address();
  if (one("[data-stale]", page)) dropWaiting();
  show(page, fields);
  if (isOvertaken) followBar();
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

/** Gives false if the device has neither a share sheet nor a clipboard for it, as on plain HTTP. */
async function passOn(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    if (error.name === "AbortError") return true;
  }
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
    return true;
  } catch {
    return false;
  }
}

async function share() {
  const box = one("#share");
  // A link to a file on this device would be of no use to others.
  const link = one("#link")?.href.startsWith("http") ? `\n${one("#link").href}` : "";
  if (await passOn(box.textContent + link)) return;
  box.hidden = false;
  getSelection().selectAllChildren(box);
  toast(document.execCommand("copy") ? "Copied." : "The text is selected, for you to copy.");
}

/** After several Backs, only the last address is opened. */
function followBar() {
  enqueue(() => transport.address() !== bar && request(transport.address()));
}

// A link within the page fires this too.
addEventListener("popstate", followBar);

