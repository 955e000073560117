"""How an explanation quotes a fact, a statement or a rule."""

import re

from reason_engine.formula import TRUE
from reason_engine.model import Fact, Puzzle, Rule
from reason_engine.transcript import Statement
from reason_engine.wording import joined, statement_title

_RULE = re.compile(r"(?i)(.+?) (?:always )?(?:tells? the truth|may lie|lies?|alternates?)(?: when (.+))?")


def quoted(puzzle: Puzzle, name: str, source: Fact | Statement, with_speaker: bool = True) -> str:
    """A fact or statement in its author's words, and where it stands."""
    place = [f"line {source.line}"] if source.line else []
    if isinstance(source, Fact):
        title, place = name, ["assumed"] if source.assumed else place
    else:
        title = statement_title(puzzle, name)
        place = [source.speaker] * (with_speaker and bool(source.text)) + place
    return (f'"{source.text}"' if source.text else title) + (f" ({', '.join(place)})" if place else "")


def rule_for(puzzle: Puzzle, rule: Rule, person: str) -> str:
    """A rule in words that stand alone: "everyone else" comes with what the earlier rules leave out."""
    if not rule.text:
        return f"such a person {rule.manner.value}"
    earlier = puzzle.rules[: puzzle.rules.index(rule)]
    rivals = [each for each in earlier if each.people is None or person in each.people]
    parts = [found for each in rivals if (found := _RULE.fullmatch(each.text))]
    if (
        rule.being
        or rule.people is not None
        or rule.when is not TRUE
        or not earlier
        or len(parts) < len(rivals)
    ):
        return _in_a_sentence(rule.text, person)
    if not rivals:
        return f"{person} {rule.manner.value}"
    if all(found[2] and not each.being for each, found in zip(rivals, parts, strict=True)):
        return f"{person} {rule.manner.value} except when {' or when '.join(found[2] for found in parts)}"
    others = [
        _in_a_sentence(found[1], person) + (f" (when {found[2]})" if found[2] else "") for found in parts
    ]
    return f"everyone but {joined(others)} {rule.manner.value}"


def _in_a_sentence(text: str, person: str) -> str:
    return text if re.match(rf"{re.escape(person)}\b", text) else text[0].lower() + text[1:]
