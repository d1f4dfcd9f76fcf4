// The pages come from the engine in this file, which runs in a worker. Addresses follow the `#`.

/** After this long, the page offers to cancel. */
const THINKING_MS = 600;

let worker;
let thinkingTimer;

/** Resolves the promise of the call to the worker that is under way. */
let settle;

/** The engine's files, if the browser will not store them. They outlast a worker, and a reload. */
let unstored;

/** Lists what only the worker holds, such as a guest's games. It is empty if all is stored. */
let unsaved = "";

let hasAskedToPersist = false;

function startWorker() {
  const { textContent: packed, dataset } = one("#engine");
  worker = new Worker(URL.createObjectURL(new Blob([one("#worker").textContent], { type: "text/javascript" })));
  worker.onerror = () => settle({ isUnable: true });
  worker.onmessage = ({ data }) => {
    if (!data.hasBegun) return settle(data);
    thinkingTimer = setTimeout(() => (one("#thinking").hidden = false), THINKING_MS);
  };
  worker.postMessage({ packed, size: Number(dataset.size), unstored });
}

async function call(message) {
  const answer = await new Promise((resolve) => {
    settle = resolve;
    worker.postMessage(message);
  });
  clearTimeout(thinkingTimer);
  one("#thinking").hidden = one("#cancelling").hidden = true;
  unsaved = answer.unsaved ?? "";
  if (answer.unstored) {
    if (!unstored) one("#unstored").hidden = false;
    unstored = answer.unstored;
    changeHistory("replaceState", transport.address(), unstored);
  }
  // Firefox asks the person for permission, so the request waits until they have done something.
  if (answer.hasStored && message.form !== undefined) askToPersist();
  if (answer.isCancelled || answer.hasCrashed) {
    // Only ending a worker stops its search. The next takes the game up from the score file.
    worker.terminate();
    startWorker();
    dropQueuedJobs();
    toast(answer.hasCrashed ? "That was too much for this browser." : "Cancelled.");
  }
  return answer;
}

/** Asks the browser not to clear the storage when it is short of room. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(console.warn);
  hasAskedToPersist = true;
}

/** Shows what a browser without scripts sees. */
function showUnsupported() {
  one("#page").replaceWith(one("#page", pristine).cloneNode(true));
  document.documentElement.classList.remove("scripted");
  return new Promise(() => {});
}

const transport = {
  address: () => location.hash.slice(1) || "/",
  // In a frame, a bare fragment may be taken as one of the page around it.
  link: (address) => `${location.href.split("#")[0]}#${address}`,

  async request(address, fields) {
    const answer = await call({ address, form: fields?.toString(), upload: fields?.upload });
    if (answer.isUnable || (answer.hasCrashed && address === "/")) return showUnsupported();
    // A homework file holds its pack, whatever the browser has forgotten.
    const { start } = one("#engine").dataset;
    if (answer.isRefused && !currentAddress && start && address !== start) return transport.request(start);
    if (answer.html) {
      const isSheet = answer.html.includes('<main class="sheet"');
      one("#style").media = isSheet ? "not all" : "all";
      one("#sheet-style").media = isSheet ? "all" : "not all";
      return { address: answer.address, html: answer.html.replaceAll(' href="/', ' href="#/') };
    }
    // Go back to the page that was in view, unless that is the one which could not be opened.
    return transport.request(currentAddress && (fields || address !== currentAddress) ? currentAddress : "/");
  },
};

/** Ends a long search, but asks first if more would end with it. Returns whether there is one. */
function cancel() {
  if (one("#thinking").hidden) return false;
  if (unsaved) {
    one("#unsaved").textContent = unsaved;
    one("#cancelling").hidden = false;
    one("#wait").focus();
  } else {
    settle({ isCancelled: true });
  }
  return true;
}

/**
 * Follows a link or a form. In a frame the browser would leave the page, or do nothing.
 * @param {string} address
 */
function navigate(address) {
  if (address !== transport.address()) changeHistory("pushState", address);
  cancel();
  enqueue(() => request(address));
}

async function download(address) {
  const { fileName, file } = await call({ address });
  if (fileName) saveFile(fileName, file);
}

/** A copy of this page as it was before the script changed it. */
let pristine;

/** Saves a copy of this page that opens at the address `start`. */
function saveCopy({ start, name }) {
  const copy = pristine.cloneNode(true);
  copy.classList.remove("scripted");
  one("#engine", copy).dataset.start = start;
  saveFile(name, `<!DOCTYPE html>\n${copy.outerHTML}`);
}

document.addEventListener("click", async (event) => {
  const target = event.target.closest("button, a");
  if (!target || event.defaultPrevented) return;
  if (target.id === "cancel") cancel();
  if (target.id === "cancel-anyway") settle({ isCancelled: true });
  if (target.id === "save") enqueue(() => download("/marks/scores.db"));
  if (target.dataset.start) saveCopy(target.dataset);
  if (target.matches("[data-dismisses]")) target.parentNode.hidden = true;
  if (target.form && target.type === "submit") {
    event.preventDefault();
    navigate(`${target.form.getAttribute("action")}?${fieldsOf(target.form)}`);
  }

  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!target.matches("a[href^='#/']") || (wantsNewTab && !target.matches("[download]"))) return;
  event.preventDefault();
  const address = target.getAttribute("href").slice(1);
  if (target.matches("[download]")) enqueue(() => download(address));
  else if (target.id !== "link") navigate(address);
  else if (!(await shareOrCopy(transport.link(address)))) prompt("The link:", transport.link(address));
});

addEventListener("keydown", (event) => event.key === "Escape" && cancel() && event.stopPropagation(), true);
addEventListener("hashchange", cancel);

async function openFirstPage() {
  unstored = history.state ?? undefined;
  one("#unstored").hidden = !unstored;
  const { start } = one("#engine").dataset;
  const address = start && transport.address() === "/" ? start : transport.address();
  startWorker();
  await request(address);
}

document.addEventListener("DOMContentLoaded", () => {
  pristine = document.documentElement.cloneNode(true);
  enqueue(() =>
    openFirstPage().catch((error) => {
      console.error(error);
      return showUnsupported();
    }),
  );
});
