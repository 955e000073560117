"""The SVG, the DOT, the page and the sheet. How they look is measured in headless Chromium."""

import json
import re
import shutil
from xml.etree import ElementTree

import families
import pytest
from conftest import PUZZLES, ROOT, reason, reason_json

from reason_engine import solve
from reason_engine.encoders import load

FINGERS = ROOT / "tests/puzzles/pointing-fingers.puzzle"
NASTY = '</text></h2><script>alert(1)</script>[bold]&amp;\\N"\x1b[31m$title'
QUOTED = '"' + NASTY.replace("\\", "\\\\").replace('"', '\\"') + '"'
HOSTILE = f"people: {QUOTED}, Ben\neach has a kind: knight, knave\nKnights tell the truth. Knaves lie.\n"
HOSTILE += f"{QUOTED}: {QUOTED} and Ben are both knaves.\n"


LONG = (
    "Wilhelmina Maximiliana von Hohenzollern-Sigmaringen",
    "W" * 40,
    "山田太郎左衛門之介景虎の曾孫である次郎",
)
WORDY = "people: " + ", ".join(f'"{name}"' for name in LONG) + "\n"
WORDY += "each has a kind: knight, knave\nKnights tell the truth. Knaves lie.\n"
WORDY += '"{0}": "{1}" and "{0}" are both knaves.\n"{1}": "{2}" is a knight.\n'.format(*LONG)
PATHS = {path.stem: path for path in PUZZLES}
MEASURE = (ROOT / "tests/measure.js").read_text()
PHONE, PROJECTOR = {"width": 360, "height": 700}, {"width": 1920, "height": 1080}


def words_in(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text"))


def groups(svg, kind):
    found = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}g")
    return [list(filter(str.strip, g.itertext())) for g in found if kind in g.get("class", "").split()]


def test_forced_roles_and_the_decisive_cycle():
    svg = reason("draw", FINGERS).stdout
    assert sorted(groups(svg, "forced")) == [["Bex", "wolf"], ["Cal", "wolf"], ["Edda", "wolf"]]
    assert (len(groups(svg, "arrow")), len(groups(svg, "decisive"))) == (7, 2)
    assert groups(svg, "remark")[-2:] == [["Dov is a villager."], ["Cal is a wolf.", "true"]]
    assert "Bex, Cal and Edda are wolves; still open" in words_in(svg)


def test_with_no_world_nothing_is_called_open():
    words = words_in(reason("draw", PATHS["council"]).stdout)
    assert ("There is no world" in words, "open" in words) == (True, False)


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_every_shared_puzzle_is_drawn(path, tmp_path):
    reason("draw", path, "-o", tmp_path / "out.dot")
    dot, svg = (tmp_path / "out.dot").read_text(), reason("draw", path).stdout
    assert dot.count(" -> ") == len(groups(svg, "arrow"))
    assert len(groups(svg, "remark")) == (14 if "big" in path.stem else len(load(path).statements))


def test_a_huge_game_is_drawn_in_part(saved):
    svg = reason("draw", saved(families.werewolf_file([families.game("ring", 5000)]))).stdout
    assert "Showing 14 of 5,000 people" in words_in(svg)
    assert re.search(r"Wolf \(1\): \d+\. Role still open for 4,999", words_in(svg))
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
    """Open what a command writes. It must ask for nothing else, and raise no error or dialog."""
    events, pages = [], []

    def open_page(*args, command="explain", anchor="", **options):
        path = tmp_path / f"{len(pages)}.{'svg' if command == 'draw' else 'html'}"
        reason(command, *args, "--html" if command == "explain" else "-o", path)
        pages.append(page := browser.new_page(**options))
        page.on(
            "request", lambda request: request.url.startswith(path.as_uri()) or events.append(request.url)
        )
        page.on("pageerror", lambda error: events.append(error))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri() + anchor)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


def seen(page, selector):
    return page.locator(f"{selector}:visible").all_text_contents()


def known(page):
    return dict(zip(seen(page, "#known th"), seen(page, "#known b"), strict=True))


def test_a_value_is_hidden_until_its_step(visit):
    page, found = visit(FINGERS), {}
    assert page.inner_text("#setting p").endswith("or a wolf. Villagers tell the truth. Wolves may lie.")
    assert page.locator("#back").is_disabled()
    for step in [
        {"concludes": {}, "uses": [], "claim": "The question"},
        *reason_json("explain", FINGERS)[0]["steps"],
    ]:
        found |= {name.removesuffix(".role"): value for name, (value,) in step["concludes"].items()}
        assert {name: value for name, value in known(page).items() if value != "?"} == found
        assert (sorted(seen(page, ".forced .name")), seen(page, ".truth")) == (sorted(found), [])
        assert seen(page, "#walk h2")[-1].endswith(step["claim"])
        said = [load(FINGERS).testimony[name].text + "." for name in step["uses"]]
        assert seen(page, ".remark.lit > text") == said
        page.keyboard.press("ArrowRight")
    assert "still open: the roles of Dov, Finn, Gwen and Hugo" in page.inner_text("[aria-current] div")
    assert (known(page)["Dov"], page.locator("#next").is_disabled()) == ("open", True)


def test_each_step_has_a_link(visit):
    page = visit(FINGERS, anchor="#step-2")
    assert page.inner_text("#place") == "Step 2 of 3"
    page.click("#next")
    assert page.url.endswith("#step-3")
    page.click("#links >> text=1")
    page.wait_for_selector("#step-1[aria-current]")
    assert known(page)["Bex"] == "?"


@pytest.mark.parametrize(
    ("source", "viewport", "scheme", "smallest"),
    [
        ("observatory", PHONE, "dark", 14),
        ("station-house", PROJECTOR, "light", 24),
        (WORDY, PHONE, "light", 14),
        (families.knights(10, 1), PROJECTOR, "dark", 24),
    ],
    ids=["phone", "projector", "long names", "crowded"],
)
@pytest.mark.slow
def test_every_stage_can_be_read(visit, saved, source, viewport, scheme, smallest):
    page = visit(PATHS.get(source) or saved(source), viewport=viewport, color_scheme=scheme)
    last = page.locator("#links a").count() - 1
    for stage in (0, 1, last - 1, last):
        page.evaluate(f"show({stage})")
        look = page.evaluate(MEASURE)
        assert (look["size"] >= smallest, look["contrast"] >= 4.5, look["faults"]) == (True, True, []), look
        title = page.locator("li[aria-current] h2")
        assert title.evaluate(
            "e => { const r = e.getBoundingClientRect(); "
            "return e.contains(document.elementFromPoint(r.x + 5, r.y + 5)) }"
        )


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_pictures_can_be_read(visit, saved, scheme):
    for path in (PATHS["two-seers"], PATHS["big-village"], saved(WORDY)):
        look = visit(path, command="draw", color_scheme=scheme).evaluate(MEASURE)
        assert (look["size"] >= 16, look["contrast"] >= 4.5, look["faults"]) == (True, True, []), look


def test_the_measure_sees_faults(visit):
    page = visit(FINGERS)
    page.add_style_tag(
        content=".name { font-size: 99px } th { font-size: 6px; color: #ddd } path { translate: 30px }"
    )
    look = page.evaluate(MEASURE)
    assert (look["size"], look["contrast"] < 2) == (6, True)
    assert {fault.split(":")[0] for fault in look["faults"]} == {"overflow", "overlap", "crossing"}


def test_the_page_shows_hostile_names_as_text(visit, saved):
    page = visit(saved(HOSTILE), anchor="#step-1")
    assert page.locator("script").count() == 2
    assert NASTY.replace("\x1b", "\\x1b") in page.inner_text("#step-1 h2")


@pytest.mark.slow
def test_conflicts_open_sentences_and_hints(visit):
    assert "no world" not in visit(PATHS["council"]).inner_text("body")
    words = visit(PATHS["council"], anchor="#answer").inner_text("body")
    assert ("cannot stand together" in words, "open" in words) == (True, False)
    assert "differs" in visit(FINGERS, "Finn is a wolf", anchor="#answer").inner_text("#answer")
    assert seen(visit(FINGERS, "--next", anchor="#where"), ".forced") == []
    assert "still open" not in (page := visit(FINGERS, "--next", anchor="#why")).content()
    assert seen(page, ".forced .name") == ["Cal"]


@pytest.mark.slow
def test_a_crowd_leaves_nobody_out_who_is_settled(visit, saved):
    path = saved(families.werewolf_file([families.game("chain", 400)]))
    wolves = {name.removesuffix(".role") for name in solve(load(path)).forced if "role" in name}
    rows = known(visit(path, anchor="#answer"))
    assert len(wolves) > 30
    assert {
        who for title, value in rows.items() if value == "wolf" for who in re.findall(r"\d+", title)
    } == wolves


def test_a_sheet_has_the_easiest_first_and_the_key_apart(visit, tmp_path):
    reason("generate", "--people", 4, "--count", 2, "-o", rows := tmp_path / "rows")
    page = visit(PATHS["observatory"], rows, PATHS["two-breaths"], "--title", "<Friday>", command="sheet")
    puzzles, answers = page.locator(".puzzle").all_inner_texts(), page.locator(".answer").all_inner_texts()
    assert (page.inner_text("h1"), len(puzzles), len(answers)) == ("<Friday>", 4, 4)
    assert ("Sefa: “I am a knave.”" in puzzles[0], "There is no world" in answers[0]) == (True, True)
    assert ("The rope was in the cellar." in puzzles[3], "Rook is the murderer" in answers[3]) == (True, True)
    assert seen(page, ".puzzle:last-child tbody td") == [""] * 3 * (3 + 3 + 2)
    for row in map(json.loads, rows.read_text().splitlines()):
        assert all(
            line.partition(": ")[2] in " ".join(puzzles)
            for line in row["puzzle"].split("\n\n")[-1].splitlines()
        )
    assert page.evaluate("getComputedStyle(document.querySelector('#key')).breakBefore") == "page"


@pytest.mark.parametrize("paper", [("A4", 176), ("Letter", 182)])
@pytest.mark.slow
def test_a_sheet_fits_the_paper(visit, saved, paper):
    page = visit(
        PATHS["station-house"],
        saved(WORDY),
        command="sheet",
        viewport={"width": int(paper[1] * 96 / 25.4), "height": 900},
    )
    page.emulate_media(media="print")
    assert page.evaluate(MEASURE)["faults"] == []
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper[0]))) in (2, 3, 4)


def test_a_sheet_says_who_is_bound_by_no_rule():
    assert "Any other statement may be true or false." in reason("sheet", PATHS["three-quests"]).stdout


def test_a_sheet_refuses_what_it_cannot_use(saved, tmp_path):
    assert ":2" in reason("sheet", saved('\n{"question": "?"}\n'), status=2).stderr
    assert "cannot be read" in reason("sheet", saved('{"puzzle": "people: A\\nA: what"}'), status=2).stderr
    assert "overwrite" in reason("sheet", path := saved(WORDY), "-o", path, status=2).stderr
    assert "print it to PDF" in reason("sheet", FINGERS, "-o", tmp_path / "out.pdf", status=2).stderr
    assert "<script>" not in reason("sheet", saved(HOSTILE)).stdout
