"""What *he*, *them*, *the others* and a left-out predicate stand for. Each has one meaning, or is refused."""

from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn, TypeVar

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.forms.claims import denied
from reason_engine.encoders.language.syntax import Node, Parsed, walk
from reason_engine.encoders.language.tokens import Refusal, offset_of, words_of
from reason_engine.model.puzzle import Manner

_Node = TypeVar("_Node", bound=Node)


class Setting(NamedTuple):
    """Where a sentence stands. `before` is the sentence before it in the same voice, already resolved."""

    spoken: bool = False
    before: Parsed | None = None
    same_line: bool = False
    reported: bool = False  # as in "Ann said that she ..."
    asked: bool = False  # a question put to the speaker
    interrupted: bool = False  # whether another has spoken since `before`
    alone: bool = False  # whether it must mean the same after any sentence


@lru_cache(maxsize=4096)
def _refers(tree: Node) -> bool:
    return any(
        isinstance(node, s.Reference)
        or (isinstance(node, s.Group) and node.refers)
        or (isinstance(node, s.StatementCount) and node.which in ("those", "other"))
        or (isinstance(node, s.StatementIs) and (node.truth is None or node.which.near == "that"))
        for node in walk(tree)
    )


def resolved(parsed: Parsed, setting: Setting) -> Parsed:
    if not (setting.asked or _refers(parsed.tree)):
        return parsed
    return Parsed(_Resolver(parsed, setting).node(parsed.tree), parsed.tokens)


class _Past:
    """What one sentence has spoken of so far."""

    def __init__(self) -> None:
        self.people: dict[object, s.Person] = {}
        self.lists: list[s.People | s.Described] = []
        self.counts: list[s.Claim] = []  # those about so many of a group
        self.clause: Node | None = None
        self.never = False  # whether the clause has that word, or is a rule with *not*
        self.unnamed = False  # whether it has said that there is someone, as in "there is a spy"

    def fork(self) -> "_Past":
        other = copy(self)
        other.people, other.lists, other.counts = {**self.people}, [*self.lists], [*self.counts]
        return other


class _Resolver:
    """Copies a tree in the order of its words. Names are put in, so that parts can serve a later sentence."""

    def __init__(self, parsed: Parsed, setting: Setting) -> None:
        (self._whole, self._tokens), self._setting, self._past = parsed, setting, _Past()
        self._subject: Node | None = None

    def _refuse(self, node: Node, cause: str, hint: str) -> NoReturn:
        raise Refusal(cause, hint, offset_of(self._tokens, node.span.start))

    def _earlier(self) -> _Past:
        if self._setting.alone:
            raise Refusal("this leans on the sentence before")
        if not (before := self._setting.before):
            return _Past()
        resolver = _Resolver(before, Setting())
        resolver.node(before.tree)
        return resolver._past

    def node(self, node: Any) -> Any:
        if isinstance(node, s.Readings):
            start, options = self._past, []
            for option in node.options:
                self._past = start.fork()
                options.append(self.node(option))
            return _like(node, s.Readings(tuple(options)))
        if isinstance(node, s.Pronoun):
            return self._pronoun(node)
        if isinstance(node, s.Named) and not node.name:
            node = _like(node, s.Named(self._tokens[node.span.start].means["NAME"]))
        if isinstance(node, s.Speaker) and self._setting.asked:
            self._refuse(node, "in a question, this would be the one who asks", "Write `you`, or the name.")
        if isinstance(node, s.Predicate) and isinstance(node.qualities[0], s.Gap):
            return self._gap(node, node.qualities[0])
        if isinstance(node, s.Group) and node.refers:
            found = self._others(node) if node.refers == "others" else self._them(node)
            return _like(node, replace(found, such=found.such + tuple(map(self.node, node.such))))
        if isinstance(node, s.StatementIs):
            node = self._statement(node)
        if isinstance(node, s.StatementCount) and node.which == "other":
            before = self._past.clause
            if isinstance(before, s.StatementIs) and before.which.near != "this":
                self._refuse(node, "it is not clear which statement is left out", "Name the statements.")
        if isinstance(node, s.StatementCount) and node.which == "those":
            if not isinstance(before := self._past.clause, s.StatementCount):
                self._refuse(node, "it is not said what is counted", "Write `statements` after the number.")
            node = _like(node, replace(before, amount=node.amount, truth=node.truth))
        if isinstance(node, s.EchoedRule):
            node = self._rule(node)
        return self._noted(self._copied(node))

    def _copied(self, node: Node) -> Node:
        outer, done = self._subject, dict[object, Any]()
        for child in sorted(s.children(node), key=lambda each: each.span.start):
            done[child] = self.node(child)
            if isinstance(node, s.Claim) and child is node.subject:
                self._subject = done[child]
        self._subject, other = outer, copy(node)
        for name, value in vars(node).items():
            if type(value) is tuple or isinstance(value, Node):
                new = tuple(done.get(each, each) for each in value) if type(value) is tuple else done[value]
                setattr(other, name, new)
        return other

    def _noted(self, node: Node) -> Node:
        past = self._past
        if isinstance(node, s.People) or (isinstance(node, s.Described) and node.each):
            past.lists.append(node)
        elif isinstance(node, s.Group) and node.listed:
            past.lists.append(s.People("and", node.listed))
        elif isinstance(node, s.Person) and (not isinstance(node, s.Variable) or node.sort.kind == "person"):
            past.people.setdefault(self._identity(node), node)
        elif isinstance(
            node,
            s.RuleLine
            | s.StatementCount
            | s.Claim
            | s.Setting
            | s.Identity
            | s.StatementIs
            | s.ThereAre
            | s.Compare
            | s.Alike,
        ):
            denials = {"never", "not", "don't", "doesn't"} if isinstance(node, s.RuleLine) else {"never"}
            past.clause, past.never = node, not denials.isdisjoint(self._keys(node))
            past.unnamed |= isinstance(node, s.ThereAre) and bool(node.group.words or node.group.such)
            if isinstance(node, s.Claim) and isinstance(like := node.predicate.qualities[0], s.Like):
                after = self._tokens[node.subject.span.stop : node.subject.span.stop + 1]
                if [each.key for each in after] == ["and"] and isinstance(node.subject, s.Person):
                    past.lists.append(s.People("and", (node.subject, like.person)))  # "Ann and Ben are alike"
            past.counts += [node] if isinstance(node, s.Claim) and isinstance(node.subject, s.SoMany) else []
        return node

    def _keys(self, node: Node) -> list[str]:
        return [token.key for token in self._tokens[node.span.start : node.span.stop]]

    def _identity(self, node: Node) -> object:
        if isinstance(node, s.Named | s.Variable | s.Speaker):
            return type(node), getattr(node, "name", "")
        return repr(node)

    # People

    def _pronoun(self, node: s.Pronoun) -> Node:
        word = words_of(self._tokens, node.span)
        if node.word == "you":
            if not self._setting.asked:
                self._refuse(node, f"it is not clear who `{word}` is", "Name the person.")
            return self._noted(_like(node, s.Speaker()))
        if self._past.unnamed:
            self._refuse(node, f"`{word}` may stand for someone who has no name", "Say it in full.")
        found = self._candidates(self._past, node) + [s.Speaker()] * self._setting.reported
        if not found and (self._setting.spoken or self._setting.same_line or node.word == "he"):
            found = self._candidates(self._earlier(), node)
        if len(found) != 1 or isinstance(found[0], s.SoMany):
            cause = "could stand for more than one" if len(found) > 1 else "stands for nobody who was named"
            self._refuse(node, f"`{word}` {cause}", "Name the person.")
        is_object = word.lower() in ("him", "them") or self._tokens[node.span.start - 1].key in (
            "to",
            "as",
            "from",
        )
        if is_object and self._subject and self._identity(self._subject) == self._identity(found[0]):
            self._refuse(node, f"`{word}` can hardly be the subject again", "Name the person.")
        if isinstance(chosen := found[0], s.People):
            chosen = s.Described(s.Group(listed=chosen.people), each=True)
        for each in chosen.group.listed if isinstance(chosen, s.Described) else ():
            self._noted(each)
        return self._noted(_like(node, chosen))

    def _candidates(self, past: _Past, node: s.Pronoun) -> list[Node]:
        people = {key: each for key, each in past.people.items() if not isinstance(each, s.Speaker)}
        lists: dict[object, Node] = {}
        for each in past.lists if node.word == "they" else ():
            members = each.people if isinstance(each, s.People) else each.group.listed
            if getattr(each, "join", "and") == "and" and not any(isinstance(m, s.Speaker) for m in members):
                lists[frozenset(map(self._identity, members)) or repr(each)] = each
                people = {key: one for key, one in people.items() if key not in map(self._identity, members)}
        subjects = [each.subject for each in past.counts] + [self._subject] * (past is self._past)
        unnamed = [each for each in subjects if isinstance(each, s.SoMany) and not each.group.listed]
        return [*people.values(), *lists.values(), *unnamed[:1]]

    def _them(self, node: s.Group) -> s.Group:
        """A list that was named, or else everyone."""
        setting, past, whole = self._setting, self._past, replace(node, refers="", such=())
        if node.refers == "you":
            if not setting.asked:
                self._refuse(node, "it is not clear who `you` are", "Name them, or write `of us`.")
            return whole
        if node.refers == "us":
            lists = [each.people for each in past.lists if isinstance(each, s.People)]
            ours = [each for each in lists if len(each) == node.size and s.Speaker in map(type, each)]
            return replace(whole, listed=ours[-1] if ours else ())
        hint = "Name them, as in `of Ann and Ben`, or write `of us` for everyone."
        some = past.unnamed or any({"them", "people"}.isdisjoint(self._keys(each)) for each in past.counts)
        if some and not past.lists and node.refers == "them":
            self._refuse(node, "this could be everyone, or those just counted", hint)
        if not past.lists:
            past = self._earlier() if len(past.people) < 2 else past
            if past is not self._past and not (setting.spoken or setting.same_line):
                if node.size is None and any(getattr(each, "join", "") == "and" for each in past.lists):
                    self._refuse(node, "this could be everyone, or those in the line before", hint)
                past = _Past()
        groups = [
            each.group if isinstance(each, s.Described) else s.Group(listed=each.people)
            for each in past.lists
        ]
        groups = [each for each in groups if node.size in (None, len(each.listed) or node.size)]
        groups += [each.subject.group for each in past.counts if not groups and node.size is None]  # type: ignore[union-attr]
        if len({repr(each) for each in groups}) > 1 or (
            not groups and node.size is None and len(past.people) > 1
        ):
            self._refuse(node, "it is not clear which people these are", hint)
        if not groups and setting.spoken and node.refers == "them":
            self._refuse(node, "a speaker's `them` needs a list before it", hint)
        return replace(groups[0], size=node.size, words=groups[0].words + node.words) if groups else whole

    def _others(self, node: s.Group) -> s.Group:
        past, rest = self._past, replace(node, refers="", such=())
        if any(isinstance(each, s.Described) and not each.group.listed for each in past.lists):
            self._refuse(node, "it is not clear who is left after a group", "Say who they are.")
        either = isinstance(past.clause, s.Claim) and getattr(past.clause.subject, "join", "") == "or"
        listed = [each.subject.group.listed for each in past.counts if isinstance(each.subject, s.SoMany)]
        named = past.people and [len(past.people)] != [*map(len, listed)]  # not as in "one of Ann and Ben"
        if past.unnamed or (named and past.counts) or (either and node.size == 1):
            self._refuse(node, "it is not clear who the others are", "Say who they are.")
        if named:
            return replace(rest, but=tuple(past.people.values()))
        if past.counts:  # "exactly one of us is a knight and the others are knaves"
            count, *more = past.counts
            assert isinstance(count.subject, s.SoMany)
            amount, keys = count.subject.amount, {token.key for token in self._tokens}
            if (
                more
                or "or" in keys
                or not (
                    isinstance(amount, s.Bare) or (isinstance(amount, s.Bounds) and amount.low == amount.high)
                )
            ):
                self._refuse(node, "it is not clear who the others are", "Say who they are.")
            number = amount.number if isinstance(amount, s.Bare) else amount.low
            if isinstance(amount, s.Bare):  # "one of us did it and the others did not" is exact
                count.subject.amount = s.Bounds(number, number)
            if node.size:  # "the other two" tells how many there are in all
                count.subject.group = _like(node, replace(count.subject.group, size=number + node.size))
            such = (*count.subject.group.such, _like(node, denied(count.predicate)))
            return replace(count.subject.group, such=such, size=None)
        if not self._setting.spoken:
            hint = "Name someone first, as in `Ann is guilty and the others are not`."
            self._refuse(node, "nobody is named or speaks here, so there are no others", hint)
        if {s.Gap, s.Named} <= {*map(type, walk(self._whole))}:  # "nobody else is guilty if Ann is"
            self._refuse(
                node, "this could leave out the speaker, or the person named after it", "Name them first."
            )
        before = self._earlier().clause
        if not isinstance(before, s.Claim) or not isinstance(before.subject, s.Named | s.Described):
            return replace(rest, but=(_like(node, s.Speaker()),))
        if any(isinstance(each, s.Gap) for each in walk(self._whole)):  # "Ann did it. Nobody else did."
            self._refuse(
                node, "this could leave out the speaker, or the person just named", "Join the two with `and`."
            )
        return replace(
            rest, but=(_like(node, s.Speaker()),), doubtful=bool(_topics(before) & _topics(self._whole))
        )

    # What is left out

    def _gap(self, node: s.Predicate, gap: s.Gap) -> s.Predicate:
        past = self._past if self._past.clause else self._earlier()
        if past.clause and past is not self._past and self._setting.interrupted:
            self._refuse(node, "this could answer another speaker, or go on from before", "Say it in full.")
        if not isinstance(claim := past.clause, s.Claim):
            self._refuse(
                node,
                "something is left out here, and no claim about a person comes before",
                "Say it in full.",
            )
        said, subject = claim.predicate, claim.subject
        active = said.verb.root != "is" or isinstance(said.qualities[0], s.Habit | s.Making)
        nobody = getattr(subject, "join", "") == "nor" or getattr(subject, "amount", None) == s.NONE
        inner = [each for each in walk(said) if each is not said]
        if (
            past.never
            or active != (node.verb.root != "is")
            or (gap.echo and node.verb.affirmed != (said.verb.affirmed and not nobody))
            or any(isinstance(each, s.Predicate) and not each.verb.affirmed for each in inner)
            or any(isinstance(each, s.Oneself) or getattr(each, "borrowed", False) for each in inner)
        ):
            self._refuse(node, "it is not clear what is left out here", "Say it in full.")
        return _like(
            node,
            replace(node, qualities=said.qualities, verb=said.verb._replace(affirmed=node.verb.affirmed)),
        )

    def _rule(self, node: s.EchoedRule) -> s.RuleLine:
        past = self._past if self._past.clause else self._earlier()
        manners = [Manner.LIES, Manner.TELLS_TRUTH]
        if not isinstance(rule := past.clause, s.RuleLine) or rule.when or rule.manner not in manners:
            self._refuse(node, "it is not clear what is left out here", "Say it in full.")
        return _like(
            node,
            s.RuleLine(node.who, manners[(rule.manner is Manner.LIES) == (past.never == node.always)], None),
        )

    def _statement(self, node: s.StatementIs) -> s.StatementIs:
        if node.which.near == "that" and self._past.clause:
            self._refuse(
                node, "`that` could be these words, or the statement before", "Say whose statement it is."
            )
        if node.truth is not None:
            return node
        if not isinstance(before := self._past.clause, s.StatementIs) or not before.affirmed:
            self._refuse(node, "it is not said whether it is true or false", "Say it in full.")
        return _like(node, replace(node, truth=before.truth))


def _topics(tree: Node) -> set[str]:
    words = (word.name for node in walk(tree) for word in getattr(node, "words", ()))
    return {"guilty" if word in (s.CULPRIT.name, s.INNOCENT.name) else word for word in words}


def _like(old: Node, new: _Node) -> _Node:
    """A copy of the new node that stands where the old one did."""
    new = copy(new)
    new.span, new.borrowed = old.span, isinstance(old, s.Pronoun)
    return new
