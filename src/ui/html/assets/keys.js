// Adds the terminal's keys, and sends moves without a reload. Every page works without it.
"use strict";

const POLL_MS = 2000;
const TYPING_PAUSE_MS = 250;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const one = (selector, root = document) => root.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const buttonFor = (action) => all("button:not([aria-hidden])").find((it) => it.value === action);

// One request at a time, so that keys typed ahead act on the page that follows.
let queue = Promise.resolve();
function enqueue(job) {
  queue = queue.then(job).catch(() => say("The server does not answer. Try again when it is back."));
}

function say(text) {
  const messages = one("footer .messages");
  if (messages) messages.textContent = text;
  one("#spoken").textContent = text;
}

async function load(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { page, url: response.url };
}

// A turn starts with the name of its page, which stays the same while one plays or types there.
const pageOf = (root) => one("[name=turn]", root)?.value.split("-")[0] ?? root.title;

function show({ page, url }, addsToHistory) {
  const old = document.activeElement;
  const isSamePage = pageOf(page) === pageOf(document);
  one("#page").replaceWith(one("#page", page));
  document.title = page.title;
  if (url !== location.href) history[addsToHistory && !isSamePage ? "pushState" : "replaceState"](null, "", url);
  if (!isSamePage || !addsToHistory) scrollTo(0, 0);
  makeOneTabStop();

  const kept = isSamePage && (old.id ? document.getElementById(old.id) : old.value && buttonFor(old.value));
  // The player may have typed on while the answer was on its way.
  if (kept && old.matches("input")) kept.replaceWith(old);
  const focus = one("[data-next]:not(main.reading ~ * *)") || (kept && old.matches("input") ? old : kept);
  (focus || firstFocus(isSamePage)).focus({ preventScroll: isSamePage });
  const spoken = all(".messages, .trick, [data-spoken]").map((it) => it.dataset.spoken ?? it.textContent);
  one("#spoken").textContent = spoken.join(" ");
}

function firstFocus(isSamePage) {
  const wanted = one("[data-focus]")?.dataset.focus;
  const named = !isSamePage && (one("[autofocus]") || (wanted && buttonFor(wanted)));
  // On a touch screen, the box would bring up a keyboard over the board.
  return named || (matchMedia("(hover: hover)").matches && one("#line")) || one("h1");
}

// The arrows move within a hundred square, and Tab moves past it.
function makeOneTabStop() {
  for (const tile of all(".dense button").slice(1)) tile.tabIndex = -1;
}

async function post(fields) {
  const turn = one("[name=turn]");
  if (turn && fields.has("turn")) fields.set("turn", turn.value);
  show(await load(location.href, { method: "POST", body: fields }), true);
}

const fieldsOf = (form, button) => new URLSearchParams(new FormData(form, button));
const isCopy = (button) => button?.value === '"Copy"';
const press = (button) => (isCopy(button) ? copy() : button && post(fieldsOf(button.form, button)));
const type = (keys) => post(new URLSearchParams({ turn: "", do: JSON.stringify({ Type: keys }) }));

// The clipboard's own interface is missing on plain HTTP.
function copy() {
  getSelection().selectAllChildren(one("#share"));
  say(document.execCommand("copy") ? "Copied." : "The text is selected, for you to copy.");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (isCopy(event.submitter)) return copy();
  const fields = fieldsOf(form, event.submitter);
  if (form.line) form.line.value = "";
  enqueue(() => post(fields));
});

let typing;
document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-live]")) return;
  clearTimeout(typing);
  const update = () => one("[data-live]") && post(fieldsOf(one("[data-live]")));
  typing = setTimeout(() => enqueue(update), TYPING_PAUSE_MS);
});

// A click on a number line guesses the number there.
document.addEventListener("click", ({ target, clientX }) => {
  const line = target.closest("[data-span]");
  if (!line) return;
  const [low, count] = line.dataset.span.split(" ").map(Number);
  const { left, width } = line.getBoundingClientRect();
  const offset = Math.min(Math.max(Math.floor(((clientX - left) / width) * count), 0), count - 1);
  one("#line").value = target.dataset.number ?? low + offset;
  one("#line").form.requestSubmit();
});

function buttonWithKey(key) {
  const keysOf = (it) => (it.dataset.keys ?? it.getAttribute("aria-keyshortcuts")).split(" ");
  return all("[data-keys], [aria-keyshortcuts]").find((it) => keysOf(it).includes(key));
}

// The nearest button in a direction.
function neighbour(from, [dx, dy]) {
  const centre = (it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x0, y0] = centre(from);
  const ahead = all("main button:not([aria-hidden], [hidden])").flatMap((button) => {
    const [x, y] = centre(button);
    const along = (x - x0) * dx + (y - y0) * dy;
    const across = Math.abs((x - x0) * dy + (y - y0) * dx);
    return along > 4 ? [{ button, distance: along + 3 * across }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.button;
}

// On a board that takes typing, a key that has no button is part of a sum or a label.
const isForTyping = (key) => one("[data-typing]") && /^([^a-wyz]|Enter|Backspace)$/.test(key);

function strike(key) {
  if (buttonWithKey(key) || !isForTyping(key)) return press(buttonWithKey(key));
  return type([key.length === 1 ? { Char: key } : key]);
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  if (event.repeat && key === "Enter") return event.preventDefault();
  const isShortcut = key === "Escape" || (target.matches("[data-digits]") && /^[a-z?]$/.test(key));
  if (target.matches("input, select") && !isShortcut) return;
  if ((key === " " || key === "Enter") && target.matches("button, a")) return;

  if (/^\d$/.test(key) && one("#line")) return one("#line").focus();
  if (key in ARROWS && !buttonWithKey(key)) {
    const isOnButton = target.matches("main button");
    const next = isOnButton ? neighbour(target, ARROWS[key]) : ARROWS[key][0] && one("main button.tile");
    if (!next) return;
    next.focus();
  } else if (isForTyping(key)) {
    // So that Enter ends what is typed, and presses no button.
    one("h1").focus({ preventScroll: true });
    // An Enter that follows the winning key must not start the next puzzle.
    enqueue(() => (key !== "Enter" || isForTyping(key)) && strike(key));
  } else if ((key.length === 1 && key !== " ") || buttonWithKey(key)) {
    enqueue(() => strike(key));
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("paste", ({ clipboardData }) => {
  const keys = [...clipboardData.getData("text").trim().split(/[\r\n]/)[0].toLowerCase().slice(0, 100)];
  if (!one(".typed.open") || !keys.every(isForTyping)) return;
  enqueue(() => type(keys.map((key) => ({ Char: key }))));
});

addEventListener("popstate", () => enqueue(async () => show(await load(location.href), false)));

async function poll() {
  const version = one("#page").dataset.version;
  if (!version || document.hidden) return;
  const fresh = await load(location.href);
  if (one("#page", fresh.page).dataset.version !== version) return show(fresh, false);
  const [live, freshLive] = [one("#live"), one("#live", fresh.page)];
  if (live && live.innerHTML !== freshLive.innerHTML) live.replaceWith(freshLive);
}
(function pollForEver() {
  enqueue(poll);
  queue.then(() => setTimeout(pollForEver, POLL_MS));
})();

makeOneTabStop();
firstFocus(false).focus({ preventScroll: true });
