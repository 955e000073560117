"""From a syntax tree to a formula about one puzzle. What parses but has no one meaning is refused here."""

from collections.abc import Sequence
from typing import NoReturn, assert_never

from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.scene import Crowd, Scene, Someone, Test, counted
from reason_engine.encoders.language.sentences import ambiguous
from reason_engine.encoders.language.syntax import EVERY, SOME, Bounds, Node, Parsed
from reason_engine.encoders.language.tokens import Refusal, Token, offset_of
from reason_engine.model.formula import TRUE, Formula, Is, all_of, any_of, combined, exactly, iff, negate
from reason_engine.model.names import Turn, key
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Rule, Unknown
from reason_engine.model.rules import honesty
from reason_engine.text import words as english


class Expander:
    """Expands sentences about one scene.

    With `by_kind`, to be lying is to be of the kind that lies. With `exclusive`, *either* rules out both.
    """

    def __init__(self, scene: Scene, by_kind: bool = False, exclusive: bool = False) -> None:
        self.scene, self._by_kind, self._exclusive = scene, by_kind, exclusive
        self._tokens: Sequence[Token] = ()
        self._turn: Turn | None = None
        self._presumed: list[Crowd] = []  # what the current clause needs to be just one person
        # For a plain claim about a name, which is most of a large file: its test, and where the name stands.
        self._plain: dict[Node, tuple[Test, int]] = {}

    def formula(self, parsed: Parsed, turn: Turn | None = None) -> Formula:
        """`turn` is the statement that the sentence is, if it is one."""
        self._tokens, self._turn, self._presumed = parsed.tokens, turn, []
        return self._sentence(parsed.tree)

    def rule(self, line: syntax.RuleLine, tokens: Sequence[Token]) -> Rule:
        self._tokens, groups = tokens, self.scene.puzzle.vocabulary.groups
        when = self.formula(Parsed(line.when, tokens)) if line.when else TRUE
        if isinstance(line.who, syntax.Named):
            return Rule(line.manner, people=frozenset([self._name(line.who)]), when=when)
        words = [word.name for word in line.who.words] if line.who else []
        known = [frozenset(groups[word]) for word in words if word in groups]
        being = tuple(self._sense(word, line) for word in words if word not in groups)
        return Rule(line.manner, being, frozenset.intersection(*known) if known else None, when)

    def _refuse(self, node: Node, cause: str, hint: str = "") -> NoReturn:
        raise Refusal(cause, hint, offset_of(self._tokens, node.span.start))

    # Sentences

    def _sentence(self, node: syntax.Sentence) -> Formula:
        if plain := self._plain.get(node):
            return plain[0](self._tokens[plain[1]].means["NAME"])
        if isinstance(node, syntax.Joined):
            if node.join == "one" and len(node.parts) != 2:
                hint = "Write `exactly one of`, or add brackets."
                self._refuse(node, "`but not both` needs exactly two choices", hint)
            join = "one" if node.either and self._exclusive else node.join
            return combined(join, [*map(self._sentence, node.parts)])
        outer = len(self._presumed)
        formula = self._claim(node) if isinstance(node, syntax.Claim) else self._clause(node)
        if len(self._presumed) > outer:  # a clause is false unless each description in it fits one person
            formula = all_of([*map(self.scene.unique, dict.fromkeys(self._presumed[outer:])), formula])
            del self._presumed[outer:]
        return formula

    def _clause(self, node: syntax.Sentence) -> Formula:
        scene = self.scene
        match node:
            case syntax.Claim() | syntax.Joined():
                return self._sentence(node)
            case syntax.Readings(options):
                first, *others = map(self._sentence, options)
                for option, other in zip(options[1:], others, strict=True):
                    if other != first:
                        raise ambiguous(self._tokens, [options[0], option])
                return first
            case syntax.Denial(sentence):
                return negate(self._sentence(sentence))
            case syntax.WouldSay(person, sentence):
                who, said = self._person(person), self._sentence(sentence)
                manners = (Manner.TELLS_TRUTH, Manner.LIES)
                honest, liar = (scene.about(who, self._habit(node, m)) for m in manners)
                free = [] if self._by_kind else [all_of([negate(honest), negate(liar)])]
                return any_of([*free, iff(honest, said)])
            case syntax.OnlyWouldSay(word, sentence):
                honest_kind, sense = honesty(scene.puzzle), self._sense(word, node)
                if not honest_kind or sense[0] != honest_kind[0]:
                    self._refuse(node, "`only ... would say` needs two kinds, honest and lying")
                return self._sentence(sentence) if sense == honest_kind else negate(self._sentence(sentence))
            case syntax.Identity(described, affirmed, people):
                (test,) = self._described(described).tests
                return _affirmed(any_of([test(self._name(each)) for each in people]), affirmed)
            case syntax.Setting():
                return _affirmed(self._setting(node), node.affirmed)
            case syntax.ThereAre(amount, group):
                if (bounds := self._bounds(amount)).of != "do":
                    self._refuse(node, "`there are` needs a number", "Write `all of us are ...`.")
                return scene.there_are(bounds, self._crowd(group))
            case syntax.More(larger, smaller):
                return scene.more(self._crowd(larger), self._crowd(smaller))
            case syntax.SentenceCount(amount, parts):
                found = tuple(map(self._sentence, parts))
                return counted(self._bounds(amount), lambda do: found if do else tuple(map(negate, found)))
            case syntax.StatementCount(amount, owner, truth):
                return scene.of_statements(self._bounds(amount), self._name(owner) if owner else None, truth)
            case syntax.StatementIs():
                return Is(self._statement(node).key, TRUTH_VALUES[node.truth])
        assert_never(node)

    def _claim(self, node: syntax.Claim) -> Formula:
        scene, subject, said = self.scene, node.subject, node.predicate
        self._check_together(node)
        if isinstance(subject, syntax.SoMany):
            bounds, crowd = self._bounds(subject.amount), self._crowd(subject.group)
            if bounds == EVERY and not said.plain:
                hint = "Write `no ...` if it holds of none of them, or `not all ...` if it fails for some."
                self._refuse(node, "`all`, `every` or `everyone` with `not` can be read in two ways", hint)
            named = crowd.members if subject.group.listed else ()
            return scene.so_many(bounds, crowd, self._test(node, named))
        listed = subject if isinstance(subject, syntax.People) else syntax.People("and", (subject,))
        people = [self._person(each) for each in listed.people]
        test = self._test(node, people)
        parts = [scene.about(person, test) for person in people]
        if listed.join == "nor":
            return exactly(0, parts)
        return combined("one" if listed.either and self._exclusive else listed.join, parts)

    def _check_together(self, node: syntax.Claim) -> None:
        """*Both* and *all* must fit their subject."""
        subject, together = node.subject, node.predicate.together
        if isinstance(subject, syntax.People) and subject.both and len(subject.people) != 2:
            cause = f"`both` needs two people, and this is {len(subject.people)}"
            self._refuse(subject, cause, "Leave it out.")
        if not together:
            return
        if isinstance(subject, syntax.SoMany):
            size = len(self.scene.puzzle.people) if subject.we else None
        else:
            size = 1
            if isinstance(subject, syntax.People):
                size = len(subject.people) if subject.join == "and" else None
        if size is None and together.startswith("not"):
            hint = "Name the people, as in `Ann and Ben are not both knaves`, or start with `not all`."
            self._refuse(node, f"`{together}` can be read in two ways here", hint)
        if isinstance(subject, syntax.People) and subject.join in ("or", "one"):
            hint = f"Write `and` if it holds of each, or leave out `{together}` if one is enough."
            self._refuse(node, f"`or` with `{together}` can be read in two ways", hint)
        if together.endswith("both") and size not in (2, None):
            hint = "Write `all`, or name the two."
            self._refuse(node, f"`both` needs two people, and this is {size:,}", hint)

    def _setting(self, node: syntax.Setting) -> Formula:
        puzzle = self.scene.puzzle
        declared = puzzle.attributes if node.owner else puzzle.unknowns
        fitting = [u for u in declared if (u.name == node.name if node.name else node.values[0] in u.values)]
        if len(fitting) > 1:
            names = english.joined([each.name for each in fitting])
            self._refuse(node, f"{node.values[0]} is a value of {names}", "Say which.")
        for value in node.values:
            if value not in fitting[0].values:
                hint = f"Its values are {', '.join(fitting[0].values[:20])}."
                self._refuse(node, f"{value} is not a value of {fitting[0].name}", hint)
        name = key(self._name(node.owner), fitting[0].name) if node.owner else fitting[0].name
        return any_of([Is(name, value) for value in node.values])

    def _statement(self, node: syntax.StatementIs) -> Turn:
        if node.owner is None:
            if not self._turn:
                self._refuse(node, "`this statement` needs a speaker", "Start the line as in `Ann:`.")
            return self._turn
        owner, number = self._name(node.owner), 1 if node.number is None else node.number
        made = self.scene.said[owner]
        if not 1 <= number <= made:
            lacks = f"{english.ordinal(number)} statement" if made and number else "such statement"
            hint = f"{owner} makes {english.counted(made, 'statement')}."
            self._refuse(node, f"{owner} has no {lacks}", hint)
        if node.number is None and made > 1:
            hint = f"Say which, as in `{owner}'s first statement`."
            self._refuse(node, f"{owner} makes {made:,} statements", hint)
        return Turn(owner, number)

    # What is said of a subject

    def _test(self, node: syntax.Claim, named: Sequence[Someone] | None) -> Test:
        scene, said = self.scene, node.predicate
        test = scene.joined(any_of, tuple(map(self._quality, said.qualities)))
        test = test if said.verb.affirmed else scene.negated(test)
        if not self._by_kind and any(isinstance(each, syntax.Telling) for each in said.qualities):
            for person in named or ():
                if isinstance(person, str) and not scene.said[person]:
                    hint = f"For the rule in force, write `{person} lies` or `{person} tells the truth`."
                    cause = f"{person} says nothing, so is neither lying nor telling the truth"
                    self._refuse(node, cause, hint)
        if isinstance(node.subject, syntax.Named) and all(type(q) is syntax.Words for q in said.qualities):
            self._plain[node] = test, node.subject.span.start
        return test

    def _quality(self, node: syntax.Quality) -> Test:
        scene = self.scene
        match node:
            case syntax.Words(words):
                return scene.joined(all_of, tuple(self._word(word.name, node) for word in words))
            case syntax.NextTo(person):
                self._need_seats(node)
                return scene.next_to(self._person(person))
            case syntax.Telling(truth) if self._by_kind:
                return self._habit(node, Manner.TELLS_TRUTH if truth else Manner.LIES)
            case syntax.Telling(truth):
                self._outside_rules(node)
                return scene.negated(scene.making(SOME, False)) if truth else scene.making(SOME, False)
            case syntax.Making(amount, truth):
                return scene.making(self._bounds(amount), truth)
            case syntax.Habit(manner):
                return self._habit(node, manner)
            case syntax.Like(person, attribute):
                return scene.like(self._person(person), self._attribute(attribute, node))
        assert_never(node)

    def _habit(self, node: Node, manner: Manner) -> Test:
        self._outside_rules(node)
        return self.scene.behaving(manner)

    def _outside_rules(self, node: Node) -> None:
        if self.scene.precedence is None:
            cause = "a rule's `when` cannot speak of who lies, or of what someone would say"
            self._refuse(node, cause, "Name the condition itself, such as `when Ann is a knave`.")

    def _word(self, word: str, node: Node) -> Test:
        self._sense(word, node)
        return self.scene.being(word)

    def _sense(self, word: str, node: Node) -> tuple[str, str]:
        senses = self.scene.senses.get(word, [])
        if len(senses) > 1:
            attributes = [attribute for attribute, _ in senses]
            hint = f"Say which, as in `Ann's {attributes[0]} is {word}`."
            self._refuse(node, f"{word} is a value of {english.joined(attributes)}", hint)
        return senses[0] if senses else ("", word)

    def _attribute(self, name: str | None, node: Node) -> Unknown:
        found = [each for each in self.scene.puzzle.attributes if name in (each.name, None)]
        if len(found) != 1:
            self._refuse(node, "it is not said in what they are alike", "Name it, as in `the same kind`.")
        return found[0]

    # People, groups and amounts

    def _person(self, node: syntax.Person) -> Someone:
        return self._described(node) if isinstance(node, syntax.Described) else self._name(node)

    def _described(self, node: syntax.Described) -> Crowd:
        self._presumed.append(Crowd((self._word(node.word, node),)))
        return self._presumed[-1]

    def _name(self, node: syntax.Person) -> str:
        if isinstance(node, syntax.Named):
            return self._tokens[node.span.start].means["NAME"]
        if isinstance(node, syntax.Pronoun) and not self._by_kind:
            self._refuse(node, "it is not clear who this is", "Name the person.")
        if not self._turn:
            hint = "Name the person, or start the line with the speaker, as in `Ann: I am a knight.`"
            self._refuse(node, "nobody speaks here, so `I`, `me` and `my` mean no one", hint)
        return self._turn.owner

    def _crowd(self, node: syntax.Group) -> Crowd:
        members = tuple(dict.fromkeys(map(self._name, node.listed))) or None
        if node.beside:
            self._need_seats(node)
            members = self.scene.neighbours(self._name(node.beside))
        size = len(self.scene.puzzle.people if members is None else members)
        if node.size not in (None, size):
            self._refuse(node, f"it counts {node.size} people, but there are {size}")
        return Crowd(tuple(self._word(word.name, node) for word in node.words), members)

    def _need_seats(self, node: Node) -> None:
        if not self.scene.seating:
            hint = "Add a line such as `seating: circle`, `seating: row` or `seating: rows of 3`."
            self._refuse(node, "nobody has neighbours until the seating is declared", hint)

    def _bounds(self, amount: syntax.Amount) -> Bounds:
        if isinstance(amount, syntax.Bare):
            number = self._tokens[amount.span.start].key[:20]
            hint = f"Write `exactly {number}` or `at least {number}`."
            self._refuse(amount, "a bare number can be read in two ways", hint)
        return amount


def _affirmed(formula: Formula, affirmed: bool) -> Formula:
    return formula if affirmed else negate(formula)
