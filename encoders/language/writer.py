"""Any puzzle as `.puzzle` text, in the core grammar.

A sentence keeps its author's words as far as they are in the core. The rest is said from its formula.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from reason_engine.encoders.language.english import English
from reason_engine.encoders.language.meaning import walk
from reason_engine.encoders.language.parsing import Node, grammar
from reason_engine.encoders.language.reader import meaning_for
from reason_engine.encoders.language.tokens import Refusal, Token, phrase_key, pieces_of, quote
from reason_engine.errors import InputError, LimitError
from reason_engine.formula import TRUE, Count, Formula, Is, Not, all_of
from reason_engine.model import TRUTH_VALUES, Manner, Puzzle, Rule, Unknown
from reason_engine.wording import article, joined, visible

_CHAINS = {"all_of": " and ", "any_of": " or ", "iff": " if and only if "}
_FRAMES = {
    "implies": "if {} then {}",
    "one_of": "{} or {}, but not both",
    "denial": "it is not the case that {}",
    "would_say": "{} would say that {}",
    "same": "have the same",
    "different": "have different",
}
_SUGAR = {"not_all", "claim_of_one", "we", "both_neighbours", "it_is", "being_neither", "this_statement"}
_SUGAR |= {"of_the_statements", "own_statements"}
_LONG_FORMS = {"'s": "is", "'m": "am", "'re": "are", "does": "has", "do": "have", "did": "had"}
_PLURAL = {Manner.TELLS_TRUTH: "tell the truth", Manner.LIES: "lie", Manner.ALTERNATES: "alternate"}


def to_text(puzzle: Puzzle) -> str:
    """The puzzle as a `.puzzle` file, which has the same worlds."""
    writer = _Writer(puzzle)
    passed_over = [f"# Ignored: {visible(' '.join(note.text.split()))}" for note in puzzle.ignored]
    blocks = [writer.declarations(), writer.rules(), writer.facts(), writer.testimony(), passed_over]
    return "\n".join(text for block in blocks if (text := "".join(f"{line}\n" for line in block)))


class _Writer:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._meaning = puzzle, meaning_for(puzzle)
        self._english = English(puzzle, self._meaning.lexicon)
        self._equal: dict[tuple[int, int], bool] = {}
        self._compared: list[Formula] = []  # kept, so that the ids in `_equal` stay theirs

    def declarations(self) -> Iterator[str]:
        puzzle, vocabulary = self._puzzle, self._puzzle.vocabulary
        words = [
            *self._meaning.scene.meanings,
            *vocabulary.groups,
            *(v for u in puzzle.unknowns for v in u.values),
        ]
        declared = sum(1 if each.values == TRUTH_VALUES else len(each.values) for each in puzzle.attributes)
        if (
            declared > len(self._meaning.scene.meanings)
            or max(Counter(map(phrase_key, words)).values(), default=0) > 1
        ):
            raise InputError("two values of this puzzle are spelled alike, which the language does not allow")
        if puzzle.people:
            yield f"people: {self._people(puzzle.people)}"
        for traits, run in groupby(puzzle.attributes, lambda each: each.values == TRUTH_VALUES):
            attributes = list(run)
            if traits:
                yield "each may be: " + ", ".join(self._spelled(trait.name) for trait in attributes)
            for each in () if traits else attributes:
                lead = "a different" if each.distinct else article(each.name)
                yield f"each has {lead} {self._listing(each)}"
        yield from (f"unknown {self._listing(unknown)}" for unknown in puzzle.unknowns)
        yield from (
            f"group {self._spelled(name)}: {self._people(who)}" for name, who in vocabulary.groups.items()
        )
        if vocabulary.seating:
            yield f"seating: {vocabulary.seating}"

    def _spelled(self, word: str) -> str:
        return "/".join(map(English.word, (word, *self._puzzle.vocabulary.spellings.get(word, ()))))

    def _listing(self, unknown: Unknown) -> str:
        return f"{self._spelled(unknown.name)}: {', '.join(map(self._spelled, unknown.values))}"

    def _people(self, people: Sequence[str]) -> str:
        def run(seat: tuple[int, str]) -> object:
            numbered = re.fullmatch(r"(\D*)([1-9][0-9]{0,9})", seat[1])
            return (numbered[1], int(numbered[2]) - seat[0]) if numbered else seat

        runs = [
            [name for _, name in seats]
            for _, seats in groupby(enumerate(map(self._english.name, people)), run)
        ]
        return ", ".join(
            f"{names[0]} to {names[-1]}" if len(names) > 3 else ", ".join(names) for names in runs
        )

    def rules(self) -> Iterator[str]:
        for index, rule in enumerate(self._puzzle.rules):
            last = 0 < index == len(self._puzzle.rules) - 1
            for who, many, when in self._covered(rule, "Everyone else" if last else "Everyone"):
                manner = _PLURAL.get(rule.manner, rule.manner.value) if many else rule.manner.value
                words = re.split(r"(?i)\bwhen\b", rule.text, maxsplit=1)[-1]
                yield f"{who} {manner}{'' if when is TRUE else ' when ' + self._sentence(when, words)}."

    def _covered(self, rule: Rule, everyone: str) -> list[tuple[str, bool, Formula]]:
        """Whom the rule is about, whether that is a plural, and the condition."""
        english, people = self._english, rule.people
        if people is None and not rule.being:
            return [(everyone, False, rule.when)]
        words = [
            word
            for quality in rule.being
            for word, meant in self._meaning.scene.meanings.items()
            if meant == quality
        ]
        expressed = len(words) == len(rule.being)
        if people is not None:
            groups = {
                name: who for name, who in self._puzzle.vocabulary.groups.items() if people.issubset(who)
            }
            expressed &= bool(groups) and people == set(self._puzzle.people).intersection(*groups.values())
            words = [*groups, *words]
        if expressed:
            return [
                (
                    _capital(" ".join([*map(english.word, words[:-1]), english.plural(words[-1])])),
                    True,
                    rule.when,
                )
            ]
        covered = self._puzzle.people if people is None else sorted(people)
        return [(english.name(person), False, all_of([rule.covers(person)])) for person in covered]

    def facts(self) -> Iterator[str]:
        for fact in self._puzzle.facts:
            text = self._sentence(fact.formula, fact.text)
            as_rule = re.search(r"(?i)\b(lies?|tells? the truth)$", text) and any(
                reading.name == "rule" for reading in grammar().readings(self._tokens(text), "line")
            )
            yield f"({text})." if as_rule else f"{self._opening(text)}."

    def testimony(self) -> Iterator[str]:
        said = []
        for name, statement in self._puzzle.testimony.items():
            self._meaning.voice = statement.speaker, int(name.rpartition(".")[2])
            self._english.speaker = statement.speaker
            said.append((statement, self._opening(self._sentence(statement.formula, statement.text))))
        for (line, text), run in groupby(said, lambda pair: (pair[0].line, pair[1])):
            speakers = tuple(statement.speaker for statement, _ in run)
            if line and len(speakers) > 1 and speakers == self._puzzle.people:
                yield f"Everyone: {text}."
            elif line and len(set(speakers)) == len(speakers):
                yield f"{joined([self._english.name(speaker) for speaker in speakers])}: {text}."
            else:
                yield from (f"{self._english.name(speaker)}: {text}." for speaker in speakers)

    def _opening(self, text: str) -> str:
        return text if "NAME" in self._tokens(text)[0].kinds else _capital(text)

    def _tokens(self, text: str) -> list[Token]:
        return self._meaning.prepare(self._meaning.lexicon.tokens(pieces_of(text)))

    def _sentence(self, formula: Formula, text: str) -> str:
        """The author's words are used only if they are a sentence that means this very formula."""
        if text and not (isinstance(formula, Is) and self._english.sentence(formula) == text):
            try:
                tokens = self._tokens(text)
                readings = grammar().readings(tokens, "sentence")
                self._compared.append(self._meaning.read(tokens, readings))
                if self._same(formula, self._compared[-1]):
                    return self._restate(readings[0], tokens)
            except Refusal:
                pass
        return self._english.sentence(formula)

    def _same(self, first: Formula, second: Formula) -> bool:
        """As `==`, but a count that many statements share is compared once."""
        if isinstance(first, Not) and isinstance(second, Not):
            return self._same(first.part, second.part)
        if not (isinstance(first, Count) and isinstance(second, Count)):
            return first == second
        key = id(first.parts), id(second.parts)
        if key not in self._equal:
            self._equal[key] = len(first.parts) == len(second.parts) and all(
                map(self._same, first.parts, second.parts)
            )
        return first.totals == second.totals and self._equal[key]

    def _restate(self, node: Node, tokens: Sequence[Token]) -> str:
        children = [child for child in node.children if isinstance(child, Node)]
        if node.name == "bracket":
            inner = tokens[node.start].inner[1:]
            return f"({self._restate(grammar().readings(inner, 'sentence')[0], inner)})"
        if node.origin == "clause" and node.name not in _FRAMES and _has_sugar(node, tokens):
            try:
                return self._english.clause(self._meaning.read(tokens, [node]))
            except LimitError:
                pass
        parts = [self._restate(child, tokens) for child in children]
        if node.name in _CHAINS or node.name in _FRAMES:
            for index, child in enumerate(children):
                # A clause that ends in a name could take the next one into its list.
                runs_on = (
                    child.origin == "clause"
                    and child is not children[-1]
                    and "NAME" in tokens[child.end - 1].kinds
                )
                if runs_on or (node.origin == "clause" and child is children[-1] and child.name != "bracket"):
                    parts[index] = f"({parts[index]})"
            return (
                _CHAINS[node.name].join(parts) if node.name in _CHAINS else _FRAMES[node.name].format(*parts)
            )
        words = [_plain(token) for token in tokens[node.start : node.end]]
        if node.origin == "verb":
            verb = words[0].removesuffix("n't")
            return _LONG_FORMS.get(verb, verb) + " not" * (node.name == "negated")
        if node.origin == "one":
            return "at least one"
        if node.name == "described":
            return " ".join(words[:2])
        if node.origin == "owner":
            return "".join(words[:1]) + "'s" * (node.name == "name")
        for child, part in reversed([*zip(children, parts, strict=True)]):
            words[child.start - node.start : child.end - node.start] = [part]
        return " ".join(_LONG_FORMS.get(word, word) if word[0] == "'" else word for word in words).replace(
            " , ", ", "
        )


def _has_sugar(clause: Node, tokens: Sequence[Token]) -> bool:
    return any(
        node.name in _SUGAR
        or (node.name == "words" and sum(isinstance(child, int) for child in node.children) > 1)
        or (node.name == "any_quality" and tokens[node.start].key == "either")
        for node in walk(clause)
    )


def _plain(token: Token) -> str:
    if token.means and visible(token.raw) != token.raw:
        return quote(token.means.get("NAME") or next(iter(token.means.values())))
    return token.raw.strip(", \t") or "," if token.means else "I" if token.key == "i" else token.key


def _capital(text: str) -> str:
    return text[0].upper() + text[1:] if text[0].isascii() else text
