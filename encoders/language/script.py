"""From sentences that are already cut out, each with its speakers, to the puzzle that they make."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from reason_engine.deadline import check_time
from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.dialect import Dialect
from reason_engine.encoders.language.leads import leads_in
from reason_engine.encoders.language.meaning.context import Context, TooLarge, sentence
from reason_engine.encoders.language.meaning.coverage import Coverage
from reason_engine.encoders.language.meaning.fillings import events
from reason_engine.encoders.language.meaning.logic import for_all, free_in
from reason_engine.encoders.language.meaning.questions import questions_of
from reason_engine.encoders.language.meaning.rules import rules_of
from reason_engine.encoders.language.meaning.scene import NO_STORY, Scene, Story
from reason_engine.encoders.language.references import Setting, resolved
from reason_engine.encoders.language.sentences import LINE, SENTENCE
from reason_engine.encoders.language.syntax import Parsed, RuleLine, Rules
from reason_engine.encoders.language.tokens import Refusal, Token, offset_of, pieces_of, text_of, words_of
from reason_engine.model.formula import TRUE
from reason_engine.model.names import Turn
from reason_engine.model.puzzle import Fact, Puzzle, Question, Rule, RuleWords, Statement

__all__ = ["Entry", "Mood", "Script", "Story"]

Mood = Literal["claim", "line", "question", "yes", "no"]


class Entry(NamedTuple):
    """One sentence, without its last mark. A `line` is a rule or a fact, and a `claim` is never a rule.

    With a `mood` of yes or no, the words are the question that got this answer.
    """

    line: int
    tokens: Sequence[Token]
    speakers: Sequence[str] = ()
    mood: Mood = "claim"
    reported: bool = False  # as after "Ann said that"
    offset: int = 0
    file: str = ""


class Script:
    """Reads entries about what is `declared`. Those that it refuses are left out, and are in `refusals`."""

    def __init__(
        self, declared: Puzzle, *, aliases: Mapping[str, str] | None = None, story: Story = NO_STORY
    ) -> None:
        self._declared, self._story = declared, story
        self.dialect = Dialect(declared, aliases, story.told)
        self.refusals: list[tuple[Entry, Refusal]] = []
        self.scene = Scene(declared, (), story)

    def tokens(self, text: str, file: str = "") -> list[Token]:
        return self.dialect[file].lexicon.tokens(pieces_of(text))

    def tree(self, entry: Entry) -> Parsed:
        """As it is written: its pronouns are still to be resolved."""
        trees = self.dialect[entry.file]
        if entry.mood in ("claim", "line"):
            return Parsed(trees.tree(entry.tokens, SENTENCE if entry.mood == "claim" else LINE), entry.tokens)
        parsed = trees.question(entry.tokens)
        if entry.speakers and parsed.tokens is entry.tokens:
            raise Refusal("this question is not one for yes or no", "Write one such as `Is Ben a knight?`")
        return parsed

    def read(self, entries: Sequence[Entry]) -> Puzzle:
        self.refusals = []
        puzzle, lines = self._declared, list(self.parsed(entries))
        self.scene = scene = Scene(puzzle, (who for each in entries for who in each.speakers), self._story)
        for entry, parsed in lines if any(each.kind == "known" for each in scene.book.phrases) else ():
            if parsed and not entry.speakers and entry.mood != "question":
                try:
                    scene.book.known |= events(parsed.tree, Context(scene, parsed.tokens))
                except Refusal as refusal:
                    self.refusals.append((entry, refusal))
        scene.puzzle = puzzle = replace(puzzle, rules=(*puzzle.rules, *self._rules(lines)))
        scene.precedence = Coverage(puzzle)
        said = list(self._claims(lines))
        trees = [parsed.tree for _, parsed in lines if parsed]
        rules_first = dict.fromkeys([*(each for each in trees if isinstance(each, RuleLine | Rules)), *trees])
        definitions = [each.tree for each in scene.book.phrases if each.tree]
        leads = {**leads_in([*rules_first, *definitions], puzzle), **puzzle.vocabulary.leads}
        return replace(
            puzzle,
            facts=(*puzzle.facts, *(each for each in said if isinstance(each, Fact))),
            statements=tuple(each for each in said if isinstance(each, Statement)),
            questions=tuple(each for each in said if isinstance(each, Question)),
            vocabulary=replace(puzzle.vocabulary, leads=leads),
        )

    def parsed(self, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Parsed | None]]:
        last: dict[str | None, tuple[int, Parsed | None]] = {}  # by speaker
        latest: Sequence[str | None] = ()
        for entry in entries:
            voices: Sequence[str | None] = entry.speakers or (None,)
            line, before = earlier = last.get(voices[0], (0, None))
            if len(voices) > 1 and any(last.get(each) is not earlier for each in voices):
                before = None
            setting = Setting(
                bool(entry.speakers),
                before,
                line == entry.line,
                entry.reported,
                entry.mood in ("yes", "no"),
                voices != latest,
            )
            latest = voices
            try:
                parsed = resolved(self.tree(entry), setting)
                if self.scene.book.variables:
                    _check_variables(entry, parsed)
            except Refusal as refusal:
                self.refusals.append((entry, refusal))
                parsed = None
            last |= dict.fromkeys(voices, (entry.line, parsed))
            yield entry, parsed

    def _rules(self, lines: Sequence[tuple[Entry, Parsed | None]]) -> Iterator[Rule]:
        found = [
            (entry, rule)
            for entry, parsed in lines
            if parsed and isinstance(parsed.tree, RuleLine | Rules)
            for rule in getattr(parsed.tree, "lines", [parsed.tree])
        ]
        for entry, rule in sorted(found, key=lambda pair: pair[1].who is None):
            tokens = entry.tokens
            who, when = (words_of(tokens, each.span) if each else "" for each in (rule.who, rule.when))
            the = "the " * bool(
                rule.who and rule.who.span.start and tokens[rule.who.span.start - 1].key == "the"
            )
            words = RuleWords(the + who or "everyone else", when, rule.when and Parsed(rule.when, tokens))
            self.scene.reading = None if entry.file else (entry.line, text_of(tokens).strip())
            try:
                for each in rules_of(rule, Context(self.scene, tokens)):
                    yield replace(
                        each, line=entry.line, text=text_of(tokens).strip(), file=entry.file, _words=words
                    )
            except Refusal as refusal:
                self.refusals.append((entry, refusal))
                if isinstance(refusal, TooLarge):
                    return

    def _claims(self, lines: Sequence[tuple[Entry, Parsed | None]]) -> Iterator[Fact | Statement | Question]:
        made = Counter[str]()
        for entry, parsed in (
            lines if not any(isinstance(each, TooLarge) for _, each in self.refusals) else ()
        ):
            check_time()
            for speaker in entry.speakers:
                made[speaker] += 1
            try:
                if parsed and not isinstance(parsed.tree, RuleLine | Rules):
                    yield from expanded(entry, parsed, self.scene, made)
            except Refusal as refusal:
                self.refusals.append((entry, refusal))
                if isinstance(refusal, TooLarge):
                    return


def expanded(
    entry: Entry, parsed: Parsed, scene: Scene, made: Mapping[str, int]
) -> Iterator[Fact | Statement | Question]:
    """`made` counts each speaker's statements, with this one."""
    (tree, tokens), text = parsed, text_of(entry.tokens).strip()
    scene.reading = None if entry.file else (entry.line, text)
    try:
        if entry.mood == "question":
            questions = list(questions_of(tree, Context(scene, tokens)))
            for each in questions:
                yield replace(
                    each, line=entry.line, text=f"{each.text if questions[1:] else text}?", _syntax=parsed
                )
        elif not entry.speakers:
            formula = for_all(tree, Context(scene, tokens))
            idle = entry.file and formula is TRUE and free_in(tree)  # a rulebook's, with nothing to say here
            if not idle:
                event = formula is TRUE and bool(events(tree, Context(scene, tokens)))
                yield Fact(formula, entry.line, text, file=entry.file, event=event, _syntax=parsed)
        if entry.mood in ("yes", "no"):
            text = f"{entry.mood.capitalize()}, to “{text}?”"
            parsed = Parsed(syntax.Denial(tree), tokens) if entry.mood == "no" else parsed
        for speaker in entry.speakers:
            formula = sentence(parsed.tree, Context(scene, tokens, Turn(speaker, made[speaker])))
            yield Statement(speaker, formula, entry.line, text, _syntax=parsed)
    except RecursionError:
        raise Refusal(
            "this sentence and its definitions are nested too deeply", "Take a level out."
        ) from None


def _check_variables(entry: Entry, parsed: Parsed) -> None:
    for variable in free_in(parsed.tree):
        name, offset = variable.name, offset_of(parsed.tokens, variable.span.start)
        if variable.sort.values is None and variable.sort.kind != "person":
            hint = "Let it run over a list, as in `list score: 0 to 9` and `let N be a score`."
            raise Refusal(
                f"{name} is any {variable.sort.kind}, so it can only be a slot of a definition", hint, offset
            )
        if entry.speakers or entry.mood == "question":
            hint = f"Write `for some {name},` or `for every {name},` before it."
            raise Refusal(f"it is not said which {name} is meant", hint, offset)
