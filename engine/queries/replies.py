"""The answers to a puzzle's own questions, as lists and as sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reason_engine.model.formula import Is
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Question
from reason_engine.text.english import English
from reason_engine.text.phrasing import Phrasing
from reason_engine.text.words import abridged, capital, joined


@dataclass(frozen=True)
class Reply:
    """`possible` is right in some world, and `certain` in all. With no world, both are empty."""

    question: str
    possible: tuple[str, ...]
    certain: tuple[str, ...]
    text: str


def reply(puzzle: Puzzle, question: Question, truths: Sequence[bool | None] | None) -> Reply:
    """`truths` has each option's truth in all worlds, or None where it is open. It is None with no world."""
    if truths is None:
        return Reply(
            question.text, (), (), f'"{question.text}" has no answer: the puzzle contradicts itself.'
        )
    options = dict(zip(dict(question.options), truths, strict=True))
    possible = tuple(option for option, truth in options.items() if truth is not False)
    certain = tuple(option for option in possible if options[option])
    return Reply(question.text, possible, certain, _sentence(puzzle, question, options, possible))


def _sentence(
    puzzle: Puzzle, question: Question, truths: Mapping[str, bool | None], possible: Sequence[str]
) -> str:
    topic = question.topic[0]
    match question.kind:
        case "whether":
            frames = {True: "Yes: {}.", False: "No: it is not true that {}.", None: "It is open whether {}."}
            return frames[truths["yes"]].format(topic)
        case "who":
            sure, maybe = ([each for each in possible if truths[each] is truth] for truth in (True, None))
            said = f"{joined(abridged(sure)) or 'Nobody'} {question.topic[len(sure) > 1]}"
            doubt = joined(abridged(maybe), "and" if sure else "or")
            if not maybe:
                return f"{capital(said)}."
            return (
                f"{capital(said)}; it is open for {doubt}."
                if sure
                else f"It is open who {topic}: perhaps {doubt}."
            )
    if question.kind == "what" and isinstance(atom := question.options[0][1], Is) and not topic:
        said = (Phrasing if puzzle.vocabulary.verbs else English)(puzzle).value(
            [puzzle.names[atom.name]], possible
        )
        if {*possible} == {*TRUTH_VALUES}:
            return f"It is open whether {said}."
    else:
        said = f"{topic} is {joined(abridged(possible), 'or')}"
    return capital(said) + ("." if len(possible) == 1 else "; it is open which.")
