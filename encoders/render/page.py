"""An explanation as a page to walk through in stages: the puzzle, each step, and the answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from reason_engine.encoders.render.column import LONGEST, svg, when
from reason_engine.encoders.render.explanations import mending
from reason_engine.encoders.render.markup import escaped, filled, paragraphs
from reason_engine.encoders.render.setting import facts_of, setting, sought_in, stopped, words_of
from reason_engine.encoders.render.sketch import MAX_PEOPLE, History, Sketch, sketch
from reason_engine.encoders.render.tables import shown, side_by_side
from reason_engine.explaining.chain import MAX_ITEMS, Explanation
from reason_engine.explaining.wording import together
from reason_engine.model.names import Quality, Turn, key
from reason_engine.model.puzzle import TRUTH_VALUES, Fact, Puzzle, Statement
from reason_engine.queries.verdict import Possible, solve
from reason_engine.text.phrasing import Phrasing, to_you
from reason_engine.text.words import abridged, joined

_RECALLED = 4  # earlier values; more are only shaded


@dataclass(frozen=True)
class _Stage:
    """`label` is short, for a link. `uses` are clues and known names, and `finds` what becomes known."""

    label: str
    title: str
    markup: str
    uses: Sequence[str] = ()
    finds: Possible = field(default_factory=dict)


class _Marks:
    """Numbers the things that light up, so that no text of the user's goes into an attribute or a script."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def __call__(self, things: Sequence[str]) -> str:
        numbers = [self._numbers.setdefault(thing, len(self._numbers)) for thing in things]
        return f' data-shows="{" ".join(map(str, numbers))}"' if numbers else ""

    def among(self, things: Iterable[str]) -> str:
        return " ".join(str(self._numbers[thing]) for thing in things if thing in self._numbers)


def to_html(
    puzzle: Puzzle,
    explanation: Explanation,
    *,
    title: str = "Puzzle",
    sentence: str | None = None,
    hint: bool = False,
) -> str:
    """One page that needs nothing else. `sentence` and `hint` say what `explain` was asked for."""
    asked = [f"Is it true? {stopped(sentence.strip())}"] if sentence else [q.text for q in puzzle.questions]
    opening = _Stage("Puzzle", "The question", paragraphs("\n".join(asked) or "What must be true?"))
    stages, marks = [opening, *_stages(puzzle, explanation)], _Marks()
    history = _history(puzzle, stages, explanation, {} if hint else solve(puzzle).possible)
    drawn = sketch(puzzle, history, explanation)
    return filled(
        "page.html",
        title=escaped(title),
        setting=escaped(" ".join(setting(puzzle))),
        picture=svg(drawn, marks) if puzzle.statements else "",
        clues="\n".join(_clues(puzzle, drawn, {name for each in stages for name in each.uses}, marks)),
        lasting=when(0, len(stages) - 1 if explanation.status == "impossible" else None),
        known="\n".join(_known(puzzle, history, {name for each in stages for name in each.finds}, marks)),
        links="".join(f'<a href="#{_anchor(each)}">{each.label}</a>' for each in stages),
        stages="\n".join(_item(each, marks) for each in stages),
    )


def _stages(puzzle: Puzzle, explanation: Explanation) -> Iterator[_Stage]:
    if explanation.hints:
        (step,), (where, what, why) = explanation.steps, map(paragraphs, explanation.hints)
        yield _Stage("Where", "Where to look", where, [*step.uses, *step.given])
        yield _Stage("What", "What follows", what, [*step.uses, *step.given], step.concludes)
        yield _Stage("Why", "Why", why, [*step.uses, *step.given], step.concludes)
        return
    english = Phrasing(puzzle)
    for number, step in enumerate(explanation.steps, 1):
        recalled = to_you(together(english.values(step.given))) * (len(step.given) <= _RECALLED)
        markup = f'<p class="given">We know that {escaped(recalled)}.</p>' * bool(recalled)
        title, uses = f"{number}. {step.claim}", [*step.uses, *step.given]
        yield _Stage(str(number), title, markup + paragraphs(step.text), uses, step.concludes)
    if explanation.story:
        yield _Stage("1", "1. The clues clash.", paragraphs(explanation.story), explanation.conflict)
    markup = paragraphs(f"{explanation.answer}\n{mending(puzzle, explanation)}")
    if explanation.examples:
        rows = side_by_side(puzzle, ["it is true", "it is false"], explanation.examples)
        cells = ("".join(f'<td class="{c.tone}">{escaped(c.text)}</td>' for c in row) for row in rows)
        markup += f"<table>{''.join(f'<tr>{each}</tr>' for each in cells)}</table>"
    yield _Stage("Answer", "The answer", markup, explanation.conflict)


def _history(puzzle: Puzzle, stages: Sequence[_Stage], explanation: Explanation, end: Possible) -> History:
    """What a step is given without an earlier one having found it was assumed, so is known from the start."""
    found: dict[str, list[tuple[int, tuple[str, ...]]]] = defaultdict(list)
    for name, values in explanation.steps[0].given.items() if explanation.steps else ():
        found[name].append((0, values))
    for number, stage in enumerate(stages):
        for name, values in stage.finds.items():
            found[name].append((number, values))
    return lambda name: found.get(name, []) + ([(len(stages) - 1, end[name])] if name in end else [])


def _anchor(stage: _Stage) -> str:
    return "step-" * stage.label.isdigit() + stage.label.lower()


def _item(stage: _Stage, marks: _Marks) -> str:
    lights = f'data-uses="{marks.among(stage.uses)}" data-finds="{marks.among(stage.finds)}"'
    title = f'<h2><a href="#{_anchor(stage)}">{escaped(stage.title)}</a></h2>'
    return f'<li id="{_anchor(stage)}" {lights}>{title}<div>{stage.markup}</div></li>'


def _clues(puzzle: Puzzle, drawn: Sketch, used: set[str], marks: _Marks) -> Iterator[str]:
    """Those that the picture lacks. Of a great many, only some that are used."""
    pictured = {r.name for card in drawn.cards.values() for r in card.remarks if len(r.text) <= LONGEST}
    clues: dict[str, Fact | Statement] = dict(facts_of(puzzle))
    clues |= {name: each for name, each in puzzle.testimony.items() if name not in pictured}
    listed = list(clues) if len(clues) <= MAX_ITEMS else [name for name in clues if name in used][:MAX_ITEMS]
    for name in listed:
        clue = clues[name]
        lead = (
            f"<b>{escaped(clue.speaker)}:</b> " if isinstance(clue, Statement) else "Assumed: " * clue.assumed
        )
        yield f"<li{marks([name])}>{lead}{escaped(words_of(puzzle, clue))}</li>"
    if len(listed) < len(clues):
        yield f"<li>And {len(clues) - len(listed):,} more.</li>"


def _known(puzzle: Puzzle, history: History, found: set[str], marks: _Marks) -> Iterator[str]:
    """A row for each person and unknown. In a crowd, those who fare alike share one, hidden until they do."""
    english = Phrasing(puzzle)
    sought, crowd = sought_in(puzzle), len(puzzle.people) > MAX_PEOPLE
    topics = [
        a.name
        for a in puzzle.attributes
        if any(key(who, a.name) in sought or key(who, a.name) in found for who in puzzle.people)
    ]
    groups: dict[object, list[str]] = defaultdict(list)
    for who in puzzle.people if topics else ():
        groups[tuple(tuple(history(key(who, topic))) for topic in topics) if crowd else who].append(who)
    for owners in groups.values():
        names = [key(owners[0], topic) for topic in topics]
        changes = [(name, *each) for name in names for each in history(name)]
        settled = any(len(values) < len(puzzle.domains[name]) for name, _, values in changes)
        if changes or not crowd:
            cells = [_cell(english, history, [key(who, t) for who in owners], t, marks) for t in topics]
            first = min(stage for _, stage, _ in changes) if crowd else 0
            yield _row(joined(owners if settled else abridged(owners)), cells, first)
    for name, meant in puzzle.names.items():
        if name in sought and not isinstance(meant, Quality):
            title = english.statement(meant) if isinstance(meant, Turn) else name
            yield _row(title, [_cell(english, history, [name], "", marks)], 0)


def _row(title: str, cells: Sequence[str], first: int) -> str:
    return f'<tr{when(first)}><th scope="row">{escaped(title)}</th><td>{" ".join(cells)}</td></tr>'


def _cell(english: Phrasing, history: History, names: Sequence[str], topic: str, marks: _Marks) -> str:
    """For names that have one history."""
    puzzle = english.puzzle
    name, domain = names[0], puzzle.domains[names[0]]
    looks = {0: "?"}
    for stage, values in history(name):
        looks[stage] = "open" if len(values) == len(domain) > 1 else english.label(name, values)
        if domain == TRUTH_VALUES and len(values) == 1:
            looks[stage] = shown(puzzle, name, values[0])
    ends = [*list(looks)[1:], None]
    spans = (f"<b{when(s, end)}>{escaped(looks[s])}</b>" for s, end in zip(looks, ends, strict=True))
    lead = f"{escaped(topic)}: " if topic and (len(puzzle.attributes) > 1 or domain == TRUTH_VALUES) else ""
    return f"<span{marks(names[:MAX_ITEMS])}>{lead}{''.join(spans)}</span>"
