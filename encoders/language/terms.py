"""Every way in which a puzzle's own words may be written: other spellings, plurals, and forms of verbs."""

from collections.abc import Iterable, Iterator

from reason_engine.encoders.language.tokens import fold, phrase_key
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle
from reason_engine.text.verbs import BE, doers, forms, gerunds, is_past
from reason_engine.text.words import plurals

DECLARED = frozenset(["NAME", "WORD", "ATTRIBUTE", "UNKNOWN", "VALUE"])

_STATEMENTS = "claim sign label inscription answer sentence".split()
_KINDS = ["type", "sort"]


def terms_of(puzzle: Puzzle, more: Iterable[tuple[str, str]]) -> dict[str, dict[str, str]]:
    """For each key, the declared name that it means as each kind of token."""
    vocabulary, terms = puzzle.vocabulary, dict[str, dict[str, str]]()
    spellings = [
        (kind, name, each)
        for kind, name in (*_declared(puzzle), *more)
        for each in (name, *vocabulary.spellings.get(name, ()))
    ]
    for kind, name, spelling in spellings:
        terms.setdefault(phrase_key(spelling), {})[kind] = name
    if terms.get("kind", {}).get("ATTRIBUTE"):
        synonyms = [("ATTRIBUTE", terms["kind"]["ATTRIBUTE"], each) for each in _KINDS if each not in terms]
        terms |= {spelling: {kind: name} for kind, name, spelling in synonyms}
        spellings += synonyms
    for kind, name, spelling in spellings:  # second, so that a spelling wins over another's plural
        for plural in () if spelling.isdecimal() else plurals(fold(spelling)):
            means = terms.setdefault(phrase_key(plural), {})
            if means.setdefault(kind, name) == name and kind == "WORD":
                means["PLURAL"] = name
    for kind, name, spelling in _verbs(puzzle):
        terms.setdefault(spelling, {}).setdefault(kind, name)
    return terms


def _declared(puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    vocabulary = puzzle.vocabulary
    yield from (("WORD", group) for group in vocabulary.groups)
    yield from ((kind, family) for family in vocabulary.families for kind in ("WORD", "CHOICE"))
    for attribute in puzzle.attributes:
        if attribute.values == TRUTH_VALUES:
            yield "WORD", attribute.name
        else:
            yield "ATTRIBUTE", attribute.name
            yield from ((kind, value) for value in attribute.values for kind in ("WORD", "CHOICE"))
    of_phrases = {name for names in vocabulary.phrases.values() for name in names}
    for unknown in puzzle.unknowns:
        if unknown.name not in of_phrases:
            yield "UNKNOWN", unknown.name
            yield from ((kind, value) for value in unknown.values for kind in ("VALUE", "CHOICE"))


def _verbs(puzzle: Puzzle) -> Iterator[tuple[str, str, str]]:
    """A trait's spelling may be a verb phrase, and an attribute may have a verb."""
    deeds: dict[str, set[str]] = {}
    for trait in [each.name for each in puzzle.attributes if each.values == TRUTH_VALUES]:
        for spelling in map(phrase_key, (trait, *puzzle.vocabulary.spellings.get(trait, ()))):
            verb, *rest = spelling.split() or [""]
            if verb in BE or (spelling == fold(trait) and not (rest or is_past(verb) or verb.endswith("s"))):
                continue
            if spelling == fold(trait) and not rest:
                yield "ADJECTIVE", trait, spelling
            ends = [rest, ["it"]] if len(rest) > 1 and rest[0] in ("the", "a", "an") else [rest]
            for each in (" ".join([form, *end]) for form in forms(verb) for end in ends):
                deeds.setdefault(each, set()).add(trait)
    yield from (("DEED", min(traits), each) for each, traits in deeds.items() if len(traits) == 1)
    for verb in (each.split()[0] for each in puzzle.vocabulary.verbs.values()):
        for spelling in verb.split("/"):
            yield from (("DOES", verb, form) for form in forms(spelling))
            yield from (("DOING", verb, form) for form in gerunds(spelling))
            yield from (("DOER", verb, doer) for doer in doers(spelling))


def roles_of(puzzle: Puzzle) -> dict[str, set[str]]:
    """Kinds that mean nothing of their own. One in lower case is the grammar's word that a key stands for."""
    roles = {"suspect": {"person"}, "suspects": {"people"}, "persons": {"people"}}
    roles |= {noun + end: {"statement" + end} for noun in _STATEMENTS for end in ("", "s")}
    for verb in puzzle.vocabulary.verbs.values():
        for particle in verb.split()[1:]:
            roles.setdefault(particle, set()).add("PARTICLE")
    if noun := puzzle.vocabulary.noun:
        many, *others = (each.split()[-1] for each in noun.split("/") if each.strip())
        guesses = [many[:-cut] + end for cut in (1, 2, 3) for end in ("", "y", "f", "fe", "an")]
        roles |= {many: {"people"}, "one": {"THING"}}
        for one in others or [each for each in guesses if many in plurals(each)] or [many]:
            roles.setdefault(one, set()).update(["person", "NOUN"])
    return roles
