"""How an explanation quotes a fact, a statement or a rule."""

from reason_engine.model.formula import TRUE
from reason_engine.model.names import Turn
from reason_engine.model.puzzle import Fact, Puzzle, Rule, Statement
from reason_engine.text.english import English
from reason_engine.text.words import joined


def quoted(puzzle: Puzzle, name: str, source: Fact | Statement, with_speaker: bool = True) -> str:
    """A fact or statement in its author's words, and where it stands."""
    place, title = [f"line {source.line}"] if source.line else [], name
    if isinstance(source, Fact):
        place = ["assumed"] if source.assumed else place
    elif source.text:
        place = [source.speaker] * with_speaker + place
    elif isinstance(turn := puzzle.names[name], Turn):
        title = English(puzzle).statement(turn)
    return (f'"{source.text}"' if source.text else title) + (f" ({', '.join(place)})" if place else "")


def rule_for(puzzle: Puzzle, rule: Rule, person: str) -> str:
    """A rule in words that stand alone: "everyone else" comes with what the earlier rules leave out."""
    if not rule.text:
        return f"such a person {rule.manner.value}"
    earlier = puzzle.rules[: puzzle.rules.index(rule)]
    rivals = [each for each in earlier if each.people is None or person in each.people]
    words = [each._words for each in rivals if each._words]
    the_rest = not rule.being and rule.people is None and rule.when is TRUE
    if not (the_rest and earlier and len(words) == len(rivals)):
        return _in_a_sentence(rule.text, person)
    if not rivals:
        return f"{person} {rule.manner.value}"
    if all(each.when for each in words) and not any(each.being for each in rivals):
        return f"{person} {rule.manner.value} except when {' or when '.join(each.when for each in words)}"
    others = [_in_a_sentence(w.who, person) + (f" (when {w.when})" if w.when else "") for w in words]
    return f"everyone but {joined(others)} {rule.manner.value}"


def _in_a_sentence(text: str, person: str) -> str:
    named = text.startswith(person) and not text[len(person) : len(person) + 1].isalnum()
    return text if named else text[0].lower() + text[1:]
