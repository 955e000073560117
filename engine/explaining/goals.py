"""What an explanation has to reach, and the sentence that sums it up."""

from collections.abc import Collection, Iterator

from reason_engine.explaining.network import Network
from reason_engine.explaining.wording import together
from reason_engine.model.formula import Formula, negate
from reason_engine.model.names import Free, Quality
from reason_engine.model.puzzle import TRUTH_VALUES
from reason_engine.queries.verdict import Possible, Verdict
from reason_engine.text.english import English
from reason_engine.text.words import abridged, capital, joined, plurals


def sought(network: Network, possible: Possible) -> dict[str, tuple[str, ...]]:
    """The unknowns with their possible values; or the statements, where nothing else is to be found."""
    testimony = network.puzzle.testimony
    unknowns = {name: values for name, values in possible.items() if name not in testimony}
    return unknowns if unknowns and not network.puzzle.shown else dict(possible)


def goals_of(network: Network, verdict: Verdict) -> list[Formula]:
    """The answers to the questions, or else each value that is forced or ruled out."""
    puzzle, goals = network.puzzle, list[Formula]()
    for question, reply in zip(puzzle.questions, verdict.answers, strict=True):
        for option, formula in question.options:
            ruled_out = option not in reply.possible and (question.kind == "who" or not reply.certain)
            if ruled_out or option in reply.certain:
                goals.append(negate(formula) if ruled_out else formula)
    for name, values in sought(network, verdict.possible).items() if not puzzle.questions else ():
        goals += map(network.formula, network.literals(name, values))
    return goals


def summary(network: Network, verdict: Verdict) -> str:
    """What is settled and what stays open."""
    puzzle = network.puzzle
    if verdict.answers:
        return " ".join(reply.text for reply in verdict.answers)
    possible, english = sought(network, verdict.possible), network.english
    narrowed = {name: values for name, values in possible.items() if len(values) < len(puzzle.domains[name])}
    unsettled = [name for name, values in possible.items() if len(values) > 1]
    if not narrowed:
        return "Nothing is forced: everything stays open." if unsettled else "There is nothing to find."
    clauses = []
    for trait in (each for each in puzzle.attributes if each.values == TRUTH_VALUES):
        names = [Quality(person, trait.name) for person in puzzle.people]
        holders = [name for name in names if narrowed.get(name.key) == ("true",)]
        if all(name.key in narrowed for name in names) and 0 < len(holders) < len(names):
            alone = english.puzzle.vocabulary.leads.get(trait.name) == "is the"
            clauses.append("only " * (not alone) + english.value(holders, ["true"]))
            for name in names:
                del narrowed[name.key]
    said_of = abridged([*clauses, *english.values(narrowed)], 30)
    ways = ["; ".join(said_of) if sum("," in each for each in said_of) > 2 else together(said_of)]
    ways += ["; ".join([*clauses, *_by_person(english, narrowed)])] * (len(puzzle.attributes) > 1)
    said = min(ways, key=len)
    said = said if said.startswith(puzzle.people) else capital(said)
    topics = abridged(list(_topics(network, [name for name in unsettled if name not in narrowed])), 6)
    rest = f"; still open: {together(topics)}" if topics else "; no more is forced" * bool(unsettled)
    return f"{said}{rest}."


def _by_person(english: English, possible: Possible) -> Iterator[str]:
    owned: dict[str, dict[str, tuple[str, ...]]] = {}
    for name, values in possible.items():
        owned.setdefault(getattr(english.puzzle.names[name], "owner", ""), {})[name] = values
    for owner, own in owned.items():
        first, *rest = english.values(own)
        subject = f"{owner} " if first.startswith(f"{owner} ") else ""
        subject += "is " * all(clause.startswith(f"{subject}is ") for clause in [first, *rest])
        yield joined([first, *(clause.removeprefix(subject) for clause in rest)])


def _topics(network: Network, names: Collection[str]) -> Iterator[str]:
    puzzle, english = network.puzzle, network.english
    meant = [puzzle.names[name] for name in names]
    for attribute in puzzle.attributes:
        owners = [
            name.owner for name in meant if isinstance(name, Quality) and name.attribute == attribute.name
        ]
        everyone, who = len(owners) == len(puzzle.people), joined(abridged(owners))
        if owners and attribute.values == TRUTH_VALUES:
            asker = "who" if everyone else f"which of {who}" if len(owners) > 1 else f"whether {who}"
            yield f"{asker} {english.predicate([attribute.name], 'one')}"
        elif len(owners) == 1 or (owners and everyone):
            yield f"{'everyone' if len(owners) > 1 else who}'s {attribute.name}"
        elif owners:
            yield f"the {plurals(attribute.name)[0]} of {who}"
    for name in meant:
        if isinstance(name, Free):
            yield f"whether {name.key}" if name.key in puzzle.vocabulary.denials else name.key
    if any(name in puzzle.testimony for name in names):
        yield "the truth of the other statements"
