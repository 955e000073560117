"""Read a `.puzzle` file: first the declarations, then the rules, then the facts and the testimony."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reason_engine.deadline import check_time
from reason_engine.encoders.language.declarations import DECLARATION, Declarations, items_of, people_in
from reason_engine.encoders.language.doubts import idle_rules, warnings_for
from reason_engine.encoders.language.expansion import Expander
from reason_engine.encoders.language.leads import leads_in
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.limits import checked_sentences, checked_text
from reason_engine.encoders.language.scene import Scene
from reason_engine.encoders.language.sentences import KEYWORDS, Line, Trees
from reason_engine.encoders.language.syntax import Parsed, RuleLine
from reason_engine.encoders.language.tokens import Refusal, Token, offset_of, pieces_of, text_of
from reason_engine.encoders.source import Options, Source
from reason_engine.errors import InputError, Problem
from reason_engine.model.formula import Formula
from reason_engine.model.names import Turn
from reason_engine.model.puzzle import Fact, Puzzle, Rule, RuleWords, Statement
from reason_engine.model.rules import Precedence


class _Sentence(NamedTuple):
    line: int
    offset: int
    speakers: Sequence[str]
    tokens: list[Token]
    text: str


def read(source: Source, _: Options) -> list[Puzzle]:
    return [read_puzzle(source.text())]


def read_puzzle(text: str) -> Puzzle:
    return _Reader(checked_text(text)).read()


def parse_sentence(puzzle: Puzzle, sentence: str) -> Formula:
    """The formula of one sentence about a puzzle of any format."""
    return fact_about(puzzle, sentence).formula


def fact_about(puzzle: Puzzle, sentence: str) -> Fact:
    """The same, as a fact that keeps its words."""
    lexicon = Lexicon(puzzle, KEYWORDS)
    tokens = lexicon.tokens(pieces_of(sentence))
    tokens = tokens[:-1] if tokens and tokens[-1].key in ".?!" else tokens
    try:
        parsed = Parsed(Trees(lexicon).sentence(tokens), tokens)
        formula = Expander(Scene.of(puzzle)).formula(parsed)
    except Refusal as refusal:
        text = sentence.replace("\n", " ")
        raise InputError(Problem(refusal.cause, 0, refusal.offset + 1, text, refusal.hint)) from None
    return Fact(formula, text=sentence.strip().rstrip("."), _syntax=parsed)


class _Reader:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._problems: dict[tuple[int, int], Problem] = {}

    def read(self) -> Puzzle:
        puzzle, lexicon, body = self._declarations()
        sentences = list(checked_sentences(s for n in body for s in self._sentences(n, puzzle, lexicon)))
        speakers = [speaker for sentence in sentences for speaker in sentence.speakers]
        lines = list(self._trees(sentences, Trees(lexicon)))
        rules = [(each, tree) for each, tree in lines if isinstance(tree, RuleLine)]
        scene = Scene(puzzle, speakers)
        expander = Expander(scene)
        scene.puzzle = puzzle = replace(puzzle, rules=tuple(self._rules(rules, expander)))
        scene.precedence = Precedence(puzzle.rules)
        said = list(self._claims(lines, expander))
        leads = leads_in(dict.fromkeys(tree for _, tree in (*rules, *lines) if tree), puzzle)
        facts = tuple(each for each in said if isinstance(each, Fact))
        statements = tuple(each for each in said if isinstance(each, Statement))
        vocabulary = replace(puzzle.vocabulary, leads=leads)
        puzzle = replace(puzzle, facts=facts, statements=statements, vocabulary=vocabulary)
        for rule in idle_rules(puzzle):
            cause = "this rule can never apply: earlier rules cover everyone it covers"
            hint = "The first rule that covers a person applies: move this one up, or remove it."
            self._refuse(Refusal(cause, hint), rule.line, self._lines[rule.line - 1].find(rule.text))
        if self._problems:
            raise InputError(*(problem for _, problem in sorted(self._problems.items())))
        warnings = warnings_for(puzzle, scene)
        return replace(puzzle, warnings=warnings) if warnings else puzzle

    def _refuse(self, refusal: Refusal, line: int, offset: int = 0) -> None:
        column = offset + refusal.offset + 1
        problem = Problem(refusal.cause, line, column, self._lines[line - 1], refusal.hint)
        self._problems.setdefault((line, column), problem)

    def _declarations(self) -> tuple[Puzzle, Lexicon, list[int]]:
        """What is declared, its words, and the numbers of the other lines."""
        declarations, body = Declarations(), []
        for number, line in enumerate(self._lines, 1):
            try:
                if head := DECLARATION.match(line):
                    declarations.add(head, number)
                elif line:
                    body.append(number)
            except Refusal as refusal:
                self._refuse(refusal, number)
        for twin, number in declarations.twins():
            self._refuse(twin, number)
        puzzle = declarations.puzzle()
        if not (puzzle.people or puzzle.unknowns or self._problems):
            raise InputError(Problem("nobody is declared", 1, hint="Add a line such as `people: Ann, Ben`."))
        lexicon = Lexicon(puzzle, KEYWORDS)
        for group, (number, items) in declarations.members.items():
            try:
                declarations.groups[group] = people_in(items, lexicon)
            except Refusal as refusal:
                self._refuse(refusal, number)
        return puzzle, lexicon, body

    def _sentences(self, line: int, puzzle: Puzzle, lexicon: Lexicon) -> Iterator[_Sentence]:
        """Cut a line at its full stops. Speakers hold until the next colon, or the end of the line."""
        check_time()
        tokens = lexicon.tokens(pieces_of(self._lines[line - 1]))
        speakers: Sequence[str] = ()
        start = offset = 0
        for end in [*[n for n, token in enumerate(tokens) if token.key in ".!:"], len(tokens)]:
            words, mark = tokens[start:end], tokens[end] if end < len(tokens) else None
            text = text_of(words)
            try:
                if mark and mark.key == ":":
                    speakers = _speakers(words, puzzle, lexicon)
                elif words:
                    yield _Sentence(line, offset, speakers, words, text.strip())
                elif start and tokens[start - 1].key == ":":
                    raise Refusal("expected a statement after the colon", "Put it on the speaker's line.")
            except Refusal as refusal:
                return self._refuse(refusal, line, offset)
            start, offset = end + 1, offset + len(text) + len(mark.raw if mark else "")

    def _trees(self, sentences: list[_Sentence], trees: Trees) -> Iterator[tuple[_Sentence, Line | None]]:
        for each in sentences:
            try:
                yield each, trees.sentence(each.tokens) if each.speakers else trees.line(each.tokens)
            except Refusal as refusal:
                self._refuse(refusal, each.line, each.offset)
                yield each, None

    def _rules(self, lines: list[tuple[_Sentence, RuleLine]], expander: Expander) -> Iterator[Rule]:
        for (line, offset, _, tokens, text), tree in sorted(lines, key=lambda pair: pair[1].who is None):
            spans = (each.span if each else range(0) for each in (tree.who, tree.when))
            who, when = (text_of(tokens[span.start : span.stop]).strip(", ") for span in spans)
            the = "the " * (tokens[0].key == "the" and bool(tree.who and tree.who.span.start))
            words = RuleWords(the + who or "everyone else", when, tree.when and Parsed(tree.when, tokens))
            try:
                yield replace(expander.rule(tree, tokens), line=line, text=text, _words=words)
            except Refusal as refusal:
                self._refuse(refusal, line, offset)

    def _claims(
        self, lines: list[tuple[_Sentence, Line | None]], expander: Expander
    ) -> Iterator[Fact | Statement]:
        made = Counter[str]()
        for (line, offset, speakers, tokens, text), tree in lines:
            check_time()
            for speaker in speakers:
                made[speaker] += 1
            if tree is None or isinstance(tree, RuleLine):
                continue
            parsed = Parsed(tree, tokens)
            try:
                for speaker in speakers:
                    formula = expander.formula(parsed, Turn(speaker, made[speaker]))
                    yield Statement(speaker, formula, line, text, _syntax=parsed)
                if not speakers:
                    yield Fact(expander.formula(parsed), line, text, _syntax=parsed)
            except Refusal as refusal:
                self._refuse(refusal, line, offset)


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
