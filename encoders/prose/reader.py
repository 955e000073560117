"""Read a story. Each sentence is read, or is shown not to matter and passed over, or is refused.

layout     the page as sentences, less the solved examples
story      the declarations: kinds, deed, names and cast
narration  each sentence as claims, questions or scenery
claims     the grammar of the language reads the claims
doubts     what can only be checked on the whole, with `placement` for the layout's part in that
draft      what is left to the author, if anything is refused
"""

from collections.abc import Sequence
from dataclasses import replace

from reason_engine.encoders.language.tokens import Refusal
from reason_engine.encoders.prose import doubts
from reason_engine.encoders.prose.claims import Claim, Grammar
from reason_engine.encoders.prose.draft import draft
from reason_engine.encoders.prose.examples import choices, solved_examples
from reason_engine.encoders.prose.kinds import singular
from reason_engine.encoders.prose.layout import Sentence, sentences_of
from reason_engine.encoders.prose.narration import Narration
from reason_engine.encoders.prose.story import Story
from reason_engine.encoders.source import Options, Source
from reason_engine.errors import InputError, Problem
from reason_engine.model.formula import Is
from reason_engine.model.puzzle import Note, Puzzle
from reason_engine.queries.verdict import solve

_WAY_OUT = "Reword it, or let `reason convert` write a draft in the .puzzle language."


def read(source: Source, _: Options) -> list[Puzzle]:
    sentences = sentences_of(source.text())
    examples = dict.fromkeys(choices(sentences), "it is an answer to choose from")
    examples |= dict.fromkeys(solved_examples(sentences), "it belongs to a solved example")
    story = Story([each for index, each in enumerate(sentences) if index not in examples])
    aliases = story.cast.aliases
    grammar = Grammar(story.declared(_deeds(story)), aliases, story.two_kinds)
    told = Narration(story, grammar.can_read)
    claims = [*doubts.implied(story, told), *told.claims, *_questions(story, told)]
    puzzle, refusals = grammar.read(claims)
    unread = dict(told.unread)
    for claim, refusal in refusals:
        unread.setdefault(claim.sentence, refusal)
    unread = unread or dict(doubts.faults(story, told))
    if not unread and not (puzzle.statements or puzzle.facts or (puzzle.rules and not story.roles)):
        hint = "If it is in another format, check its first lines, or name the format with --format."
        raise InputError(Problem("this was read as prose, and holds no testimony", 1, hint=hint))
    if not unread:
        puzzle = _with_yes_or_no(puzzle, told)
        unread = dict(doubts.unvouched(story, told, puzzle))
    notes = [(sentence, Note(sentence.line, text, weight.why)) for sentence, text, weight in told.passed]
    notes += [(sentences[n], Note(*sentences[n][:2], why)) for n, why in examples.items()]
    order = {sentence: index for index, sentence in enumerate(sentences)}
    ignored = tuple(
        note for each, note in sorted(notes, key=lambda pair: order[pair[0]]) if each not in unread
    )
    if unread:
        unread = dict(sorted(unread.items(), key=lambda pair: order[pair[0]]))
        problems = (_unreadable(sentence, refusal) for sentence, refusal in unread.items())
        raise InputError(*problems, draft=draft(story, grammar, claims, unread, ignored))
    return [replace(puzzle, ignored=ignored, warnings=_warnings(grammar, claims, puzzle))]


def _deeds(story: Story) -> list[str]:
    """The story's own words for being guilty."""
    if not story.deed:
        return []
    shapes = [line.shape for line in story.lines]
    shapes += [
        story.shape(claim) for line in story.lines for speech in line.speeches for claim in speech.claims
    ]
    words = [
        (word, shape.written(word)) for shape in shapes for word in shape.words if word.tag in ("D", "G")
    ]
    spellings = (singular(word.key, ()) if word.tag == "G" else text.lower() for word, text in words)
    return [
        each for each in dict.fromkeys(spellings) if each not in ("did it", "do it", "done it", "culprit")
    ]


def _questions(story: Story, told: Narration) -> list[Claim]:
    """A roll call needs no question, unless it stands among others."""
    culprits = [pair for pair in told.asked if pair[1].sort == "culprit"]
    best = max(
        culprits, key=lambda pair: (pair[1].text != "Who is guilty", not pair[1].text.istitle()), default=None
    )
    asked = [pair for pair in told.asked if pair[1].sort != "culprit" or pair is best]
    if (
        story.deed
        and story.lines
        and all(each.sort == "roll" for _, each in asked)
        and not (asked and story.roles)
    ):
        return [Claim(story.lines[-1].sentence, "Who is guilty", mood="question")]
    if all(each.sort == "roll" for _, each in asked):
        return []
    texts = [
        (sentence, text, each.sort)
        for sentence, each in asked
        for text in (
            [f"What is {person}" for person in story.cast.people] if each.sort == "roll" else [each.text]
        )
    ]
    once = {
        (text, index if sort == "each" else 0): sentence for index, (sentence, text, sort) in enumerate(texts)
    }
    return [Claim(sentence, text, mood="question") for (text, _), sentence in once.items()]


def _with_yes_or_no(puzzle: Puzzle, told: Narration) -> Puzzle:
    """Questions that each ask about one person's kind are answered with a bare list."""
    atoms = [dict(question.options).get("yes") for question in puzzle.questions]
    asked = tuple(atom for atom in atoms if isinstance(atom, Is) and atom.name.endswith(".kind"))
    plain = all(each.sort == "each" for _, each in told.asked) and len(asked) == len(atoms)
    return replace(puzzle, asked=asked, questions=()) if plain else puzzle


def _warnings(grammar: Grammar, claims: Sequence[Claim], puzzle: Puzzle) -> tuple[Note, ...]:
    first = next(
        (claim for claim in claims if "either" in claim.text.lower().replace("(", " ").split()), None
    )
    if not first or solve(grammar.exclusive().read(claims)[0]).possible == solve(puzzle).possible:
        return puzzle.warnings
    reason = "`either ... or` is read as allowing both; if it does not, the answer is different"
    return (*puzzle.warnings, Note(*first.sentence[:2], reason))


def _unreadable(sentence: Sentence, refusal: Refusal) -> Problem:
    cause = f"unreadable: this may bear on the answer, but {refusal.cause}"
    return Problem(cause, sentence.line, 0, sentence.text, refusal.hint or _WAY_OUT, whole=True)
