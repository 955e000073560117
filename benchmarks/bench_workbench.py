"""The workbench in headless Chromium, beside the command on the same puzzle. Run `make web` first."""

import base64
import json
import shutil
import statistics
import threading
import zlib
from collections import defaultdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import families
from harness import HERE, REASON, race, row, saved, table

SITE = HERE.parent / "web" / "dist"
VISITS, EDITS = 3, 20
VILLAGE = (HERE.parent / "examples" / "werewolf.puzzle").read_text()
PLAYERS = "Ann Ben Cy Di Ed Flo Gus Hal Ivy".split()
TEXTS = {
    "ten knights": [families.knights(10, seed) for seed in range(1, EDITS + 1)],
    "the werewolf rulebook": [f"{VILLAGE}Ann: {name} is not a madman.\n" for name in PLAYERS[:3]],
}

# Notes, by the page's own clock, the last edit and the frames that first have an editor and an answer.
WATCH = """
window.seen = {};
addEventListener("beforeinput", () => (window.seen = { edit: performance.now() }), true);
new MutationObserver(() => {
  const note = (name) => requestAnimationFrame(() => {
    seen[name] ??= performance.now();
    if (seen.answer) window.told?.(seen);
  });
  if (document.querySelector("[role=textbox]")) note("screen");
  if (!document.querySelector("[role=status] .verdict")) seen.blank = true;
  else if (seen.blank) note("answer");
}).observe(document, { childList: true, subtree: true });
"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def visit(chromium, address):
    """In a new browser: each wait's name, and its seconds by the clock and by the processor."""
    browser = chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page()
    page.add_init_script(WATCH)

    system = browser.new_browser_cdp_session()

    def used():
        return sum(each["cpuTime"] for each in system.send("SystemInfo.getProcessInfo")["processInfo"])

    def answered():
        seen = page.evaluate(
            "new Promise((resolve) => ((window.told = resolve), seen.answer && resolve(seen)))"
        )
        spent = used() - before
        page.locator(".answer .badge:is(.unique, .open)").wait_for()
        return seen, spent

    before = used()
    page.goto(address)
    first, spent = answered()
    yield "first screen", first["screen"] / 1000, None
    yield "first answer", first["answer"] / 1000, spent
    for name, texts in TEXTS.items():
        for number, text in enumerate(texts, 1):
            page.wait_for_timeout(100 * (number % 5))  # so that some edits meet the counting for the last
            page.get_by_role("textbox", name="Puzzle").press("ControlOrMeta+a")
            before = used()
            page.keyboard.insert_text(text)
            seen, spent = answered()
            yield f"an edit: {name}", (seen["answer"] - seen["edit"]) / 1000, spent
    browser.close()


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
        taken = defaultdict(list)
        for _ in range(VISITS):
            for name, *seconds in visit(driver.chromium, address):
                taken[name].append(seconds)
        host.shutdown()
    files = saved("ten.puzzle", text), saved("village.puzzle", VILLAGE)
    ten, village = race(*([REASON, "solve", file] for file in files), rounds=9)
    table("The workbench", "until", "median", "worst", "processor", "reason solve", "ratio")
    for name, times in taken.items():
        command = village if "rulebook" in name else ten
        clock, spent = zip(*times, strict=True)
        work = (
            [median := statistics.median(spent), command, median / command.seconds]
            if all(spent)
            else [""] * 3
        )
        row(name, statistics.median(clock), max(clock), *work)


SECTIONS = [workbench]
