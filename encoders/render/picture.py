"""Who says what about whom, and what is forced: as SVG, or as DOT."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from reason_engine.encoders.render.column import DECISIVE, FILLS, svg
from reason_engine.encoders.render.sketch import MAX_PEOPLE, Sketch, sketch
from reason_engine.explaining.chain import Explanation, explain, has_chain
from reason_engine.model.formula import Is
from reason_engine.model.names import key
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.verdict import Possible, Verdict, solve
from reason_engine.text.english import English
from reason_engine.text.words import abridged, capital, joined, visible

_NAMED = 200  # people who share a value, in a picture that has no cards for them


def to_svg(puzzle: Puzzle) -> str:
    """Who says what about whom, and what is forced."""
    return svg(_solved(puzzle))


def to_dot(puzzle: Puzzle) -> str:
    """The same picture, for Graphviz."""
    return "".join(_dot(_solved(puzzle)))


def _solved(puzzle: Puzzle) -> Sketch:
    possible = (verdict := solve(puzzle)).possible
    explanation, whole = _key_steps(puzzle, verdict)
    drawn = sketch(puzzle, lambda name: [(0, possible[name])] if name in possible else [], explanation, True)
    arrows = [each for card in drawn.cards.values() for said in card.remarks for each in said.about.values()]
    legend = "Arrows lead from a statement to those it is about." * bool(arrows)
    legend += " Thick ones mark the decisive cycle." * any(arrows)
    outcome = [explanation.answer] if whole else _roll_call(puzzle, possible)
    drawn.notes = [*drawn.notes, *outcome, *filter(None, [legend])]
    return drawn


def _key_steps(puzzle: Puzzle, verdict: Verdict) -> tuple[Explanation, bool]:
    """As much of an explanation as a picture needs, and whether that is all of it."""
    small = len(puzzle.people) <= MAX_PEOPLE and has_chain(puzzle, verdict.possible)
    if small or verdict.status == "impossible":
        return explain(puzzle), True
    forced = (Is(name, values[0]) for name, values in verdict.possible.items() if len(values) == 1)
    return next((explain(puzzle, value) for value in forced), Explanation(verdict.status)), False


def _roll_call(puzzle: Puzzle, possible: Possible) -> Iterator[str]:
    for attribute in puzzle.attributes:
        holders: dict[tuple[str, ...], list[str]] = {}
        for person in puzzle.people:
            holders.setdefault(possible.get(key(person, attribute.name), attribute.values), []).append(person)
        for values, people in sorted(holders.items(), key=lambda pair: len(pair[0]))[:_NAMED]:
            if len(values) == len(attribute.values):
                yield f"{capital(attribute.name)} still open for {len(people):,}."
            else:
                label = English(puzzle).label(key(people[0], attribute.name), values)
                yield f"{capital(label)} ({len(people):,}): {joined(abridged(people, _NAMED))}."


def _dot(sketch: Sketch) -> Iterator[str]:
    def string(texts: Sequence[str], width: int = 30, end: str = "\\n") -> str:
        escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
        lines = (line for text in texts for line in wrap(visible(text), width, break_long_words=False))
        return '"' + "".join(line[:300].translate(escapes) + end for line in lines) + '"'

    numbers = {each: number for number, each in enumerate(sketch.cards, 1)}
    captions = [
        f"{c.title}: {each.text}" for c in sketch.cards.values() for each in c.remarks if not each.about
    ]
    yield "digraph testimony {\n"
    yield f"  label={string([*captions, *sketch.notes], 80, chr(92) + 'l')};\n"
    yield '  node [shape=box, style="rounded,dashed"];\n'
    for each, card in sketch.cards.items():
        _, text, tone = card.looks[-1]
        fill = "" if tone is None else f', style="rounded,filled", fillcolor="{FILLS[tone % len(FILLS)]}"'
        yield f"  n{numbers[each]} [label={string([card.title, text])}{fill}];\n"
    for source, card in sketch.cards.items():
        for remark in card.remarks:
            for target, decisive in remark.about.items():
                marked = f', color="{DECISIVE}", penwidth=3' * decisive
                yield f"  n{numbers[source]} -> n{numbers[target]} [label={string([remark.text])}{marked}];\n"
    yield "}\n"
