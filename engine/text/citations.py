"""How an explanation quotes a fact, a statement or a rule."""

import re
from collections.abc import Container, Sequence

from reason_engine.model.formula import TRUE
from reason_engine.model.names import Turn, key
from reason_engine.model.puzzle import Fact, Puzzle, Rule, Statement, numbered_facts
from reason_engine.text.english import English, numeral
from reason_engine.text.words import abridged, joined


def quoted(puzzle: Puzzle, name: str, source: Fact | Statement) -> str:
    """A fact or statement in its author's words, and where it stands."""
    title, place = f'"{source.text}"' if source.text else named(puzzle, [name]), place_of(source)
    return f"{title} ({place})" if place else title


def place_of(source: Fact | Statement) -> str:
    if isinstance(source, Fact) and source.assumed:
        return "assumed"
    file = source.file if isinstance(source, Fact) else ""
    return ", ".join(filter(None, [file, f"line {source.line}" * bool(source.line)]))


def named(puzzle: Puzzle, clues: Sequence[str]) -> str:
    """Clues as one noun phrase: statements by their speakers, and facts in their words."""
    english, facts = English(puzzle), numbered_facts(puzzle)
    turns = [turn for clue in clues if isinstance(turn := puzzle.names.get(clue), Turn)]
    sole = [turn for turn in turns if key(turn.owner, 2) not in puzzle.testimony]
    if len(turns) == len(puzzle.statements) > 3:
        titles = [f"the {numeral(len(turns))} statements"]
    elif len(sole) == len(turns) > 1:
        titles = [f"the statements of {joined(abridged([turn.owner for turn in turns]))}"]
    else:
        titles = [english.statement(turn) for turn in turns]
    titles += (f'"{facts[clue].text}"' if facts[clue].text else clue for clue in clues if clue in facts)
    return joined(abridged(titles))


def rule_for(puzzle: Puzzle, rule: Rule, person: str) -> str:
    """A rule in words that stand alone: "everyone else" comes with what the earlier rules leave out."""
    if not rule.text:
        return f"such a person {rule.manner.value}"
    proper = re.split(r"\W", person)[:1]
    earlier = puzzle.rules[: puzzle.rules.index(rule)]
    rivals = [each for each in earlier if each.people is None or person in each.people]
    words = [each._words for each in rivals if each._words]
    the_rest = not rule.being and rule.people is None and rule.when is TRUE
    if not (the_rest and earlier and len(words) == len(rivals)):
        return in_a_sentence(rule.text, proper)
    if not rivals:
        return f"{person} {rule.manner.value}"
    if all(each.when for each in words) and not any(each.being for each in rivals):
        return f"{person} {rule.manner.value} except when {' or when '.join(each.when for each in words)}"
    others = [in_a_sentence(w.who, proper) + (f" (when {w.when})" if w.when else "") for w in words]
    return f"everyone but {joined(others)} {rule.manner.value}"


def in_a_sentence(text: str, proper: Container[str]) -> str:
    """Without its capital, unless its first word is one of these, or a variable."""
    first = re.split(r"\W", text)[0]
    return text if first in proper or re.fullmatch(r"[B-Z]\d*", first) else text[0].lower() + text[1:]
