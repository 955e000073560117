"""A worksheet to print: the puzzles, each with a grid to fill in, and then the answer key."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from reason_engine.encoders.render.explanations import mending
from reason_engine.encoders.render.markup import escaped, filled, paragraphs
from reason_engine.encoders.render.setting import facts_of, setting, sought_in, words_of
from reason_engine.errors import InputError, LimitError
from reason_engine.explaining.chain import Explanation, explain
from reason_engine.model.names import Turn, key
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Unknown
from reason_engine.text.english import English

MAX_PEOPLE = 60
_ACROSS = 64  # letters in the headings of one grid
_VALUES = 12  # more than this are written in, not ticked


def to_sheet(puzzles: Iterable[Puzzle], *, title: str = "Logic puzzles") -> str:
    """One page that needs nothing else. The puzzle with the shortest worked solution comes first."""
    solved = []
    for puzzle in puzzles:
        if len(puzzle.people) > MAX_PEOPLE:
            raise LimitError(f"a puzzle on a sheet has a limit of {MAX_PEOPLE} people")
        solved.append((puzzle, explain(puzzle, lines=False)))
    if not solved:
        raise InputError("there are no puzzles for the sheet")
    solved.sort(key=lambda pair: _words(pair[1]))
    statuses = {explanation.status for _, explanation in solved}
    advice = "Tick what must be so, and cross out what cannot be."
    advice += " If the clues do not settle something, leave it blank." * ("open" in statuses)
    advice += " If they contradict each other, say so." * ("impossible" in statuses)
    return filled(
        "sheet.html",
        title=escaped(title),
        advice=advice + " “Or” allows both, unless the puzzle says otherwise.",
        puzzles="\n".join(_puzzle(number, puzzle) for number, (puzzle, _) in enumerate(solved, 1)),
        answers="\n".join(_answer(number, *pair) for number, pair in enumerate(solved, 1)),
    )


def _words(explanation: Explanation) -> int:
    return sum(len(text.split()) for text in [explanation.story, *(each.text for each in explanation.steps)])


def _puzzle(number: int, puzzle: Puzzle) -> str:
    clues = [escaped(words_of(puzzle, fact)) for fact in facts_of(puzzle).values()]
    for speaker, said in groupby(puzzle.statements, key=lambda each: each.speaker):
        quotes = " ".join(f"“{escaped(words_of(puzzle, each))}”" for each in said)
        clues.append(f"<b>{escaped(speaker)}:</b> {quotes}")
    words = f"<h2>Puzzle {number}</h2><p>{escaped(' '.join(setting(puzzle)))}</p>"
    work = f"<ul>{''.join(f'<li>{each}</li>' for each in clues)}</ul>{''.join(_grids(puzzle))}"
    asked = "".join(f'<p class="question">{escaped(each.text)}</p>' for each in puzzle.questions)
    return f'<section class="puzzle">{words}<div class="work">{work}</div>{asked}</section>'


def _answer(number: int, puzzle: Puzzle, explanation: Explanation) -> str:
    answer = escaped(f"{explanation.answer} {mending(puzzle, explanation)}")
    texts = [paragraphs(step.text) for step in explanation.steps]
    why = f"<ol>{''.join(f'<li>{each}</li>' for each in texts)}</ol>" if len(texts) > 1 else "".join(texts)
    why += paragraphs(explanation.story)
    return f'<section class="answer"><h2>Puzzle {number}</h2><p><b>{answer}</b></p>{why}</section>'


def _grids(puzzle: Puzzle) -> Iterator[str]:
    """People by values, in as many grids as it takes to fit the paper."""
    sought = sought_in(puzzle)
    attributes = [a for a in puzzle.attributes if any(key(who, a.name) in sought for who in puzzle.people)]
    batches: list[list[Unknown]] = []
    for attribute in attributes:
        if not batches or _across([*batches[-1], attribute]) > _ACROSS:
            batches.append([])
        batches[-1].append(attribute)
    yield from (_grid(puzzle.people, batch) for batch in batches)
    free = [each for each in puzzle.unknowns if each.name in sought]
    yield from (_grid([""], [each]) for each in free if each.values != TRUTH_VALUES)
    if phrases := [each.name for each in free if each.values == TRUTH_VALUES]:
        yield _grid(phrases, [Unknown("")])
    turns = [turn for name, turn in puzzle.names.items() if isinstance(turn, Turn) and name in sought]
    if turns:
        yield _grid([English(puzzle).statement(turn) for turn in turns], [Unknown("", ("true", "false"))])


def _columns(unknown: Unknown) -> Sequence[str]:
    if len(unknown.values) > _VALUES:
        return ["write the answer here"]
    return ["yes", "no"] if unknown.values == TRUTH_VALUES else unknown.values


def _across(unknowns: Sequence[Unknown]) -> int:
    return sum(max(len(column), 3) + 2 for each in unknowns for column in _columns(each))


def _grid(rows: Sequence[str], unknowns: Sequence[Unknown]) -> str:
    columns, named = [column for each in unknowns for column in _columns(each)], any(rows)
    titles = "".join(f'<th colspan="{len(_columns(each))}">{escaped(each.name)}</th>' for each in unknowns)
    values = "".join(f"<th><span>{escaped(column)}</span></th>" for column in columns)
    heads = [titles, values] if unknowns[0].name else [values]
    head = "".join(f"<tr>{'<td></td>' * named}{each}</tr>" for each in heads)
    body = "".join(
        f"<tr>{f'<th>{escaped(row)}</th>' * named}{'<td></td>' * len(columns)}</tr>" for row in rows
    )
    upright = ' class="upright"' * (_across(unknowns) > _ACROSS + 12)
    return f"<table{upright}><thead>{head}</thead><tbody>{body}</tbody></table>"
