"""A story that cannot be read whole, as `.puzzle` text with a `?? ` line for each sentence that is left."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from reason_engine.encoders.prose.claims import Claim, Grammar
from reason_engine.encoders.prose.layout import Sentence
from reason_engine.encoders.prose.story import Story
from reason_engine.model.puzzle import Note
from reason_engine.text.words import visible


def draft(
    story: Story,
    grammar: Grammar,
    claims: Sequence[Claim],
    unread: Collection[Sentence],
    ignored: tuple[Note, ...],
) -> str:
    """A claim that leans on one that is left is left too.

    A stand-in keeps the place of each statement that is left. Without it, "only one of them lies" and
    "that is false" would be written out as claims about the other statements.
    """
    from reason_engine.encoders.language.writer import to_text

    word = next(iter(story.roles), "guilty")
    stand_in = f"I am {word} if and only if I am {word}"
    left = dict.fromkeys(unread)
    while True:
        kept = [
            Claim(each.sentence, stand_in, each.speaker) if each.sentence in left else each
            for each in claims
            if each.speaker or each.sentence not in left
        ]
        puzzle, refusals = grammar.read(kept)
        if not (more := [claim.sentence for claim, _ in refusals if claim.sentence not in left]):
            break
        left |= dict.fromkeys(more)
    marked = {sentence: f"?? {visible(sentence.text)}\n" for sentence in left}
    places = (each.sentence for each in kept if each.sentence in left)
    lines = to_text(replace(puzzle, ignored=ignored)).splitlines(keepends=True) if puzzle.people else []
    lines = [marked.pop(next(places), "") if line.endswith(f": {stand_in}.\n") else line for line in lines]
    return "".join([*lines, "\n" * bool(lines and marked), *marked.values()])
