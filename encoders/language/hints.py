"""What to tell an author whose sentence is not read: where reading stopped, and the nearest form that is."""

from collections.abc import Iterable, Sequence

from reason_engine.encoders.language.grammar import Grammar
from reason_engine.encoders.language.parser import Outcome
from reason_engine.encoders.language.tokens import Token, fold, pieces_of
from reason_engine.text.verbs import BE
from reason_engine.text.words import joined

# A test reads each of these.
EXAMPLES = (
    """
Ann is a knight / Ann is not guilty / Ann and Ben are both knaves / Ann or Ben is guilty, or both
Neither Ann nor Ben is guilty / Either Ann or Ben is guilty, but not both / Ann is a knight and so is Ben
If Ann is guilty then Ben is a knave / Ann is guilty if and only if Ben is a knave
Ann is guilty unless Ben is a knave / It is false that Ann is guilty / Ann is guilty and Ben is a knave
Exactly two of us are knaves / At least one of Ann and Ben is guilty / More than half of us are knights
There are exactly two knaves / There are more knights than knaves / An odd number of us are knaves
Everyone is a knight / Nobody is guilty / Someone is guilty / Everyone but Ann is a knave
Only Ann is guilty / Ann is the only knight
Ann is a knight and the others are knaves / The guilty person is a knave
The person who is guilty is a knave / All people who are guilty are knaves / Ann did it / It was Ann
Ann is the same kind as Ben / Ann and Ben are different kinds / Ann's kind is knight
Ann is lying / Ann told the truth / Ann lied exactly once / What Ann says is false
Ann's first statement is true / Exactly two statements are true / Ann makes exactly one true statement
Ann would say that Ben is a knave / Ann is next to Ben / Exactly one of Ann's neighbours is a knave
Knights tell the truth / Ann lies when today is Monday / Ann lies on Monday and tells the truth otherwise
Today is Monday / Yesterday was Monday / Ann lied yesterday / The number of knaves is more than 2
Who is a knight? / What is Ann's kind? / How many knaves are there? / Is Ann guilty?
""".strip()
    .replace("\n", " / ")
    .split(" / ")
)

HOW_TO_DECLARE = (
    "Declare a new word with a line such as `each has a kind: knight, knave` or `each may be: guilty`."
)

_STANDS_FOR = {
    **dict.fromkeys(["ann", "ben"], "NAME"),
    **dict.fromkeys(["knight", "knights", "knave", "knaves", "guilty"], "WORD"),
    **dict.fromkeys(["one", "two", "2"], "NUMBER"),
    **dict.fromkeys(["kind", "kinds"], "ATTRIBUTE"),
    "monday": "VALUE",
}
_PLAINLY = {
    "NAME": "a name",
    "WORD": "a declared word",
    "ATTRIBUTE": "an attribute",
    "UNKNOWN": "an unknown",
    "VALUE": "a value of an unknown",
    "CHOICE": "a value",
    "NUMBER": "a number",
    "ORDINAL": "`first`",
    "BRACKET": "a bracket",
    "SCOPE": "a bracket",
    ".": "a full stop",
}
# Where one of these could come next, it says enough.
_SORTS = {
    "<clause>": "the start of a sentence, such as a name, `the`, `exactly`, `there` or `if`",
    "<predicate>": "a verb, such as `is`",
    "<quality>": "a declared word",
    "<members>": "a group of people",
    "<group>": "a group of people",
    "<person>": "a person",
    "<sum>": "a number",
    "<bare_choice>": "a value",
}


def expectation(grammar: Grammar, outcome: Outcome) -> str:
    """What could have come where reading stopped, or nothing if a list of it would not help."""
    if "." in outcome.expected:
        return "the end of the sentence, or a word such as `and` or `or`"
    if sorts := [words for sort, words in _SORTS.items() if sort in outcome.expected]:
        return sorts[0]
    own = {
        kind: key for key in sorted(grammar.literals, key=len, reverse=True) for kind in grammar.literals[key]
    }
    firsts = [first for each in outcome.expected for first in [*grammar.parser.firsts(each)][:4]]
    plain = (
        _PLAINLY.get(each) or f"`{own.get(each, each)}`"
        for each in firsts
        if each in _PLAINLY or not each.isupper()
    )
    options = sorted(dict.fromkeys(plain), key=lambda option: option[0] == "`")
    return joined(options, "or") if len(options) < 5 else _PLAINLY["WORD"] * ("WORD" in firsts)


def nearest_form(grammar: Grammar, tokens: Sequence[Token], question: bool = False) -> str:
    """A hint that shows the example, or the author's phrase, that is most like these words."""
    from difflib import SequenceMatcher

    def likeness(form: tuple[str, Iterable[str]]) -> float:
        return SequenceMatcher(
            None, written, ["is" if each in BE else each for each in form[1]], False
        ).ratio()

    written = ["is" if token.key in BE else _outline(token) for token in tokens[:40]]
    forms = [(each.text, [*map(_outline, each.parts)]) for each in grammar.phrases[:500]]
    for example in (each for each in EXAMPLES if each.endswith("?") == question):
        forms.append(
            (example, [_STANDS_FOR.get(key, key) for key in map(str.strip, pieces_of(fold(example)))])
        )
    return f"The nearest form that is read: `{max(forms, key=likeness)[0]}`"


def _outline(token: Token) -> str:
    if token.sort or token.key in ("i", "me"):
        return {"number": "NUMBER", "value": "WORD"}.get(token.sort.kind if token.sort else "", "NAME")
    return next(
        (kind for kind in ("NAME", "NUMBER", "WORD", "ATTRIBUTE", "VALUE") if kind in token.means), token.key
    )
