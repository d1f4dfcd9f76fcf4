// Lets a tap act only on what the player saw.

/** Taps in one place count as one, until the finger and the page have both rested for this long. */
const DOUBLE_TAP_MS = 400;

/** For this long, a control that has appeared under the last tap takes no tap at all. */
const UNDER_FINGER_MS = 700;
const SAME_PLACE_PX = 32;

/** Nobody can see a new control and tap it within this time. */
const REACTION_MS = 300;

const FINGERTIP_PX = 44;

const appearedAt = new WeakMap();
const NO_TAP = { x: NaN, y: NaN, time: -Infinity };
let lastTap = NO_TAP;
let isFinger = false;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const isKeypadKey = (target) => target.matches(".keys button");

/** Returns whether each tap on the control counts, however soon it follows the last. */
const repeats = (target) => isKeypadKey(target) || target.matches("[data-repeats]");
const identityOf = (target) => (repeats(target) ? "" : `${target.value} ${labelOf(target)}`);
const ageOf = (target, time) => time - (appearedAt.get(target) ?? -Infinity);
const numberBox = () => one("#line:not([type=hidden])");

/** Runs `change`, and records which controls it has added or moved. */
function trackTargetsDuring(change) {
  const targets = () => all("button, a, summary");
  const before = new Map(targets().map((it) => [it, { ...centreOf(it), identity: identityOf(it) }]));
  const [page, hadKeypad] = [pageOf(document), one(".keys button")];
  change();
  const isSameKeypad = hadKeypad && pageOf(document) === page;
  for (const target of targets()) {
    if (isSameKeypad && isKeypadKey(target)) continue;
    const old = before.get(target);
    const isSame = old?.identity === identityOf(target) && distance(old, centreOf(target)) < SAME_PLACE_PX;
    if (!isSame) appearedAt.set(target, performance.now());
  }
}

/** Returns whether a tap came too soon to have been meant. */
function isAccidental(target, { clientX: x, clientY: y, timeStamp: time }) {
  const isSamePlace = distance(lastTap, { x, y }) < SAME_PLACE_PX;
  const isSoon = time - Math.max(lastTap.time, shownAt) < DOUBLE_TAP_MS;
  lastTap = { x, y, time };
  if (ageOf(target, time) < (isSamePlace ? UNDER_FINGER_MS : REACTION_MS)) return true;
  return isSamePlace && isSoon && !repeats(target);
}

/** Presses the button when its turn comes, unless the board has changed by then. A keypad's key lasts for its game. */
function tap(button) {
  if (button.matches("[data-share]")) return share();
  if (button.matches(".pressed") && !repeats(button)) return;
  const stateOf = isKeypadKey(button) ? pageOf : formTokenOf;
  const [state, identity] = [stateOf(document), identityOf(button)];
  const isThere = () => button.isConnected && !button.disabled;
  const isAsSeen = () => isThere() && stateOf(document) === state && identityOf(button) === identity;
  button.classList.add("pressed");
  enqueue(() => isAsSeen() && press(button)).then(() => button.classList.remove("pressed"));
}

/** Sends the number in the box. One that was typed is meant for whatever board comes next. */
function sendNumber({ isTyped }) {
  const [box, button, token] = [one("#line"), one("#confirm"), formTokenOf()];
  const line = box.value.trim();
  if (!line) return button.matches(".pressed") || toast("Pick a number first.");
  for (const it of all("#confirm, .selected")) it.classList.add("pressed");
  box.value = "";
  enqueue(() => one("#line") && (isTyped || formTokenOf() === token) && post(new URLSearchParams({ line })));
}

function select(line) {
  one("#line").value = line;
  markSelection();
}

/** Marks the tile that the box names, and says on the button what it would do. */
function markSelection() {
  const button = one("#confirm");
  if (!button) return;
  const action = JSON.stringify({ Line: one("#line").value.trim() });
  for (const tile of all(".squares button")) tile.classList.toggle("selected", tile.value === action);
  button.textContent = one(".selected")?.title || button.dataset.label;
}

function typeInBox(key) {
  const { value, maxLength } = one("#line");
  select(key === "Backspace" ? value.slice(0, -1) : (value + key).slice(0, maxLength));
}

function numberAt(line, { target, clientX }) {
  const [low, count] = line.dataset.span.split(" ").map(Number);
  const { left, width } = line.getBoundingClientRect();
  const offset = Math.min(Math.max(Math.floor(((clientX - left) / width) * count), 0), count - 1);
  return target.dataset.number ?? low + offset;
}

// What a key or Back brings up does not appear under the finger.
for (const name of ["keydown", "popstate"]) addEventListener(name, () => (lastTap = NO_TAP));

// With a listener, Safari on a phone shows `:active`.
document.addEventListener("touchstart", () => {}, { passive: true });
document.addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType !== "mouse"));

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, a, summary, [data-span]");
  if (!target) return;
  if (target.dataset.types) return typeInBox(target.dataset.types);
  // A key that presses a button makes a click with no count.
  const isPointed = event.detail > 0;
  const isSmall = () => Math.min(target.offsetWidth, target.offsetHeight) < FINGERTIP_PX;
  const hasConfirm = target.matches(".squares button") && one("#confirm");
  const onlySelects = isPointed && hasConfirm && (isFinger || isSmall());
  const isPost = target.form?.method === "post" && target.type === "submit";
  if (isPost) event.preventDefault();
  if (isPointed && !onlySelects && isAccidental(target, event)) return event.preventDefault();

  if (onlySelects) {
    if (ageOf(target, event.timeStamp) >= REACTION_MS) select(JSON.parse(target.value).Line);
  } else if (target.dataset.span) {
    select(numberAt(target, event));
    if (!isFinger) sendNumber({ isTyped: false });
  } else if (target.id === "confirm") {
    sendNumber({ isTyped: !isPointed });
  } else if (isPost && target.form.reportValidity()) {
    // What is typed after Enter is for the next page, and not for this form's field.
    if (target.matches(".unseen")) one("div.board")?.focus({ preventScroll: true });
    tap(target);
  }
});

