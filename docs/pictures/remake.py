#!/usr/bin/env python3
"""Remakes the README's pictures from the program. It needs cargo, tmux and chromium."""

import html
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINARY = HERE.parents[1] / "target/debug/numgames"
COLUMNS, ROWS = 80, 24


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def play(folder: str, args: list[str], keys: list[str]) -> str:
    """Plays on the full screen and leaves. Gives the last screen, with its escape codes."""
    tmux = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/tmux-{args[0]}"]
    run(*tmux, "new", "-d", "-x", str(COLUMNS), "-y", str(ROWS), BINARY, *args)
    for key in keys:
        time.sleep(0.5)
        run(*tmux, "send-keys", key)
    time.sleep(0.5)
    screen = run(*tmux, "capture-pane", "-p", "-e", "-N")
    run(*tmux, "send-keys", "q")
    time.sleep(0.5)
    return screen


def colour(index: int) -> str:
    """One of a terminal's 240 fixed colours."""
    if index >= 232:
        return "rgb({0},{0},{0})".format(8 + 10 * (index - 232))
    levels = [(index - 16) // place % 6 for place in (36, 6, 1)]
    return "rgb({},{},{})".format(*(level and 55 + 40 * level for level in levels))


def as_html(screen: str) -> str:
    spans, style = [], {}
    for codes, text in re.findall(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)", screen):
        for code in re.findall(r"[34]8;5;\d+|\d+", codes):
            if code == "0":
                style = {}
            elif code == "1":
                style["font-weight"] = "bold"
            elif code[0] in "34" and len(code) > 1:
                name = "color" if code[0] == "3" else "background"
                style[name] = colour(int(code[5:])) if ";" in code else "unset"
        css = ";".join(f"{name}:{value}" for name, value in style.items())
        spans.append(f'<span style="{css}">{html.escape(text)}</span>')
    look = "margin:16px;font:20px/23px 'DejaVu Sans Mono',monospace"
    return f'<meta charset="utf-8"><body style="margin:0;background:#16181d;color:#ddd"><pre style="{look}">{"".join(spans)}</pre>'


def photograph(folder: str, url: str, name: str, height: int) -> None:
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    run("chromium", "--headless", "--hide-scrollbars", "--disable-background-networking", *as_root,
        f"--user-data-dir={folder}/chromium", f"--window-size=996,{height}",
        "--force-prefers-reduced-motion", f"--screenshot={HERE / name}", url)


def main() -> None:
    subprocess.run(["cargo", "build", "--locked"], cwd=HERE, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(NUMGAMES_DATA_DIR=folder, NUMGAMES_PLAYER="ada", LANG="C.UTF-8")
        os.environ.pop("NO_COLOR", None)
        page = Path(folder, "screen.html")
        screen = play(folder, ["guess", "--seed", "42"], ["50", "Enter", "20", "Enter"])
        page.write_text(as_html(screen), encoding="utf-8")
        photograph(folder, page.as_uri(), "terminal.png", 584)

        # The browser goes on with the game that the terminal saved last.
        play(folder, ["calc", "--level", "21"], ["a"])
        with subprocess.Popen([BINARY, "web", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                photograph(folder, server.stdout.readline().strip() + "play", "browser.png", 720)
            finally:
                server.terminate()


main()
