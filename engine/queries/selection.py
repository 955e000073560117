"""Which names count, when worlds that differ only in the others are taken as one."""

from collections.abc import Iterable

from reason_engine.errors import InputError, Problem
from reason_engine.model.names import key
from reason_engine.model.puzzle import Puzzle
from reason_engine.text.words import did_you_mean


def selected(puzzle: Puzzle, over: Iterable[str] | None) -> list[str]:
    """The keys that `over` names, or else those that the puzzle shows, or else all."""
    if over is None and not puzzle.shown:
        return list(puzzle.domains)
    groups = {name: [name] for name in puzzle.domains}
    groups |= {each.name: [key(person, each.name) for person in puzzle.people] for each in puzzle.attributes}
    for unknown in puzzle.unknowns:  # it may be called the same as an attribute
        groups[unknown.name].append(unknown.name)
    spellings = puzzle.vocabulary.spellings
    groups = {other: group for name, group in groups.items() for other in spellings.get(name, ())} | groups
    groups = {phrase: list(keys) for phrase, keys in puzzle.vocabulary.phrases.items()} | groups
    folded = {name.casefold(): name for name in groups}
    chosen: set[str] = set()
    for name in puzzle.shown if over is None else [over] if isinstance(over, str) else over:
        loose = name.strip('"“”').casefold()
        if name not in groups and loose not in folded:
            hint = did_you_mean(loose, folded) or "Name an attribute, an unknown or a statement."
            raise InputError(Problem(f"there is nothing called `{name}` to show or count over", hint=hint))
        chosen.update(groups[name if name in groups else folded[loose]])
    return [name for name in puzzle.domains if name in chosen]
