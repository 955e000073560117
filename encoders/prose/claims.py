"""What the claims in claims.lark mean."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from reason_engine import formula as logic
from reason_engine.encoders.language.meaning import Meaning, Said, Subject
from reason_engine.encoders.language.parsing import Grammar, grammar_text
from reason_engine.encoders.language.scene import EVERY, Amount, Group, Person, Predicate, Scene, number_of
from reason_engine.encoders.language.tokens import Lexicon, Token
from reason_engine.formula import Formula, negate
from reason_engine.model import Manner


@cache
def grammar() -> Grammar:
    return Grammar(
        grammar_text() + files(__package__).joinpath("claims.lark").read_text("utf-8"), ["sentence"]
    )


class _Whole(NamedTuple):
    """ "All three", which must be the size of its list."""

    size: int


class Claims(Meaning):
    """With `exclusive`, "either ... or" rules out both. It notes whom it met, and how they were spoken of."""

    def __init__(self, scene: Scene, lexicon: Lexicon, exclusive: bool = False) -> None:
        super().__init__(scene, lexicon, grammar())
        self._exclusive = exclusive
        self._honest, self._liar = scene.puzzle.attributes[0].values
        self.met: dict[str, None] = {}
        self.saw_either = self.saw_everyone = False

    def name(self, token: Token) -> str:
        self.met[token.means["NAME"]] = None
        return super().name(token)

    def people(self, *words: Token) -> Group:
        self.saw_everyone = True
        return super().people(*words)

    def so_many(self, amount: Amount, group: Group) -> Subject:
        self.saw_everyone |= group.members is None
        return super().so_many(amount, group)

    def _or(self) -> Callable[[list[Formula]], Formula]:
        either = self._tokens[self._node.start].key == "either"
        self.saw_either |= either
        return (lambda parts: logic.exactly(1, parts)) if either and self._exclusive else logic.any_of

    def any_of(self, *parts: Formula) -> Formula:
        return self._or()(list(parts))

    def some_of(self, *people: Person) -> Subject:
        return self._listed(self._or(), "either", people)

    # Honesty is a person's kind, whether or not they speak.

    def truthful(self) -> Predicate:
        return self.scene.being(self._honest)

    def lying(self) -> Predicate:
        return self.scene.being(self._liar)

    def behaving(self, manner: Manner) -> Said:
        return Said(self.lying() if manner is Manner.LIES else self.truthful())

    def never(self, manner: Manner) -> Said:
        return Said(
            self.truthful() if manner is Manner.LIES else self.lying(),
            self._tokens[self._node.start].key != "never",
        )

    def always_being(self, predicate: Predicate) -> Said:
        return Said(predicate)

    def all_behaving(self, subject: Subject, together: Token, manner: Manner) -> Formula:
        return self.claim(subject, self.behaving(manner)._replace(together=together.key))

    def trusted(self, person: str) -> Formula:
        return self.truthful()(person)

    def distrusted(self, person: str) -> Formula:
        return self.lying()(person)

    def would_say(self, person: Person, sentence: Formula) -> Formula:
        return logic.iff(self.scene.about(person, self.truthful()), sentence)

    def only_would_say(self, role: Token, sentence: Formula) -> Formula:
        return sentence if role.means["WORD"] == self._honest else negate(sentence)

    # Likeness

    def alike(
        self, first: Person, second: Person, affirmed: bool, same: bool, _: Token | None = None
    ) -> Formula:
        equal = logic.iff(*(self.scene.about(person, self.truthful()) for person in (first, second)))
        return equal if affirmed == same else negate(equal)

    def alike_to(self, first: Person, affirmed: bool, same: bool, *rest: Token | Person) -> Formula:
        second = rest[-1]
        assert not isinstance(second, Token)
        return self.alike(first, second, affirmed, same)

    def both_or_both(self, first: Person, second: Person, *qualities: Predicate) -> Formula:
        return logic.any_of(self.each_of(first, second).claim(quality) for quality in qualities)

    # Counts

    def only(self, token: Token) -> Amount:
        number = number_of(token.means["NUMBER"])
        return Amount(number, number)

    def bare_number(self, token: Token) -> Amount:
        """After "or" and before "of them" it is exact, like the count that it is set against."""
        around = self._tokens[max(0, self._node.start - 1) : self._node.end + 2]
        if [each.key for each in around if each is not token] != ["or", "of", "them"]:
            super().bare_number(token)
        return self.only(token)

    def whole(self, token: Token) -> _Whole:
        return _Whole(2 if token.key == "both" else number_of(token.means["NUMBER"]))

    def counted(self, amount: Amount | _Whole, *names: str) -> tuple[Amount, Group]:
        if isinstance(amount, _Whole) and amount.size != len(names):
            self.refuse(f"it counts {amount.size} people, but names {len(names)}")
        return EVERY if isinstance(amount, _Whole) else amount, self.listed(*names)

    def counted_claim(self, counted: tuple[Amount, Group], said: Said) -> Formula:
        return self.claim(self.so_many(*counted), said)

    def one_count_or_another(
        self, first: tuple[Amount, Group], said: Said, amount: Amount | _Whole, other: Said | None = None
    ) -> Formula:
        second = self.counted(amount, *first[1].members or ())
        return self._or()([self.counted_claim(first, said), self.counted_claim(second, other or said)])

    def among(self, *parts: str | Amount | Said) -> Formula:
        *names, amount, said = parts
        assert isinstance(amount, Amount) and isinstance(said, Said)
        return self.counted_claim((amount, self.listed(*map(str, names))), said)

    def of_the_following(self, amount: Amount, *options: Formula) -> Formula:
        return amount.of(tuple(map(negate, options)) if amount.every else options)
