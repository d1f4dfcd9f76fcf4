// The pages come from the engine in this file, which runs in a worker. Addresses follow the `#`.

/** After so long, the page offers to cancel. */
const THINKING_MS = 600;

let worker;
let thinkingTimer;

/** Ends the call that is under way. */
let settle;

/** The engine's files, if the browser will not store them. They must outlast a cancelled worker. */
let unstored;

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
  one("#thinking").hidden = true;
  if (answer.unstored && !unstored) one("#unstored").hidden = false;
  unstored = answer.unstored ?? unstored;
  if (answer.isCancelled || answer.hasCrashed) {
    // Only ending a worker stops its search. The next takes the game up from the score file.
    worker.terminate();
    startWorker();
    dropWaiting();
    toast(answer.hasCrashed ? "That was too much for this browser." : "Cancelled.");
  }
  return answer;
}

/** Shows the sentence that a browser without scripts sees. */
function giveUp() {
  document.documentElement.classList.remove("scripted");
  return new Promise(() => {});
}

const transport = {
  address: () => location.hash.slice(1) || "/",
  link: (address) => `#${address}`,

  async request(address, fields) {
    const answer = await call({ address, form: fields?.toString(), upload: fields?.upload });
    if (answer.isUnable || (answer.hasCrashed && address === "/")) return giveUp();
    if (answer.html) {
      const isSheet = answer.html.includes('<main class="sheet"');
      one("#style").media = isSheet ? "not all" : "all";
      one("#sheet-style").media = isSheet ? "all" : "not all";
      return { address: answer.address, html: answer.html.replaceAll(' href="/', ' href="#/') };
    }
    // Back to the page that was in view, unless that is the one which could not be had.
    return transport.request(here && (fields || address !== here) ? here : "/");
  },
};

function cancel() {
  if (one("#thinking").hidden) return false;
  settle({ isCancelled: true });
  return true;
}

async function saveScores() {
  const { scores } = await call({ wantsScores: true });
  if (scores) saveFile("scores.db", scores);
}

async function download(address) {
  const { fileName, file } = await call({ address });
  if (fileName) saveFile(fileName, file);
}

/** This page as it was before it started. */
let pristine;

/** A copy of this page that opens at another address. */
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
  if (target.id === "save") enqueue(saveScores);
  if (target.dataset.start) saveCopy(target.dataset);
  if (target.matches("a[download]")) {
    event.preventDefault();
    enqueue(() => download(target.hash.slice(1)));
  }
  if (target.matches("#unstored button")) one("#unstored").hidden = true;
  if (target.id === "link") {
    event.preventDefault();
    if (!(await passOn(target.href))) prompt("The link:", target.href);
  }
});

addEventListener("keydown", (event) => event.key === "Escape" && cancel() && event.stopPropagation(), true);
addEventListener("hashchange", cancel);

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  location.hash = `${form.getAttribute("action")}?${fieldsOf(form)}`;
});

document.addEventListener("DOMContentLoaded", () => {
  pristine = document.documentElement.cloneNode(true);
  const { start } = one("#engine").dataset;
  if (start && transport.address() === "/") history.replaceState(null, "", transport.link(start));
  try {
    startWorker();
  } catch {
    return giveUp();
  }
  enqueue(() => request(transport.address()));
});
