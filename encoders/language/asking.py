"""One more sentence about a puzzle of any format: a fact, an assumption or a question."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from reason_engine.encoders.language.book import book_of
from reason_engine.encoders.language.meaning.context import Context
from reason_engine.encoders.language.meaning.fillings import events
from reason_engine.encoders.language.meaning.scene import Scene
from reason_engine.encoders.language.script import Entry, Script, expanded
from reason_engine.encoders.language.syntax import Parsed
from reason_engine.encoders.language.tokens import Refusal
from reason_engine.errors import InputError, Problem
from reason_engine.model.formula import Formula
from reason_engine.model.puzzle import Fact, Puzzle, Question


def parse_sentence(puzzle: Puzzle, sentence: str) -> Formula:
    """The formula of one sentence about a puzzle of any format."""
    return fact_about(puzzle, sentence).formula


def fact_about(puzzle: Puzzle, sentence: str) -> Fact:
    """The same, as a fact that keeps its words."""
    (fact,) = _read(puzzle, sentence, False)
    assert isinstance(fact, Fact)
    return replace(fact, text=sentence.strip().rstrip("."))


def questions_in(puzzle: Puzzle, sentence: str) -> list[Question]:
    """What the words ask, or nothing if they are a plain sentence."""
    return [each for each in _read(puzzle, sentence, True) if isinstance(each, Question)]


def assume(puzzle: Puzzle, *sentences: str) -> Puzzle:
    """The puzzle with these sentences as facts. One that states a `known` phrase is logged."""
    facts, book = [fact_about(puzzle, each) for each in sentences], book_of(puzzle)
    longer = replace(book, known={*book.known})
    bare = replace(puzzle, vocabulary=replace(puzzle.vocabulary, _book=longer), rules=(), facts=())
    for fact in facts if book.phrases else ():
        assert isinstance(fact._syntax, Parsed)
        longer.known |= events(fact._syntax.tree, Context(Scene(bare, ()), fact._syntax.tokens))
    if longer.known == book.known:
        return puzzle.assuming(*facts)
    script, facts = Script(bare), [*(each for each in puzzle.facts if each.assumed), *facts]
    again = script.read(book.entries)
    for entry, refusal in script.refusals:
        raise InputError(Problem(refusal.cause, entry.line, hint=refusal.hint, file=entry.file))
    return again.assuming(*(fact_about(again, each.text) if each._syntax else each for each in facts))


def _read(puzzle: Puzzle, sentence: str, may_ask: bool) -> list[object]:
    script = Script(puzzle)
    tokens = script.tokens(sentence)
    tokens = tokens[:-1] if tokens and tokens[-1].key in ".?!" else tokens
    trees = script.dialect[""]
    entry = Entry(
        0,
        tokens,
        mood="question" if may_ask and trees.asks(tokens) and not trees.could_be(tokens) else "claim",
    )
    with _quoting(sentence):
        ((_, parsed),) = script.parsed([entry])
        if not parsed:
            raise script.refusals[0][1]
        return list(expanded(entry, parsed, Scene.of(puzzle), {}))


@contextmanager
def _quoting(sentence: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        hint = "\n".join(
            filter(
                None, [refusal.hint, *(f"That is in the definition on {at}." for at, _ in refusal.within[:1])]
            )
        )
        raise InputError(
            Problem(refusal.cause, 0, refusal.offset + 1, sentence.replace("\n", " "), hint)
        ) from None
