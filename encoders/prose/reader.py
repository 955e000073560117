"""Read a published puzzle. Each sentence is read, or is harmless and passed over, or is refused."""

import re
from dataclasses import replace
from typing import NamedTuple

from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.script import Entry, Script, Story
from reason_engine.encoders.language.tokens import Refusal, Token
from reason_engine.encoders.prose.cast import Cast
from reason_engine.encoders.prose.frame import (
    Frame,
    head_count,
    is_instruction,
    meeting_in,
    roles_in,
    unreadable,
)
from reason_engine.encoders.prose.sentences import Sentence, sentences_of, speech_in
from reason_engine.encoders.source import Options, Source
from reason_engine.errors import InputError, Problem
from reason_engine.model.formula import Count, Formula, Is
from reason_engine.model.puzzle import Manner, Note, Puzzle, Rule, Unknown, Vocabulary
from reason_engine.queries.verdict import solve
from reason_engine.text.words import plurals

MAX_SENTENCE = 20_000  # characters

_QUESTION = re.compile(
    r"(?i)(?:so,? )?(?:do(?:es)? (?P<habit>.+)"
    r"|(?:is|are) (?P<who>.+?) (?P<what>(?:an? )?[\w-]+|telling the truth))\?"
)
_THOUGHT = re.compile(
    r"(?i)(?P<who>.{1,100}?) thinks (?!.*(?:[,;:(]|\b(?:and|but|so|which|because|correctly|rightly)\b))"
)


class _Claim(NamedTuple):
    sentence: Sentence
    speaker: str  # "" for a fact, "?" for a question
    text: str
    parsed: syntax.Parsed


def read(source: Source, _: Options) -> list[Puzzle]:
    return [_Reader(source.text()).read()]


def _rules_for(roles: tuple[str, str], people: tuple[str, ...]) -> Puzzle:
    plain = {"truth-teller": ("truthteller", "truth teller"), "liar": ()}
    spellings: dict[str, tuple[str, ...]] = {"kind": ("type", "sort")}
    for role, (word, others) in zip(roles, plain.items(), strict=True):
        spellings[role] = others if role == word else () if word in roles else (word, *others)
    honest, liars = (plurals(role)[0].capitalize() for role in roles)
    return Puzzle(
        people=people,
        attributes=(Unknown("kind", roles),),
        rules=(
            Rule(Manner.TELLS_TRUTH, (("kind", roles[0]),), text=f"{honest} tell the truth"),
            Rule(Manner.LIES, (("kind", roles[1]),), text=f"{liars} lie"),
        ),
        format="prose",
        vocabulary=Vocabulary(
            {word: others for word, others in spellings.items() if others}, dict.fromkeys(roles, "is a")
        ),
    )


class _Reader:
    def __init__(self, text: str) -> None:
        self._sentences = list(sentences_of(text))
        for line, sentence in self._sentences:
            if len(sentence) > MAX_SENTENCE:
                cause = f"this sentence is past the limit of {MAX_SENTENCE:,} characters"
                raise InputError(Problem(cause, line, 0, sentence))
        texts = [sentence.text for sentence in self._sentences]
        self._roles = roles_in(self._sentences, text)
        self._frame = Frame(self._roles)
        self._cast = Cast(texts, {form for role in self._roles for form in (role, *plurals(role))})
        self._anyone = _rules_for(self._roles, (*self._cast.names, *self._cast.strangers))
        self._script = Script(self._anyone, aliases=self._cast.aliases, story=Story(by_kind=True))
        self._claims: list[_Claim] = []
        self._ignored: list[Note] = []
        self._problems: dict[Sentence, Problem] = {}
        self._stated: tuple[Sentence, int] | None = None  # how many people the text says there are

    def read(self) -> Puzzle:
        self._people = self._likely_people()
        for sentence in self._sentences:
            try:
                self._sort(sentence)
            except Refusal as refusal:
                self._refuse(sentence, refusal.cause)
        self._interpret(self._anyone)
        nodes = [(claim, node) for claim in self._claims for node in syntax.walk(claim.parsed.tree)]
        people = self._cast.listed.copy()
        for claim, node in nodes:
            people |= {claim.speaker: None} if claim.speaker not in ("", "?") else {}
            if isinstance(node, syntax.Named):
                people[claim.parsed.tokens[node.span.start].means["NAME"]] = None
        self._check_cast(people, any(isinstance(n, syntax.Group) and not n.listed for _, n in nodes))
        if self._problems:
            raise InputError(*sorted(self._problems.values(), key=lambda problem: problem.line))
        if not any(claim.speaker != "?" for claim in self._claims):
            hint = "If it is in another format, check its first lines, or name the format with --format."
            raise InputError(Problem("this was read as prose, and holds no testimony", 1, hint=hint))
        scene = _rules_for(self._roles, tuple(people))
        puzzle = replace(self._interpret(scene), ignored=tuple(self._ignored))
        if (
            any(isinstance(node, syntax.Joined | syntax.People) and node.either for _, node in nodes)
            and solve(self._interpret(scene, exclusive=True)).possible != solve(puzzle).possible
        ):
            first = next(claim for claim in self._claims if "either" in claim.text.lower())
            reason = "`either ... or` is read as allowing both; if it does not, the answer is different"
            puzzle = replace(puzzle, warnings=(Note(*first.sentence, reason),))
        return puzzle

    def _refuse(self, sentence: Sentence, why: str) -> None:
        self._problems.setdefault(sentence, unreadable(sentence, why))

    def _tokens(self, text: str) -> list[Token]:
        return self._script.tokens(text.replace('"', " ' ").replace("#", " ' "))

    def _person(self, text: str) -> str:
        tokens = self._tokens(text)
        return tokens[0].means.get("NAME", "") if len(tokens) == 1 else ""

    def _likely_people(self) -> set[str]:
        """The names that are listed, placed, inside a sentence or before a verb: not "On" or "Welcome"."""
        people = {*self._cast.listed, *self._cast.placed, *self._cast.strangers}
        for sentence in self._sentences:
            tokens = self._tokens(sentence.text)
            for token, after in zip(tokens, [*tokens[1:], None], strict=True):
                inside = token is not tokens[0] and not token.raw.islower() and token.raw[0] == " "
                if "NAME" in token.means and (
                    inside or (after and re.fullmatch(r":|is|\w+(?:s|ed|aid|old)", after.key))
                ):
                    people.add(token.means["NAME"])
        return people

    def _mentions(self, text: str) -> int:
        return len({each.means.get("NAME") for each in self._tokens(text) if each.raw != " a"} & self._people)

    def _sort(self, sentence: Sentence) -> None:
        text, frame = sentence.text, self._frame
        if (count := head_count(text)) is not None:
            self._stated = sentence, count
        if meeting := meeting_in(text):
            if meeting.size != len(set(meeting.names)):
                raise Refusal(f"it counts {meeting.size} people and names {len(set(meeting.names))}")
            text = meeting.lead
        people = self._mentions(text) if not meeting else 0
        speech = speech_in(text)
        speaker = self._person(speech.who) if speech else ""
        if frame.is_harmless(text, people, speech.claims[-1] if speech and speaker and speech.claims else ""):
            if not meeting and text not in self._cast.placing:
                self._pass_over(sentence, "it says nothing about who is honest")
        elif frame.asks_for_the_roles(text) or (not people and frame.states_the_rules(text)):
            return
        elif is_instruction(text, self._mentions(re.sub(r'"[^"]*"', "", text))):
            self._pass_over(sentence, "it is about how to answer")
        elif (thought := _THOUGHT.match(text)) and self._person(thought["who"]):
            self._pass_over(sentence, "what someone thinks is no testimony")
        elif question := _QUESTION.fullmatch(text):
            self._parse(sentence, "?", question["habit"] or f"{question['who']} is {question['what']}")
        elif speech and speaker:
            for claim in speech.claims:
                self._parse(sentence, speaker, claim)
            if not speech.quoted and re.search(
                r"(?i)\bbut\b(?! not)|(?:lies|truth|honest|an? [\w-]+), and\b", speech.claims[0]
            ):
                raise Refusal("it is not clear where the speaker's words end")
        else:
            self._parse(sentence, "", text.rstrip(".!"))

    def _pass_over(self, sentence: Sentence, reason: str) -> None:
        self._ignored.append(Note(*sentence, reason))

    def _parse(self, sentence: Sentence, speaker: str, text: str) -> None:
        tokens = self._tokens(text)
        for token in tokens:
            if not token.kinds and token.key not in "()":
                raise Refusal(f"`{token.raw.strip()[:40]}` is not understood here")
        parsed = self._script.tree(Entry(0, tokens))
        if speaker in ("", "?") and any(
            isinstance(node, syntax.Reference) for node in syntax.walk(parsed.tree)
        ):
            raise Refusal("it leans on another sentence")
        self._claims.append(_Claim(sentence, speaker, text, parsed))

    def _interpret(self, puzzle: Puzzle, exclusive: bool = False) -> Puzzle:
        script = Script(puzzle, aliases=self._cast.aliases, story=Story(True, exclusive))
        entries = [
            Entry(
                claim.sentence.line,
                claim.parsed.tokens,
                [claim.speaker] * (claim.speaker not in ("", "?")),
                reported=True,
                offset=number,
            )
            for number, claim in enumerate(self._claims)
        ]
        read = script.read(entries)
        for entry, refusal in script.refusals:
            self._refuse(self._claims[entry.offset].sentence, refusal.cause)
        facts, asked = [], list[Is]()
        for claim, fact in zip(
            [each for each in self._claims if each.speaker in ("", "?")] * (not script.refusals),
            read.facts,
            strict=False,
        ):
            try:
                asked += _questions(fact.formula, claim.parsed.tree) if claim.speaker else []
                facts += [fact] * (not claim.speaker)
            except Refusal as refusal:
                self._refuse(claim.sentence, refusal.cause)
        return replace(read, facts=tuple(facts), asked=tuple(asked))

    def _check_cast(self, people: dict[str, None], of_everyone: bool) -> None:
        strangers = [name for name in self._cast.strangers if name in people]
        if strangers and (
            unplaced := [name for name in people if name not in self._cast.placed and name not in strangers]
        ):
            claim = next(claim for claim in self._claims if strangers[0] in claim.sentence.text.lower())
            self._refuse(claim.sentence, f"it is not said whether {strangers[0]} is {unplaced[0]}")
        if of_everyone and not self._cast.listed:
            people |= dict.fromkeys(name for name in self._cast.names if name in self._cast.placed)
            if (self._stated[1] if self._stated else len(self._people | set(people))) != len(people):
                sentence = self._stated[0] if self._stated else self._claims[0].sentence
                self._refuse(sentence, "the text counts over everyone, and it is not clear who that is")


def _questions(formula: Formula, tree: syntax.Sentence) -> list[Is]:
    """ "Do Ann and Ben lie?" asks it of each."""
    subject = tree.subject if isinstance(tree, syntax.Claim) else None
    parts = formula.parts if isinstance(formula, Count) else (formula,)
    atoms = [part for part in parts if isinstance(part, Is)]
    listed = isinstance(subject, syntax.People) and subject.join == "and"
    if not (listed or isinstance(subject, syntax.Named)) or len(atoms) < len(parts):
        raise Refusal("it is not a question about named people, one by one")
    return atoms
