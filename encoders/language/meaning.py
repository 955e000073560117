"""What a sentence means. Each public method of `Meaning` below `read` is a node of the grammar."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

from reason_engine import formula as logic
from reason_engine.encoders.language.parsing import MAX_DEPTH, MAX_READINGS, Grammar, Node, nest
from reason_engine.encoders.language.scene import (
    EVERY,
    NONE,
    SOME,
    Amount,
    Described,
    Group,
    Person,
    Predicate,
    Scene,
    number_of,
)
from reason_engine.encoders.language.tokens import Lexicon, Refusal, Token, offset_of, text_of
from reason_engine.formula import TRUE, Formula, Is, negate
from reason_engine.model import Manner, Rule
from reason_engine.wording import counted, ordinal

_CLAUSES = ("clause", "denied")
_BRACKETABLE = ("sentence", "chain", "and_part", "or_part", "clause")
_SUGGESTIONS = 50  # for one file: the search for the nearest name is slow


class Subject(NamedTuple):
    claim: Callable[[Predicate], Formula]
    kind: str = ""  # "each", "either", "every" or "we"
    named: Sequence[Person] = ()


class Said(NamedTuple):
    """A predicate, and the words in it that do not go with every subject."""

    predicate: Predicate
    negated: bool = False
    together: str = ""  # "both" or "all"


class Who(NamedTuple):
    rule: Rule
    last: bool = False


class Meaning:
    """Reads sentences about one scene. It notes how each word was led in, and which stood for a person."""

    def __init__(self, scene: Scene, lexicon: Lexicon, grammar: Grammar) -> None:
        self.scene, self.lexicon, self.grammar = scene, lexicon, grammar
        self.leads: dict[str, tuple[int, str]] = {}  # word -> how sure, and the lead
        self.descriptions: list[str] = []
        self.voice = ("", 0)  # the speaker, and the number of this statement
        self._tokens: Sequence[Token] = ()
        self._node: Node
        self._presumed: list[str] = []  # words that the current clause needs to be true of just one person
        self._brackets: dict[int, Formula] = {}
        self._verb, self._of_testimony, self._mixed, self._depth, self._strangers = "is", False, False, 0, 0

    def prepare(self, tokens: Sequence[Token]) -> list[Token]:
        """Check the words, and nest the brackets."""
        for index, token in enumerate(tokens):
            if not token.kinds and token.key not in "()":
                self._strangers += 1
                if len(token.key) == 1 and not token.key.isalnum():
                    cause, hint = f"`{token.key}` has no meaning here", "End each sentence with a full stop."
                elif self._strangers > _SUGGESTIONS:
                    cause, hint = f"`{token.raw.strip()[:60]}` is not a declared name or word", ""
                else:
                    cause, hint = self.lexicon.stranger(token, self.grammar.words)
                raise Refusal(cause, hint, offset_of(tokens, index))
        return nest(tokens)

    def read(self, tokens: Sequence[Token], readings: list[Node]) -> Any:
        """The one meaning of these readings."""
        self._brackets, self._presumed, self._depth, self._of_testimony = {}, [], 0, False
        return self._read(tokens, readings)

    def _read(self, tokens: Sequence[Token], readings: list[Node]) -> Any:
        outer, self._tokens, self._mixed = (self._tokens, self._mixed), tokens, False
        first, *others = [self._value(reading) for reading in readings]
        rivals = [reading for reading, other in zip(readings[1:], others, strict=True) if other != first]
        if rivals or self._mixed or len(readings) > MAX_READINGS:
            raise _ambiguous(tokens, [readings[0], *(rivals or readings[1:])[:1]])
        self._tokens, self._mixed = outer
        return first

    def _value(self, node: Node) -> Any:
        tokens, presumed = self._tokens, len(self._presumed)
        children = [
            tokens[child] if isinstance(child, int) else self._value(child) for child in node.children
        ]
        self._node = node
        result = getattr(self, node.name)(*children)
        if len(self._presumed) > presumed and node.origin in _CLAUSES:
            result = logic.all_of([*map(self.scene.unique, dict.fromkeys(self._presumed[presumed:])), result])
            del self._presumed[presumed:]
        return result

    def refuse(self, cause: str, hint: str = "") -> NoReturn:
        raise Refusal(cause, hint, offset_of(self._tokens, self._node.start))

    def _learn(self, word: str, sureness: int, lead: str) -> None:
        if self.leads.get(word, (0, ""))[0] < sureness:
            self.leads[word] = sureness, lead

    def _stack(self, tokens: Sequence[Token]) -> tuple[str, ...]:
        """Words in a row, of which the last is a noun unless "people" follows."""
        noun = self._tokens[self._node.end - 1]
        for token in tokens:
            self._learn(token.means["WORD"], 2 + ("PLURAL" in token.means), "is a" if token is noun else "is")
        return tuple(token.means["WORD"] for token in tokens)

    # Rules

    def rule(self, who: Who, manner: Manner, when: Formula = TRUE) -> Who:
        return who._replace(rule=Rule(manner, who.rule.being, who.rule.people, when))

    def who_named(self, name: Token) -> Who:
        return Who(Rule(Manner.MAY_LIE, people=frozenset([name.means["NAME"]])))

    def who_being(self, *tokens: Token) -> Who:
        words, groups = self._stack(tokens), self.scene.puzzle.vocabulary.groups
        known = [frozenset(groups[word]) for word in words if word in groups]
        being = tuple(self.scene.meanings[word] for word in words if word not in groups)
        return Who(Rule(Manner.MAY_LIE, being, frozenset.intersection(*known) if known else None))

    def who_everyone(self) -> Who:
        return Who(Rule(Manner.MAY_LIE))

    def who_else(self) -> Who:
        return Who(Rule(Manner.MAY_LIE), last=True)

    def may_lie(self) -> Manner:
        return Manner.MAY_LIE

    def alternates(self) -> Manner:
        return Manner.ALTERNATES

    def tells_truth(self) -> Manner:
        return Manner.TELLS_TRUTH

    def lies(self) -> Manner:
        return Manner.LIES

    def _outside_rules(self) -> None:
        if self.scene.book is None:
            cause = "a rule's `when` cannot speak of who lies, or of what someone would say"
            self.refuse(cause, "Name the condition itself, such as `when Ann is a knave`.")

    # Sentences

    implies = staticmethod(logic.implies)
    iff = staticmethod(logic.iff)
    denial = not_all = staticmethod(negate)

    def all_of(self, *parts: Formula) -> Formula:
        return logic.all_of(parts)

    def any_of(self, *parts: Formula) -> Formula:
        return logic.any_of(parts)

    def one_of(self, *parts: Formula) -> Formula:
        if len(parts) != 2:
            self.refuse(
                "`but not both` needs exactly two choices", "Write `exactly one of`, or add brackets."
            )
        return logic.exactly(1, parts)

    def mixed(self, *parts: Formula) -> Formula:
        self._mixed = True
        return logic.exactly(0, parts)  # it is refused, so any formula that tells the readings apart will do

    def bracket(self, token: Token) -> Formula:
        tokens, node, inner = self._tokens, self._node, token.inner[1:]
        # Each "that" outside the bracket may be one more level around it.
        levels = max(1, sum([each.key == "that" for each in tokens[: node.start]]))
        self._depth += levels
        if self._depth > MAX_DEPTH:
            self.refuse(f"this is nested past the limit of {MAX_DEPTH} levels")
        try:
            if id(token) not in self._brackets:  # read once, however many readings the words around it have
                self._brackets[id(token)] = self._read(inner, self.grammar.readings(inner, "sentence"))
        except Refusal as refusal:
            refusal.offset += len(text_of([*tokens[: node.start], token.inner[0]]))
            raise
        self._depth -= levels
        return self._brackets[id(token)]

    # Clauses

    def would_say(self, person: Person, sentence: Formula) -> Formula:
        self._outside_rules()
        manners = (Manner.TELLS_TRUTH, Manner.LIES)
        honest, liar = (self.scene.about(person, self.scene.behaving(manner)) for manner in manners)
        return logic.any_of([logic.all_of([negate(honest), negate(liar)]), logic.iff(honest, sentence)])

    def claim(self, subject: Subject, said: Said) -> Formula:
        if said.negated and subject.kind in ("every", "we"):
            hint = (
                "Write `no ...` if it holds of none of them, or `not all ...` if it fails for at least one."
            )
            self.refuse("`all`, `every` or `everyone` with `not` can be read in two ways", hint)
        if said.together and subject.kind == "either":
            hint = f"Write `and` if it holds of each, or leave out `{said.together}` if one is enough."
            self.refuse(f"`or` with `{said.together}` can be read in two ways", hint)
        size = {"each": len(subject.named), "we": len(self.scene.puzzle.people)}.get(subject.kind, 2)
        if said.together == "both" and size != 2:
            self.refuse(f"`both` needs two people, and this is {size:,}", "Write `all`, or name the two.")
        of_testimony, self._of_testimony = self._of_testimony, False
        for person in subject.named if of_testimony else ():
            if isinstance(person, str) and person not in self.scene.said:
                hint = f"For the rule in force, write `{person} lies` or `{person} tells the truth`."
                self.refuse(f"{person} says nothing, so is neither lying nor telling the truth", hint)
        return subject.claim(said.predicate)

    def claim_of_one(self, first: Person, second: Person, said: Said) -> Formula:
        subject = self._listed(lambda parts: logic.exactly(1, parts), "either", (first, second))
        return self.claim(subject, said)

    def claim_of_all(self, every: Amount, group: Group, said: Said) -> Formula:
        return self.claim(self.so_many(every, group), said)

    def claim_of_everyone(self, said: Said) -> Formula:
        return self.claim(self.everyone(), said)

    def claim_together(self, subject: Subject, together: Token, predicate: Predicate) -> Formula:
        if subject.kind not in ("each", "we"):
            hint = "Name the people, as in `Ann and Ben are not both knaves`, or start with `not all`."
            self.refuse(f"`not {together.key}` can be read in two ways here", hint)
        return self.claim(subject, Said(predicate, together=together.key))

    def identity(self, person: Described, affirmed: bool, *names: str) -> Formula:
        among = logic.any_of(map(self.scene.being(person.word), names))
        return among if affirmed else negate(among)

    def compare(self, first: Person, second: Person, same: bool, attribute: Token) -> Formula:
        scene, name = self.scene, attribute.means["ATTRIBUTE"]
        values = next(each.values for each in scene.puzzle.attributes if each.name == name)
        pairs = [[scene.about(person, scene.being(value)) for person in (first, second)] for value in values]
        alike = logic.iff(*pairs[0]) if len(pairs) == 2 else logic.any_of(map(logic.all_of, pairs))
        return alike if same else negate(alike)

    def setting(self, unknown: Token, affirmed: bool, *values: Token) -> Formula:
        return self._setting(unknown.means["UNKNOWN"], affirmed, values)

    def it_is(self, affirmed: bool, *values: Token) -> Formula:
        value = values[0].means["VALUE"]
        name = next(unknown.name for unknown in self.scene.puzzle.unknowns if value in unknown.values)
        return self._setting(name, affirmed, values)

    def _setting(self, name: str, affirmed: bool, tokens: Sequence[Token]) -> Formula:
        declared = next(unknown.values for unknown in self.scene.puzzle.unknowns if unknown.name == name)
        values = [token.means["VALUE"] for token in tokens]
        for value in values:
            if value not in declared:
                self.refuse(
                    f"{value} is not a value of {name}", f"Its values are {', '.join(declared[:20])}."
                )
        among = logic.any_of([Is(name, value) for value in values])
        return among if affirmed else negate(among)

    def there_are(self, amount: Amount, group: Group) -> Formula:
        if amount.every:
            self.refuse("`there are all ...` has no meaning", "Write `everyone is ...`.")
        return self.scene.so_many(amount, group, None)

    def more(self, word: Token, first: Group, second: Group) -> Formula:
        return self.scene.more(first, second) if word.key == "more" else self.scene.more(second, first)

    def statement_count(self, amount: Amount, speaker: str | None, truth: Token) -> Formula:
        return amount.of(self.scene.statements(speaker, (truth.key == "true") != amount.every))

    def statement_is(self, name: str, affirmed: bool, truth: Token) -> Formula:
        return Is(name, "true" if affirmed == (truth.key == "true") else "false")

    # Subjects

    def _listed(
        self, join: Callable[[list[Formula]], Formula], kind: str, people: Sequence[Person]
    ) -> Subject:
        return Subject(lambda test: join([self.scene.about(person, test) for person in people]), kind, people)

    def each_of(self, *people: Any) -> Subject:
        if isinstance(people[0], Token):
            people = people[1:]
            if len(people) != 2:
                self.refuse(f"`both` needs two people, and this is {len(people)}", "Leave it out.")
        return self._listed(logic.all_of, "each", people)

    def some_of(self, *people: Person) -> Subject:
        return self._listed(logic.any_of, "either", people)

    def none_of(self, *people: Person) -> Subject:
        return self._listed(lambda parts: logic.exactly(0, parts), "", people)

    def so_many(self, amount: Amount, group: Group) -> Subject:
        named = group.members if group.listed else None
        return Subject(
            lambda test: self.scene.so_many(amount, group, test), "every" * amount.every, named or ()
        )

    def both_neighbours(self, _: Token, group: Group) -> Subject:
        return self.so_many(EVERY, group)

    def everyone(self) -> Subject:
        return self.so_many(EVERY, Group())

    def we(self) -> Subject:
        return self.everyone()._replace(kind="we")

    def someone(self) -> Subject:
        return self.so_many(SOME, Group())

    def nobody(self) -> Subject:
        return self.so_many(NONE, Group())

    # Predicates

    def being(self, affirmed: bool, predicate: Predicate) -> Said:
        return Said(predicate) if affirmed else Said(self.scene.negated(predicate), negated=True)

    def being_together(self, together: Token, predicate: Predicate) -> Said:
        return Said(predicate, together=together.key)

    def being_neither(self, *predicates: Predicate) -> Said:
        return Said(self.scene.negated(self.any_quality(*predicates)))

    def making(self, amount: Amount, truth: Token) -> Said:
        return Said(self.scene.making(amount, truth.key == "true"))

    def behaving(self, manner: Manner) -> Said:
        self._outside_rules()
        return Said(self.scene.behaving(manner))

    def any_quality(self, *predicates: Predicate) -> Predicate:
        return predicates[0] if len(predicates) == 1 else self.scene.joined(logic.any_of, predicates)

    def words(self, *tokens: Any) -> Predicate:
        lead, words = (tokens[0], tokens[1:]) if isinstance(tokens[0], str) else ("", tokens)
        last = words[-1].means
        self._learn(last["WORD"], *((3, "is a") if "PLURAL" in last else (4, self._verb + lead)))
        tests = [self.scene.being(token.means["WORD"]) for token in words]
        return tests[0] if len(tests) == 1 else self.scene.joined(logic.all_of, tuple(tests))

    def lead(self, *tokens: Token) -> str:
        return "".join([" a" if token.key == "an" else " " + token.key for token in tokens])

    def next_to(self, person: Person) -> Predicate:
        self._need_seats()
        return self.scene.next_to(person)

    def lying(self) -> Predicate:
        self._outside_rules()
        self._of_testimony = True
        return self.scene.making(SOME, False)

    def truthful(self) -> Predicate:
        return self.scene.negated(self.lying())

    def affirmed(self, verb: Token) -> bool:
        self._verb = "has" if verb.key.startswith("ha") else "is"
        return True

    def negated(self, verb: Token) -> bool:
        return not self.affirmed(verb)

    def same(self) -> bool:
        return True

    def different(self) -> bool:
        return False

    # People, amounts, groups and statements

    def name(self, token: Token) -> str:
        return token.means["NAME"]

    def speaker(self) -> str:
        if not self.voice[0]:
            hint = "Name the person, or start the line with the speaker, as in `Ann: I am a knight.`"
            self.refuse("nobody speaks here, so `I`, `me` and `my` mean no one", hint)
        return self.voice[0]

    def described(self, token: Token) -> Described:
        word = token.means["WORD"]
        self._presumed.append(word)
        self.descriptions.append(word)
        return Described(word)

    def bounded(self, bound: Token, token: Token) -> Amount:
        number = number_of(token.means["NUMBER"])
        return {"exactly": Amount(number, number), "least": Amount(number), "most": Amount(0, number)}[
            bound.key
        ]

    def every(self) -> Amount:
        return EVERY

    def some(self) -> Amount:
        return SOME

    def none(self) -> Amount:
        return NONE

    def parity(self, word: Token) -> Amount:
        return Amount(int(word.key == "odd"), step=2)

    def bare_number(self, token: Token) -> Amount:
        number = token.key[:20]
        self.refuse(
            "a bare number can be read in two ways", f"Write `exactly {number}` or `at least {number}`."
        )

    def people(self, *words: Token) -> Group:
        return Group(self._stack(words))

    def listed(self, *names: str) -> Group:
        return Group(members=tuple(dict.fromkeys(names)), listed=True)

    def neighbours(self, owner: str, *words: Token) -> Group:
        self._need_seats()
        return Group(tuple(token.means["WORD"] for token in words), self.scene.neighbours(owner))

    def _need_seats(self) -> None:
        if not self.scene.puzzle.vocabulary.seating:
            hint = "Add a line such as `seating: circle`, `seating: row` or `seating: rows of 3`."
            self.refuse("nobody has neighbours until the seating is declared", hint)

    def all_statements(self) -> None:
        return None

    of_the_statements = all_statements

    def own_statements(self, owner: str) -> str:
        return owner

    def numbered(self, owner: str, which: Token | None = None) -> str:
        made = self.scene.said.get(owner, 0)
        number = number_of(which.means["ORDINAL"]) if which else 1
        if not 1 <= number <= made:
            lacks = f"{ordinal(number)} statement" if made and number else "such statement"
            self.refuse(f"{owner} has no {lacks}", f"{owner} makes {counted(made, 'statement')}.")
        if not which and made > 1:
            self.refuse(
                f"{owner} makes {made:,} statements", f"Say which, as in `{owner}'s first statement`."
            )
        return f"{owner}.{number}"

    def this_statement(self) -> str:
        if not self.voice[0]:
            self.refuse("`this statement` needs a speaker", "Start the line with one, as in `Ann:`.")
        return "{}.{}".format(*self.voice)


def _ambiguous(tokens: Sequence[Token], readings: list[Node]) -> Refusal:
    """Show the readings, each with brackets around the parts that the other does not have."""
    spans = [
        {(node.start, node.end) for node in walk(each) if node.origin in _BRACKETABLE} for each in readings
    ]
    mixed = {(node.start, node.end) for node in walk(readings[0]) if node.name == "mixed"}
    common = spans[0] & spans[1] if len(spans) == 2 else spans[0] - mixed
    lines = []
    for own in spans:
        words = [token.raw for token in tokens]
        for start, end in own - common:
            word = words[start].lstrip()
            words[start] = words[start].removesuffix(word) + "(" + word
            words[end - 1] += ")"
        lines.append("  " + "".join(words).strip()[:400])
    if len(lines) == 1:
        return Refusal(
            "`and` and `or` are mixed without brackets", f"Add them, as in:\n{lines[0]}", offset_of(tokens, 0)
        )
    hint = "\n".join(["Write the one that you mean:", *lines])
    if lines[0] == lines[1]:
        hint = "One of its words has two uses. Put a name in double quotes, or declare another word."
    return Refusal("this sentence has more than one reading", hint, offset_of(tokens, 0))


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        if not isinstance(child, int):
            yield from walk(child)
