// Shows the next page without a reload. Every page works without this script.
"use strict";

document.documentElement.classList.add("scripted");

const TOAST_MS = 2500;

const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const buttonFor = (action) => all("button:not([aria-hidden])").find((it) => it.value === action);
const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Returns the token that says which page and state the page's forms were drawn for. */
const formTokenOf = (root = document) => one("[name=turn]", root)?.value;

/** Returns the page's id, which starts its form token and stays the same while one plays or types there. */
const pageOf = (root) => formTokenOf(root)?.split("-")[0] ?? root.title;

let shownAt = -Infinity;

/**
 * @param {Document} page
 * @param {URLSearchParams} [sent] the form that it answers
 */
function show(page, sent) {
  const isSamePage = pageOf(page) === pageOf(document);
  const hadResult = one("#result");
  const before = isSamePage && recordPieces();
  trackTargetsDuring(() => {
    if (isSamePage) return morph(one("#page"), one("#page", page), sent);
    one("#page").replaceWith(one("#page", page));
    scrollTo(0, 0);
  });
  document.title = page.title;
  shownAt = performance.now();
  prepare();
  if (before) movePieces(before);
  if (one("[aria-current=step]")) one(".board").scrollIntoView({ block: "nearest" });
  // On a long page, a refusal may be far from the button that was pressed.
  if (sent) one(".messages .refusal")?.parentNode.scrollIntoView({ block: "nearest" });

  const refused = !one("[data-live]") && one("[aria-invalid]");
  const urgent = refused || (!(isSamePage && hadResult) && one("[data-next]"));
  if (urgent) urgent.focus();
  else if (!isSamePage) firstFocus().focus({ preventScroll: true });
  else if (document.activeElement === document.body) restingFocus()?.focus({ preventScroll: true });
  const spoken = all(".messages, .fact, .badges, [data-spoken]").map((it) => it.dataset.spoken || it.innerText);
  one("#spoken").textContent = spoken.join(" ");
}

/** Makes `old` match `fresh` with the fewest changes, so that focus, typing and transitions go on. */
function morph(old, fresh, sent) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  // The player may have typed on while the answer was on its way.
  const isAnswered = old.matches("textarea, input:not([type], #line, [data-drafted])") && sent?.get(old.name)?.replaceAll("\r", "") === old.value;
  if (isAnswered && old.value !== fresh.value) old.value = fresh.value;
  if (old.defaultChecked !== fresh.defaultChecked) old.checked = fresh.checked;
  // What the player has unfolded stays so, other than the controls that are tucked away.
  const isUnfolded = (name) => name === "open" && !old.matches(".tucked");
  for (const name of old.getAttributeNames()) {
    if (!isUnfolded(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }

  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  if (olds.length === freshes.length) return olds.forEach((it, at) => morph(it, freshes[at], sent));
  const kindOf = (it) => `${it.nodeName}#${it.id}.${it.classList?.[0]}`;
  for (const child of freshes) {
    const at = olds.findIndex((it) => kindOf(it) === kindOf(child));
    if (at < 0) {
      old.insertBefore(child, olds[0] ?? null);
    } else {
      olds.splice(0, at).forEach(detach);
      morph(olds.shift(), child, sent);
    }
  }
  olds.forEach(detach);
}

/** Adds what only makes sense with a script. */
function prepare() {
  // The arrows move within a hundred square, and Tab moves past it.
  for (const tile of all(".dense button").slice(1)) tile.tabIndex = -1;
  // The pad stands in for a keyboard that would cover the board.
  if (one(".pad")?.offsetParent) one("#line").inputMode = "none";
  // The latest packs of a mark book are at its right end.
  const book = one(".scrolls .book")?.parentNode;
  if (book) book.scrollLeft = book.scrollWidth;
  markSelection();
  markOverflow();
}

function firstFocus() {
  const wanted = one("[data-focus]")?.dataset.focus;
  const named = wanted && buttonFor(wanted);
  if (named) named.scrollIntoView({ block: "nearest" });
  // On a touch screen, a box would bring up a keyboard over the board.
  const firstField = one("#fields input:not([type=hidden])");
  const nameBox = firstField?.matches(":not([type])") && firstField;
  const forKeys = hasKeyboard() && (named || numberBox() || nameBox || one("[data-live] [data-digits]"));
  return one("[autofocus]") || forKeys || one("h1");
}

/** Returns what should take the focus when the element that had it is gone. */
function restingFocus() {
  return (hasKeyboard() && numberBox()) || one("button.current") || one("div.board");
}

let toastTimer;

/** Shows a passing message about the page itself. With `stays`, it lasts until the next toast. */
function toast(text, { stays = false } = {}) {
  clearTimeout(toastTimer);
  if (one("#toast").textContent !== text) one("#toast").textContent = text;
  if (text && !stays) toastTimer = setTimeout(() => toast(""), TOAST_MS);
}


/** Removes a node without calling `remove`, which a form's button named "remove" would hide. */
function detach(node) {
  node.replaceWith();
}
