"""The workbench in headless Chromium, beside the command on the same puzzle. Run `make web` first."""

import base64
import json
import shutil
import statistics
import threading
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import families
from harness import HERE, REASON, race, row, saved, table

SITE = HERE.parent / "web" / "dist"
VISITS, EDITS = 5, 20

# Notes, by the page's own clock, the last edit and the frames that first have an editor and an answer.
WATCH = """
window.seen = {};
addEventListener("beforeinput", () => (window.seen = { edit: performance.now() }), true);
new MutationObserver(() => {
  const note = (name) => requestAnimationFrame(() => (seen[name] ??= performance.now()));
  if (document.querySelector("[role=textbox]")) note("screen");
  if (!document.querySelector("[role=status] .verdict")) seen.blank = true;
  else if (seen.blank) note("answer");
}).observe(document, { childList: true, subtree: true });
"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def visit(chromium, address):
    """Seconds to the first screen and answer in a new browser, then to the answer after each edit."""
    browser = chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page()
    page.add_init_script(WATCH)

    def answered():
        while "answer" not in (seen := page.evaluate("seen")):
            page.wait_for_timeout(50)
        page.locator(".answer .badge:is(.unique, .open)").wait_for()
        return seen

    page.goto(address)
    first, edits = answered(), []
    for seed in range(1, EDITS + 1):
        page.wait_for_timeout(100 * (seed % 5))  # so that some edits meet the counting for the last
        page.get_by_role("textbox", name="Puzzle").press("ControlOrMeta+a")
        page.keyboard.insert_text(families.knights(10, seed))
        seen = answered()
        edits.append((seen["answer"] - seen["edit"]) / 1000)
    browser.close()
    return first["screen"] / 1000, first["answer"] / 1000, edits


def workbench():
    if not SITE.exists():
        return print("\nThe workbench is not built: run `make web` to measure it.")
    from playwright.sync_api import sync_playwright

    text = families.knights(10)
    data = base64.urlsafe_b64encode(
        zlib.compress(json.dumps({"title": "Ten", "text": text}).encode())
    ).decode()
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=SITE)) as host,
        sync_playwright() as driver,
    ):
        threading.Thread(target=host.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}/#v1.write.{data.rstrip('=')}"
        screens, answers, edits = zip(*(visit(driver.chromium, address) for _ in range(VISITS)), strict=True)
        host.shutdown()
    (command,) = race([REASON, "solve", saved("ten.puzzle", text)], rounds=9)
    table("The workbench, on ten knights and knaves", "until", "median", "worst", "reason solve", "ratio")
    all_edits = [each for some in edits for each in some]
    for name, times in {
        "first screen": screens,
        "first answer": answers,
        "answer after an edit": all_edits,
    }.items():
        row(name, median := statistics.median(times), max(times), command, median / command.seconds)


SECTIONS = [workbench]
