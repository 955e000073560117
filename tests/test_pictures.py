"""The SVG, the DOT and the page. The page is driven in headless Chromium."""

import shutil
from xml.etree import ElementTree

import families
import pytest
from conftest import PUZZLES, ROOT, reason

FINGERS = ROOT / "tests/puzzles/pointing-fingers.puzzle"
NASTY = '</text></h2><script>alert(1)</script>[bold]&amp;\\N"\x1b[31m$title'
QUOTED = '"' + NASTY.replace("\\", "\\\\").replace('"', '\\"') + '"'
HOSTILE = f"people: {QUOTED}, Ben\neach has a kind: knight, knave\nKnights tell the truth. Knaves lie.\n"
HOSTILE += f"{QUOTED}: {QUOTED} and Ben are both knaves.\n"


def groups(svg, kind):
    found = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}g")
    return [list(filter(str.strip, g.itertext())) for g in found if kind in g.get("class").split()]


def test_forced_roles_and_the_decisive_cycle():
    svg = reason("draw", FINGERS).stdout
    assert sorted(groups(svg, "forced")) == [["Bex", "wolf"], ["Cal", "wolf"], ["Edda", "wolf"]]
    assert (len(groups(svg, "arrow")), sorted(groups(svg, "decisive"))) == (7, [["villager"], ["wolf"]])


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
def test_every_shared_puzzle_is_drawn(path, tmp_path):
    reason("draw", path, "-o", tmp_path / "out.dot")
    dot, svg = (tmp_path / "out.dot").read_text(), reason("draw", path).stdout
    assert dot.count(" -> ") == len(groups(svg, "arrow")) > 0


def test_a_huge_game_is_drawn_in_part(saved):
    svg = reason("draw", saved(families.werewolf_file([families.game("ring", 5000)]))).stdout
    assert "Showing 14 of 5,000 people" in svg
    assert (len(groups(svg, "forced")), len(groups(svg, "decisive"))) == (1, 15)


def test_the_name_decides_the_format(tmp_path):
    assert ".svg or .dot" in reason("draw", FINGERS, "-o", tmp_path / "out.png", status=2).stderr


def test_text_stays_text(saved, tmp_path):
    path = saved(HOSTILE)
    tree = ElementTree.fromstring(reason("draw", path).stdout)
    assert not [element for element in tree.iter() if "script" in element.tag]
    reason("draw", path, "-o", tmp_path / "out.dot")
    assert '[bold]&amp;amp;\\\\N\\"' in (tmp_path / "out.dot").read_text()
    for command in ("solve", "explain", "check", "count", "worlds", "cnf", "convert"):
        # Said twice, a statement is redundant, so `check` has to quote it.
        output = reason(command, saved(HOSTILE + HOSTILE.splitlines()[-1])).stdout
        assert ("\x1b" in output, "[bold]&amp;" in output) == (False, True), command


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, tmp_path):
    """Open an explanation's page. It must ask for nothing else, and raise no error or dialog."""
    events = []

    def open_page(*args, **options):
        reason("explain", *args, "--html", tmp_path / "page.html")
        page = browser.new_page(**options)
        page.on("request", lambda request: request.url.endswith("page.html") or events.append(request.url))
        page.on("pageerror", lambda error: events.append(error))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    assert events == []


def lit(page):
    people = sorted(page.locator(".node.lit .name").all_text_contents())
    return people, [text for text in page.locator("tr.lit td:first-child").all_text_contents() if "." in text]


def test_walking_the_steps(visit):
    page = visit(FINGERS)
    assert lit(page) == (["Cal", "Dov"], ["Cal.1", "Dov.1"])
    assert page.locator("#back").is_disabled()
    page.keyboard.press("ArrowRight")
    assert lit(page) == (["Bex", "Cal"], ["Bex.1"])
    page.click("#next")
    assert page.inner_text("li[aria-current] h2") == "Edda is a wolf."
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#place") == "Step 2 of 3"
    assert page.locator("li p:visible").count() == 1


def test_on_a_phone_in_the_dark(visit):
    page = visit(
        ROOT / "tests/puzzles/observatory.puzzle", viewport={"width": 360, "height": 700}, color_scheme="dark"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 24, 29)"


def test_the_page_shows_hostile_names_as_text(visit, saved):
    page = visit(saved(HOSTILE))
    assert page.locator("script").count() == 1
    assert NASTY.replace("\x1b", "\\x1b") in page.inner_text("li h2")


def test_conflicts_open_sentences_and_hints(visit):
    assert "cannot stand together" in visit(ROOT / "tests/puzzles/council.puzzle").inner_text("#walk")
    assert "differs" in visit(FINGERS, "Finn is a wolf").inner_text("table")
    assert visit(FINGERS, "--next").locator(".node.forced").count() == 1
