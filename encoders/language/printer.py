"""A syntax tree in its plainest words, which read back as the same formula."""

from typing import assert_never

from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.syntax import EVERY, MANY, NONE, Bounds, Parsed
from reason_engine.model.names import Turn
from reason_engine.model.puzzle import TRUTH_VALUES
from reason_engine.text.english import English, Number, be, connected, denied, habit, numeral
from reason_engine.text.words import article, joined


def printed(english: English, parsed: Parsed, turn: Turn | None) -> str:
    return _Printer(english, parsed, turn).sentence(parsed.tree)


class _Printer:
    def __init__(self, english: English, parsed: Parsed, turn: Turn | None) -> None:
        self._english, self._tokens, self._turn = english, parsed.tokens, turn

    def sentence(self, node: syntax.Sentence) -> str:
        english = self._english
        match node:
            case syntax.Readings(options):
                return self.sentence(options[0])
            case syntax.Joined(join, parts):
                return connected(join, [self._clause(part) for part in parts])
            case syntax.Denial(sentence):
                return denied(self.sentence(sentence))
            case syntax.Claim(subject, predicate):
                return self._claim(subject, predicate)
            case syntax.WouldSay(person, sentence):
                return f"{self._person(person)} would say that ({self.sentence(sentence)})"
            case syntax.OnlyWouldSay(word, sentence):
                return f"only {article(word)} {english.word(word)} would say that ({self.sentence(sentence)})"
            case syntax.Identity(described, affirmed, people):
                names = joined([self._person(each, "me") for each in people], "or")
                return f"{self._person(described)} {be('one', affirmed)} {names}"
            case syntax.Setting(name, affirmed, values, owner):
                name = name or next(each.name for each in english.puzzle.unknowns if values[0] in each.values)
                title = f"{self._owner(owner)} {english.word(name)}" if owner else english.word(name)
                listed = joined([english.word(each) for each in values], "or")
                return f"{title} {be('one', affirmed)} {listed}"
            case syntax.ThereAre(amount, group):
                words, number = self._so_many(amount, group)
                return f"there {be(number)} {words}"
            case syntax.More(larger, smaller):
                return f"there are more {self._group(larger)} than {self._group(smaller)}"
            case syntax.SentenceCount(amount, parts):
                listed = " or ".join(f"({self.sentence(part)})" for part in parts)
                return f"{_amount(amount, True)[0]} the following is true {listed}"
            case syntax.StatementCount(amount, owner, truth):
                words, number = _amount(amount, owner is not None)
                noun = f"{self._owner(owner)} statements" if owner else "statement" + "s" * (number == "many")
                return f"{words} {noun} {be(number)} {TRUTH_VALUES[truth]}"
            case syntax.StatementIs(owner, place, truth):
                turn = Turn(self._name(owner), place or 1) if owner else self._turn
                assert turn
                title = english.statement(turn, self._owner(owner or syntax.Speaker()))
                return f"{title} is {TRUTH_VALUES[truth]}"
        assert_never(node)

    def _clause(self, node: syntax.Sentence) -> str:
        """In brackets, unless no list in it could take in a part of the clause beside it."""
        plain = isinstance(node, syntax.Denial | syntax.WouldSay | syntax.Setting | syntax.StatementIs)
        if isinstance(node, syntax.Claim) and not isinstance(node.subject, syntax.People):
            first, *others = node.predicate.qualities
            plain = not others and isinstance(first, syntax.Words | syntax.Habit | syntax.Telling)
        return self.sentence(node) if plain else f"({self.sentence(node)})"

    def _claim(self, subject: syntax.Subject, said: syntax.Predicate) -> str:
        if isinstance(like := said.qualities[0], syntax.Like) and isinstance(subject, syntax.Person):
            attribute = like.attribute or self._english.puzzle.attributes[0].name
            pair = self._person(subject), self._person(like.person)
            return self._english.alike(*pair, attribute, said.verb.affirmed)
        words, number = self._subject(subject)
        qualities, affirmed = [self._quality(each, number) for each in said.qualities], said.verb.affirmed
        if isinstance(only := said.qualities[0], syntax.Habit | syntax.Making) and len(qualities) == 1:
            predicate = self._verb_phrase(only, number, affirmed)
        elif not affirmed and said.plain:  # which may follow "all", as "not" may not
            predicate = f"{be(number)} neither {' nor '.join(qualities * (1 + (len(qualities) == 1)))}"
        else:
            verb = be(number, affirmed)
            if isinstance(only, syntax.Words):
                verb = self._english.quality([only.words[-1].name], number, affirmed)[0]
            predicate = f"{verb} {joined(qualities, 'or')}"
        exclusive = isinstance(subject, syntax.People) and subject.join == "one"
        return f"{words} {predicate}{', but not both' * exclusive}"

    def _verb_phrase(self, node: syntax.Habit | syntax.Making, number: Number, affirmed: bool) -> str:
        if isinstance(node, syntax.Making):
            words, many = _amount(node.amount, False)
            noun = "statement" + "s" * (many == "many")
            return f"make{'s' * (number == 'one')} {words} {TRUTH_VALUES[node.truth]} {noun}"
        if affirmed:
            return habit(node.manner, number)
        return f"do{'es' * (number == 'one')} not {habit(node.manner, 'many')}"

    def _quality(self, node: syntax.Quality, number: Number) -> str:
        match node:
            case syntax.Words(words):
                return self._english.quality([word.name for word in words], number)[1]
            case syntax.NextTo(person):
                return f"next to {self._person(person, 'me')}"
            case syntax.Telling(truth):
                return "telling the truth" if truth else "lying"
            case syntax.Habit(manner):
                return "untruthful" if manner.value == "lies" else "truthful"
        return ""

    def _subject(self, node: syntax.Subject) -> tuple[str, Number]:
        if isinstance(node, syntax.SoMany):
            return self._so_many(node.amount, node.group)
        if not isinstance(node, syntax.People):
            return self._person(node), "I" if isinstance(node, syntax.Speaker | syntax.Pronoun) else "one"
        names = [self._person(each) for each in node.people]
        if node.join == "and":
            return joined(names), "many"
        number = self._subject(node.people[-1])[1]
        return f"neither {' nor '.join(names)}" if node.join == "nor" else joined(names, "or"), number

    def _so_many(self, amount: syntax.Amount, group: syntax.Group) -> tuple[str, Number]:
        words, number = _amount(amount, bool(group.listed or group.beside))
        return f"{words} {self._group(group, number == 'many').removeprefix('of ')}", number

    def _group(self, node: syntax.Group, many: bool = True) -> str:
        words = [word.name for word in node.words]
        if node.listed:
            return f"of {joined([self._person(each, 'me') for each in node.listed])}"
        if node.beside:
            return " ".join(["of", self._owner(node.beside), *map(self._english.word, words), "neighbours"])
        return self._english.people(words, many)

    def _name(self, node: syntax.Person) -> str:
        named = isinstance(node, syntax.Named)
        return self._tokens[node.span.start].means["NAME"] if named else self._english.speaker

    def _person(self, node: syntax.Person, myself: str = "I") -> str:
        if isinstance(node, syntax.Described):
            return f"the {self._english.people([node.word], many=False)}"
        return self._english.name(self._name(node)) if isinstance(node, syntax.Named) else myself

    def _owner(self, node: syntax.Person) -> str:
        return f"{self._person(node)}'s" if isinstance(node, syntax.Named) else "my"


def _amount(amount: syntax.Amount, of: bool) -> tuple[str, Number]:
    """The words, with "of" after them if that is asked for or needed, and the number of what follows."""
    assert isinstance(amount, Bounds)
    low, high, step, counting = amount
    if step > 1:
        return f"an {'odd' if low else 'even'} number of", "many"
    if amount in (EVERY, NONE):
        return ("all" if amount == EVERY else "none" if of else "no") + " of" * of, "many"
    if counting == "lead":
        bound = {(1, MANY): "more than", (0, MANY): "at least", (0, 0): "exactly", (-MANY, 0): "at most"}
        words = f"{bound.get((low, high), 'fewer than')} half"
    elif low == high:
        words = f"{'exactly' if counting == 'do' else 'all but'} {numeral(low)}"
    elif high == MANY:
        words = f"at least {numeral(low)}"
    elif low:
        words = f"between {numeral(low)} and {numeral(high)}"
    else:
        words = "fewer than zero" if high < 0 else f"at most {numeral(high)}"
    return words + " of" * (of or counting != "do"), "one" if words.endswith(" one") else "many"
