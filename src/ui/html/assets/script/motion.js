// Motion that explains a move. The page has changed before it starts, so nothing waits for it.

const MOVE_MS = 240;

const centreOf = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
};
const labelOf = (tile) => one(".label", tile)?.textContent;

/** Returns a transform that shows `element` at the place of `other`. */
function shifted(element, other, lift = 0) {
  const [from, to] = [centreOf(element), centreOf(other)];
  return `translate(${to.x - from.x}px, ${to.y - from.y - lift}px)`;
}

function animate(element, keyframes, options) {
  return element.animate(keyframes, { duration: MOVE_MS, easing: "ease-out", fill: "backwards", ...options });
}

/** Returns where the pieces stand, so that `movePieces` can later move them from there. */
function recordPieces() {
  const runners = all(".track .runner").map((it) => [it.dataset.runner, labelOf(it.parentNode)]);
  return {
    runners: new Map(runners),
    digits: all(".digits span").map((it) => it.textContent).reverse(),
    cards: all(".cards .tile").map(labelOf),
    latestCard: all(".cards .tile").findIndex((it) => it.matches(".current")),
  };
}

function movePieces(before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  runAlongTrack(before.runners);
  rollDigits(before.digits);
  slideCards(before.cards, before.latestCard);
  for (const refusal of all(".messages .refusal")) {
    animate(refusal, { transform: [0, -6, 5, -3, 0].map((x) => `translateX(${x}px)`) });
  }
}

/** One after the other, each runner hops over the numbers that it took. */
function runAlongTrack(before) {
  const tiles = all(".track .tile");
  let delay = 0;
  for (const runner of all(".track .runner")) {
    const [side, tile] = [runner.dataset.runner, runner.parentNode];
    const [from, to] = [tiles.findIndex((it) => labelOf(it) === before.get(side)), tiles.indexOf(tile)];
    if (from === to) continue;
    const start = tiles[from] ?? one(`.legend [data-runner=${side}]`);
    const taken = tiles.slice(from + 1, to).filter((it) => it.classList.contains(side));
    const hops = [...taken, tile].flatMap((it) => [shifted(tile, it, 14), shifted(tile, it)]);
    const duration = MOVE_MS + 60 * Math.min(taken.length, 3);
    animate(runner, { transform: [shifted(tile, start), ...hops] }, { duration, delay, easing: "linear" });
    delay += duration;
  }
}

function rollDigits(before) {
  all(".digits span").reverse().forEach((digit, place) => {
    if (digit.textContent === before[place]) return;
    animate(digit, { transform: ["translateY(-60%)", "none"], opacity: [0, 1] }, { delay: 30 * place });
  });
}

/** A card that was used slides into the result, and an undo slides it out again. */
function slideCards(before, latestBefore) {
  const cards = all(".cards .tile");
  const latest = one(".cards .current");
  cards.forEach((card, place) => {
    if (before[place] === "" && labelOf(card) !== "" && cards[latestBefore]) {
      animate(card, { transform: [shifted(card, cards[latestBefore]), "none"] });
    } else if (before[place] && labelOf(card) === "" && latest) {
      const ghost = Object.assign(document.createElement("div"), { className: "ghost", textContent: before[place] });
      const { left, top, width, height } = card.getBoundingClientRect();
      ghost.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
      one("#page").append(ghost);
      const slide = { transform: ["none", shifted(card, latest)], opacity: [1, 1, 0] };
      animate(ghost, slide).onfinish = () => ghost.remove();
      animate(latest, { transform: ["none", "scale(1.12)", "none"] }, { delay: MOVE_MS * 0.7 });
    }
  });
}

