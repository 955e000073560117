"""The forms that one puzzle is read with, and the order in which they have their turn."""

from collections.abc import Sequence
from functools import cache, lru_cache

from reason_engine.encoders.language.forms.claims import CLAIM_FORMS
from reason_engine.encoders.language.forms.core import CORE
from reason_engine.encoders.language.forms.people import PEOPLE_FORMS
from reason_engine.encoders.language.forms.questions import QUESTION_FORMS
from reason_engine.encoders.language.forms.testimony import TESTIMONY_FORMS
from reason_engine.encoders.language.forms.variables import VARIABLE_FORMS
from reason_engine.encoders.language.limits import MAX_PARTIAL
from reason_engine.encoders.language.parser import Form, Outcome, Parser, Shape, Tangled
from reason_engine.encoders.language.phrases import Phrase
from reason_engine.encoders.language.terms import DECLARED
from reason_engine.encoders.language.tokens import Refusal

_FORMS = [*CORE, *PEOPLE_FORMS, *CLAIM_FORMS, *TESTIMONY_FORMS, *VARIABLE_FORMS, *QUESTION_FORMS]
_CORE, _WHOLE = Parser(CORE), Parser(_FORMS, MAX_PARTIAL)
KEYWORDS, CORE_WORDS = _WHOLE.words, _CORE.words


class Grammar:
    """The core forms have the first turn, so that stored files keep their meaning.

    With phrases, and in a `story`, they have it only where no phrase or plural fits.
    `literals` has the kinds of token that the phrases' own words are, by key.
    """

    def __init__(self, phrases: Sequence[Phrase] = (), story: bool = False) -> None:
        kinds: dict[frozenset[str], str] = {}
        forms = [form for number, phrase in enumerate(phrases) for form in phrase.forms(number, kinds)]
        self.phrases, self.story, self._eager = phrases, story, story or bool(phrases)
        self.parser = _parser_with(tuple(forms)) if forms else _WHOLE
        self.literals: dict[str, set[str]] = {}
        for spellings, kind in kinds.items():
            for spelling in spellings:
                self.literals.setdefault(spelling, set()).add(kind)

    def parse(self, shape: Shape, sorts: tuple[str, ...]) -> Outcome:
        if not self._eager and (core := _CORE.parse(shape, sorts)).readings:
            return core
        try:
            found = self.parser.parse(tuple(map(_declared_first, shape)), sorts)
            if not found.readings:
                found = self.parser.parse(shape, sorts)
        except Tangled:
            raise Refusal(
                "this sentence can be read in too many ways", "Split it, or add brackets."
            ) from None
        if self._eager and found.weight <= 0 and (core := _CORE.parse(shape, sorts)).readings:
            return core
        return found


@lru_cache(maxsize=8)
def _parser_with(forms: tuple[Form, ...]) -> Parser:
    """A parser remembers what it has read, so a rulebook is parsed once for all the puzzles that use it."""
    return Parser([*_FORMS, *forms], MAX_PARTIAL)


@cache
def _declared_first(kinds: frozenset[str]) -> frozenset[str]:
    """A declared name or word wins over a word that is not of the core."""
    return kinds if DECLARED.isdisjoint(kinds) else kinds - (KEYWORDS - CORE_WORDS)
