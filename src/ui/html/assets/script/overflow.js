// Marks the boxes that have more to scroll to, since a phone shows no scroll bars.

function markOverflow() {
  for (const box of all(".notes, .trick, .scrolls, .explorer .side, .explorer .side > .text")) {
    // Sizes are rounded, so the last pixels do not count.
    if (box.scrollHeight - box.clientHeight - box.scrollTop > 4) box.dataset.more = "below";
    else if (box.scrollWidth - box.clientWidth - box.scrollLeft > 4) box.dataset.more = "right";
    else box.removeAttribute("data-more");
  }
}

for (const name of ["resize", "scroll", "toggle"]) addEventListener(name, markOverflow, { capture: true });
