// The pages come from a server, which may be slow, or gone for a while.

const POLL_MS = 2000;

/** The timeout of each attempt in turn. The last outlasts the server's own, so that a long search can end. */
const TIMEOUTS_MS = [4000, 6000, 12000];
const PAUSES_MS = [300, 1000, 2000];

const LOST = "The connection is lost. Trying again…";

const transport = {
  address: () => location.pathname + location.search,
  link: (address) => address,

  /** Sends a request again and again, until it is answered. */
  async request(address, fields) {
    // This id lets the server recognise a post that it has carried out already.
    fields?.set("post", Math.random().toString(36).slice(2));
    for (let retry = 0; ; retry = Math.min(retry + 1, TIMEOUTS_MS.length - 1)) {
      const answer = await fetchPage(address, fields, TIMEOUTS_MS[retry]);
      if (answer) return fields?.upload ? { ...answer, address: answer.address.split("?")[0] } : answer;
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[retry]));
    }
  },
};

/** Fetches a page. If the connection is lost it returns nothing, and a toast says so until it is back. */
async function fetchPage(address, fields, timeout) {
  // A file is the whole body, so the fields go in the address.
  const [url, body] = fields?.upload ? [`${address.split("?")[0]}?${fields}`, fields.upload] : [address, fields];
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, signal: controller.signal });
    const [html, { pathname, search }] = [await response.text(), new URL(response.url)];
    if (!html.includes('id="page"')) throw new Error("something else has answered for the server");
    if (one("#toast").textContent === LOST) toast("");
    // A notice has a style sheet of its own, which this page's policy would refuse.
    return { html: html.replace(/<style .*?<\/style>/s, ""), address: pathname + search };
  } catch {
    toast(LOST, { stays: true });
  } finally {
    clearTimeout(timer);
  }
}

/** Refreshes a page that other people's actions change, unless the player does something meanwhile. */
async function poll() {
  const [version, seenAt] = [one("#page").dataset.version, shownAt];
  if (!version || document.hidden || waiting) return;
  const answer = await fetchPage(currentAddress, undefined, TIMEOUTS_MS[0]);
  if (!answer || waiting || shownAt !== seenAt) return;
  const page = parse(answer.html);
  if (one("#page", page).dataset.version !== version) show(page);
  else if (one("#live")) trackTargetsDuring(() => morph(one("#live"), one("#live", page)));
}

document.addEventListener("DOMContentLoaded", async () => {
  currentAddress = shownLocation = transport.address();
  prepare();
  firstFocus().focus({ preventScroll: true });
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    await poll();
  }
});
