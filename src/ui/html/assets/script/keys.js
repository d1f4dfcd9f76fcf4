// Gives the browser the terminal's keys. Keys that are typed ahead act on the page that follows.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let lastEnterAt = -Infinity;
let keysWaiting = 0;

function buttonWithKey(key) {
  const keysOf = (it) => (it.dataset.keys ?? it.getAttribute("aria-keyshortcuts")).split(" ");
  return all("[data-keys], [aria-keyshortcuts]").find((it) => keysOf(it).includes(key));
}

/** On a board that takes typing, a key that has no button is part of a sum or a label. */
const isForTyping = (key) => one("[data-typing]") && /^([^a-wyz]|Enter|Backspace)$/.test(key);

/** @param {string} key as the browser names it */
const engineName = (key) => (key === "Escape" ? "Esc" : key);

/**
 * Returns whether the key may be part of a word, in which case the engine decides what it does.
 * @param {string} key in the case in which it was typed
 */
const isForWord = (key) => JSON.parse(one("[data-word-keys]")?.dataset.wordKeys ?? "[]").includes(engineName(key));

/** @param {string} key */
const encodeKey = (key) => (key.length === 1 ? { Char: key } : engineName(key));

/** @param {object} action */
const send = (action) => post(new URLSearchParams({ do: JSON.stringify(action) }));

/** @param {string[]} keys */
const type = (keys) => send({ Type: keys.map(encodeKey) });

/** @param {string} [key] */
const lowered = (key) => (key?.length === 1 ? key.toLowerCase() : key);

/**
 * Returns the key that was typed. A letter of another alphabet stands for the Latin one in its place.
 * @param {KeyboardEvent} event
 */
function latinKey({ key, code }) {
  const isForeign = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  if (!isForeign || !/^Key[A-Z]$/.test(code)) return key;
  const letter = code.slice(-1);
  return key === key.toLowerCase() ? letter.toLowerCase() : letter;
}

/**
 * @param {string} typed
 * @param {number} time
 */
function handleKey(typed, time) {
  const key = lowered(typed);
  const button = buttonWithKey(key);
  // A key that follows the winning one is not meant for the result card.
  if (button?.matches("[data-next], [data-share]") && time < shownAt) return;
  if (isForWord(typed)) {
    // Only the browser can copy, and a c may begin a word as well.
    if (button?.matches("[data-share]") && !isForWord("Enter")) press(button);
    return send({ Spell: encodeKey(typed) });
  }
  if (button) return press(button);
  if (numberBox() && /^(\d|Backspace)$/.test(key)) {
    typeInBox(key);
    numberBox().focus();
  } else if (key === "Enter" && one("#line")?.value) {
    const line = one("#line").value;
    select("");
    return post(new URLSearchParams({ line }));
  } else if (isForTyping(key)) {
    // The board takes the focus, so that Enter ends what is typed and presses no button.
    one("div.board").focus({ preventScroll: true });
    return type([key]);
  } else if (key === "j" || key === "k") {
    followArrow(document.activeElement, key === "j" ? ARROWS.ArrowDown : ARROWS.ArrowUp);
  }
}

/** Returns the nearest button in a direction. */
function neighbour(from, [dx, dy]) {
  const start = centreOf(from);
  const buttons = all("main button:not([aria-hidden], :disabled)").filter((it) => it.offsetParent);
  const ahead = buttons.flatMap((button) => {
    const { x, y } = centreOf(button);
    const along = (x - start.x) * dx + (y - start.y) * dy;
    const across = Math.abs((x - start.x) * dy + (y - start.y) * dx);
    return along > 4 ? [{ button, cost: along + 3 * across }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.button;
}

/** Steps a dial or moves the focus, and returns whether it did either. */
function followArrow(target, [dx, dy]) {
  if (target.matches("#fields [data-digits]")) {
    tap(dx - dy > 0 ? target.nextElementSibling : target.previousElementSibling);
    return true;
  }
  if (target.matches("input, textarea")) return false;
  const next = target.matches("main button") ? neighbour(target, [dx, dy]) : dx && one("main button.tile");
  if (next) next.focus();
  return Boolean(next);
}

document.addEventListener("keydown", (event) => {
  const { target, timeStamp } = event;
  const typed = latinKey(event);
  const key = lowered(typed);
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  if (key === "Enter") {
    const isDouble = target.matches("[data-next]") && timeStamp - lastEnterAt < DOUBLE_TAP_MS;
    if (event.repeat || isDouble) return event.preventDefault();
    lastEnterAt = timeStamp;
  }
  if (key in ARROWS && !buttonWithKey(key)) {
    if (followArrow(target, ARROWS[key])) event.preventDefault();
    return;
  }
  const isShortcut = key === "Escape" || (target.matches("[data-digits]") && /^[a-z?]$/.test(key));
  const mustWait = target.id === "line" && keysWaiting > 0;
  if (target.matches("input, textarea") && !isShortcut && !mustWait) return;
  // While keys wait their turn, the focus is not yet where they will put it.
  const isForFocus = (key === " " || key === "Enter") && target.matches("button, a, summary");
  if (isForFocus && !keysWaiting && !isForWord(key)) return;

  const isCharacter = key?.length === 1 && (key !== " " || isForTyping(key) || isForWord(key));
  if (isCharacter || key === "Enter" || key === "Backspace" || buttonWithKey(key)) {
    event.preventDefault();
    keysWaiting += 1;
    enqueue(() => handleKey(typed, timeStamp)).then(() => (keysWaiting -= 1));
  }
});

document.addEventListener("paste", ({ clipboardData }) => {
  const keys = [...clipboardData.getData("text").trim().split(/[\r\n]/)[0].toLowerCase().slice(0, 100)];
  if (one("[data-pastes]") && keys.every(isForTyping)) enqueue(() => type(keys));
});

