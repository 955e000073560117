"""Read a `.puzzle` file: first the declarations, then the rules, then the facts and the testimony."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress
from typing import Any, NamedTuple

from reason_engine.encoders.formats import DECLARATION
from reason_engine.encoders.language.declarations import Declarations, items_of, people_in
from reason_engine.encoders.language.doubts import idle_rules, warnings_for
from reason_engine.encoders.language.meaning import Meaning, Who
from reason_engine.encoders.language.parsing import Node, grammar
from reason_engine.encoders.language.patterns import BlindMeaning, Echoes, Model, echoes, merged
from reason_engine.encoders.language.scene import Scene
from reason_engine.encoders.language.tokens import Lexicon, Refusal, Token, offset_of, pieces_of, text_of
from reason_engine.errors import InputError, Problem
from reason_engine.formula import Formula
from reason_engine.model import TRUTH_VALUES, Fact, Note, Puzzle, RuleBook, transcript_of
from reason_engine.transcript import Statement, Transcript

MAX_STATEMENTS = 5_000_000

_DECLARATION = re.compile(rf"\s*{DECLARATION}", re.IGNORECASE)
_BEFORE_DECLARATION = re.compile(r"\n(?=[^\S\n]*+(?i:people|each|unknown|group|seating))")


class _Sentence(NamedTuple):
    line: int
    offset: int
    speakers: Sequence[str]
    tokens: list[Token]


def read_puzzle(text: str) -> Puzzle:
    return _Reader(text).read()


def parse_sentence(puzzle: Puzzle, sentence: str) -> Formula:
    """The formula of one sentence about a puzzle of any format."""
    return formula_of(meaning_for(puzzle), sentence)


def meaning_for(puzzle: Puzzle) -> Meaning:
    scene = Scene(puzzle, lambda: transcript_of(puzzle).speakers)
    scene.book = RuleBook(puzzle.rules)
    return Meaning(scene, Lexicon(puzzle, grammar().kinds), grammar())


def formula_of(meaning: Meaning, sentence: str) -> Formula:
    tokens = meaning.lexicon.tokens(pieces_of(sentence))
    try:
        tokens = meaning.prepare(tokens[:-1] if tokens and tokens[-1].key in ".?!" else tokens)
        formula: Formula = meaning.read(tokens, grammar().readings(tokens, "sentence"))
    except Refusal as refusal:
        text = sentence.replace("\n", " ")
        raise InputError(Problem(refusal.cause, 0, refusal.offset + 1, text, refusal.hint)) from None
    return formula


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._lines = text, text.split("\n")
        self._problems: dict[tuple[int, int], Problem] = {}
        self._described: dict[str, Note] = {}

    def read(self) -> Puzzle:
        declarations, body = Declarations(), self._lines.copy()
        for number, head in self._declarations():
            body[number - 1] = " " * len(head.string)  # the other lines keep their places
            try:
                declarations.add(head, number)
            except Refusal as refusal:
                self._refuse(refusal, number)
        for twin, number in declarations.twins():
            self._refuse(twin, number)
        puzzle = declarations.puzzle()
        if not (puzzle.people or puzzle.unknowns or self._problems):
            raise InputError(Problem("nobody is declared", 1, hint="Add a line such as `people: Ann, Ben`."))
        lexicon = Lexicon(puzzle, grammar().kinds)
        for group, (number, items) in declarations.members.items():
            try:
                declarations.groups[group] = people_in(items, lexicon)
            except Refusal as refusal:
                self._refuse(refusal, number)
        blind = BlindMeaning(Scene(puzzle, tuple), lexicon, grammar())
        names = lexicon.plain_names(grammar().words)
        found = echoes(body, puzzle.people, names, partial(self._pattern, blind))
        echoed = Transcript((), found.batches, puzzle.people, range(sum(map(len, found.starts))))
        sentences = [
            each
            for n in found.other_lines
            if body[n - 1].strip()
            for each in self._sentences(n, puzzle, lexicon)
        ]
        if len(echoed) + sum(len(sentence.speakers) for sentence in sentences) > MAX_STATEMENTS:
            raise InputError(f"the file is past the limit of {MAX_STATEMENTS:,} statements")
        scene = Scene(puzzle, lambda: chain(*(sentence.speakers for sentence in sentences), echoed.speakers))
        self._meaning = Meaning(scene, lexicon, grammar())
        puzzle = self._interpret(puzzle, sentences, found)
        if self._problems:
            raise InputError(*(problem for _, problem in sorted(self._problems.items())))
        warnings = warnings_for(puzzle, self._meaning.scene, self._described)
        return replace(puzzle, statements=transcript_of(puzzle), warnings=warnings)

    def _declarations(self) -> Iterator[tuple[int, re.Match[str]]]:
        """One search of the text finds the likely lines sooner than a match on each."""
        number, end = 1, 0
        for start in [0, *(found.end() for found in _BEFORE_DECLARATION.finditer(self._text))]:
            number, end = number + self._text.count("\n", end, start), start
            if head := _DECLARATION.match(self._lines[number - 1]):
                yield number, head

    def _refuse(self, refusal: Refusal, line: int, offset: int = 0) -> None:
        column = offset + refusal.offset + 1
        problem = Problem(refusal.cause, line, column, self._lines[line - 1], refusal.hint)
        self._problems.setdefault((line, column), problem)

    def _sentences(self, line: int, puzzle: Puzzle, lexicon: Lexicon) -> Iterator[_Sentence]:
        """Cut a line at its full stops. Speakers hold until the next colon, or the end of the line."""
        tokens = lexicon.tokens(pieces_of(self._lines[line - 1]))
        speakers: Sequence[str] = ()
        start = offset = 0
        for end in [*(n for n, token in enumerate(tokens) if token.key in ".!:"), len(tokens)]:
            words, mark = tokens[start:end], tokens[end : end + 1]
            try:
                if mark and mark[0].key == ":":
                    speakers = _speakers(words, puzzle, lexicon)
                elif words:
                    yield _Sentence(line, offset, speakers, words)
                elif start and tokens[start - 1].key == ":":
                    raise Refusal("expected a statement after the colon", "Put it on the speaker's line.")
            except Refusal as refusal:
                return self._refuse(refusal, line, offset)
            start, offset = end + 1, offset + len(text_of(words + mark))

    def _pattern(self, meaning: BlindMeaning, line: int, names: int) -> Model:
        """The statements of a line, if they would be alike with any others in place of its names."""
        puzzle, faults, leads = meaning.scene.puzzle, len(self._problems), dict(meaning.leads)
        means = [token.means for token in meaning.lexicon.tokens(pieces_of(self._lines[line - 1]))]
        sentences, statements = list(self._sentences(line, puzzle, meaning.lexicon)), []
        if (
            len(self._problems) > faults
            or sum("NAME" in each for each in means) != names
            or any(each.get("WORD") in puzzle.vocabulary.groups for each in means)
            or any(len(each.speakers) != 1 or each.speakers is puzzle.people for each in sentences)
        ):
            return Model()
        for sentence in sentences:
            meaning.voice = sentence.speakers[0], 0
            try:
                tokens = meaning.prepare(sentence.tokens)
                formula = meaning.read(tokens, grammar().readings(tokens, "sentence"))
            except Refusal:
                return Model()
            statements.append(Statement(sentence.speakers[0], formula, line, _text(sentence)))
        return Model(statements, meaning.leads != leads)

    def _interpret(self, puzzle: Puzzle, sentences: list[_Sentence], echoed: Echoes) -> Puzzle:
        rules: list[Who] = []
        claims = []
        for sentence in sentences:
            if sentence.speakers:
                claims.append(sentence)
            elif parsed := self._parse(sentence):
                as_rule = [reading for reading in parsed[1] if reading.name == "rule"]
                if not as_rule:
                    claims.append(sentence)
                elif who := self._mean(sentence, parsed[0], as_rule):
                    rules.append(
                        who._replace(rule=replace(who.rule, line=sentence.line, text=_text(sentence)))
                    )
        puzzle = replace(puzzle, rules=tuple(who.rule for who in sorted(rules, key=lambda who: who.last)))
        self._meaning.scene.book = RuleBook(puzzle.rules)

        facts, statements, made = [], [], Counter[str]()
        echo_lines: dict[str, list[int]] = {speaker: [] for each in claims for speaker in each.speakers}
        seats = {self._meaning.lexicon.seats[speaker] for speaker in echo_lines}
        for batch in echoed.batches:
            own = batch.seats[batch.speaker]
            for seat, line in compress(zip(own, batch.lines, strict=True), map(seats.__contains__, own)):
                echo_lines[puzzle.people[seat]].append(line)
        for lines in echo_lines.values():
            lines.sort()
        for sentence in claims:
            parsed, text = self._parse(sentence), _text(sentence)
            for speaker in sentence.speakers or [""]:
                made[speaker] += 1
                self._meaning.voice = (
                    speaker,
                    made[speaker] + bisect(echo_lines.get(speaker, ()), sentence.line),
                )
                if parsed and (formula := self._mean(sentence, *parsed)) is not None:
                    if speaker:
                        statements.append(Statement(speaker, formula, sentence.line, text))
                    else:
                        facts.append(Fact(formula, sentence.line, text))
        puzzle = replace(
            puzzle,
            facts=tuple(facts),
            statements=merged(statements, echoed, puzzle.people, self._text),
            vocabulary=replace(puzzle.vocabulary, leads=self._leads(puzzle)),
        )
        for rule in idle_rules(puzzle):
            hint = "The first rule that covers a person applies: move this one up, or remove it."
            offset = self._lines[rule.line - 1].find(rule.text)
            self._refuse(
                Refusal("this rule can never apply: earlier rules cover everyone it covers", hint),
                rule.line,
                offset,
            )
        return puzzle

    def _parse(self, sentence: _Sentence) -> tuple[list[Token], list[Node]] | None:
        try:
            tokens = self._meaning.prepare(sentence.tokens)
            return tokens, grammar().readings(tokens, "sentence" if sentence.speakers else "line")
        except Refusal as refusal:
            self._refuse(refusal, sentence.line, sentence.offset)
            return None

    def _mean(self, sentence: _Sentence, tokens: list[Token], readings: list[Node]) -> Any:
        try:
            meaning = self._meaning.read(tokens, readings)
        except Refusal as refusal:
            self._refuse(refusal, sentence.line, sentence.offset)
            return None
        while self._meaning.descriptions:
            word = self._meaning.descriptions.pop()
            if word not in self._described:
                self._described[word] = Note(sentence.line, _text(sentence), "")
        return meaning

    def _leads(self, puzzle: Puzzle) -> dict[str, str]:
        """How the author leads in each word. One that is never used follows the others of its attribute."""
        learnt = self._meaning.leads
        leads = {word: lead for word, (_, lead) in learnt.items()}
        for attribute in puzzle.attributes:
            if attribute.values == TRUTH_VALUES:
                if attribute.name in self._described:
                    leads.setdefault(attribute.name, "is the")
            elif known := [learnt[value] for value in attribute.values if value in learnt]:
                leads = dict.fromkeys(attribute.values, max(known, key=lambda pair: pair[0])[1]) | leads
        return leads


def _text(sentence: _Sentence) -> str:
    return text_of(sentence.tokens).strip()


def _speakers(tokens: list[Token], puzzle: Puzzle, lexicon: Lexicon) -> Sequence[str]:
    if len(tokens) == 1 and "NAME" in tokens[0].means:
        return (tokens[0].means["NAME"],)
    if len(tokens) == 1 and tokens[0].key in ("everyone", "everybody"):
        return puzzle.people
    if not tokens:
        raise Refusal("expected a speaker before the colon")
    if tokens[0].key in ("each", "unknown", "group") and "NAME" not in tokens[0].means:
        hint = "Start a line with `each has a role:`, `each may be:`, `unknown today:` or `group tall:`."
        raise Refusal("this is not a declaration", hint, offset_of(tokens, 0))
    return people_in(items_of(pieces_of(text_of(tokens)), 0), lexicon)
