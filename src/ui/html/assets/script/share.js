// Shares text through the device's share sheet, through the clipboard, or as a file.

/** Copies the text. Returns false if the device offers no clipboard, as on plain HTTP. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
    return true;
  } catch {
    return false;
  }
}

/** Opens the share sheet, or copies the text if there is none. Returns false if neither works. */
async function shareOrCopy(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error.name === "AbortError" || copy(text);
  }
}

async function share(way = shareOrCopy) {
  const box = one("#share");
  // A link to a file on this device would be of no use to others.
  const link = one("#link") && location.protocol.startsWith("http") ? `\n${one("#link").href}` : "";
  if (await way(box.textContent + link)) return;
  box.hidden = false;
  getSelection().selectAllChildren(box);
  toast(document.execCommand("copy") ? "Copied." : "The text is selected, for you to copy.");
}

function saveFile(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

document.addEventListener("click", ({ target, defaultPrevented }) => {
  const button = !defaultPrevented && target.closest("button[type=button]");
  if (!button) return;
  if (button.matches("[data-copy]")) share(copy);
  if (button.matches("[data-share]")) share();
  if (button.matches("[data-print]")) print();
  if (button.dataset.save) saveFile(button.dataset.save, `${one("#share").textContent}\n`);
});

