"""A sentence that reads as a clue may be none, because of where it stands on the page."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from reason_engine.encoders.language.tokens import Refusal
from reason_engine.encoders.prose.claims import Claim
from reason_engine.encoders.prose.layout import Sentence
from reason_engine.encoders.prose.narration import Narration
from reason_engine.encoders.prose.scenery import INSTRUCTION
from reason_engine.encoders.prose.story import Story

Faults = Iterator[tuple[Sentence, Refusal]]

_VOUCHED = (
    "you [ also ] know / you are [ also ] SAY / it is [ also ] known|given / ^ [ , ] note|remember|given"
)
_ONE_AT_A_TIME = "Give one puzzle at a time."
_WHOSE = (
    "it is not clear whether these are someone's words",
    "If they are, put the name and a colon before each.",
)
_GIVEN = re.compile(r"(?i)fact|clue|rule|given|know|information|constraint|setup|premise|evidence|condition")
_TRYING = re.compile(
    r"(?i)\b(?:my (?:attempt|guess|working|thoughts)|bonus|so far|for example|case \d|hint: (?:try"
    r"|suppose|assume))"
)
_THINKING = "^ ( i / my ~ ) [ have ] ( worked out / am|is sure|certain )"
_A_HEADING = "[ statement|testimony of|by|from ] P [ 's statement|statements|testimony|words ] ( N|: )*"
_A_HEAD_COUNT = "there is|are [ exactly|only ] N R"
_NOBODY = frozenset(
    """moderator mod narrator host gm dm storyteller claim spoiler twist guess attempt hypothesis
    theory""".split()
)


def faults(story: Story, told: Narration) -> Faults:
    order = {line.sentence: index for index, line in enumerate(story.lines)}
    spoken = sorted(order[claim.sentence] for claim in told.claims if claim.speaker)
    facts = [claim for claim in told.claims if not claim.speaker]
    if spoken:
        yield from _of_two_puzzles(story, told, order, spoken)
        yield from _after_the_task(story, told, order, spoken[0], facts)
    yield from _of_the_speakers(story, told)
    yield from _of_the_facts(story, {claim.sentence for claim in facts})
    named = [claim.sentence for claim in facts if story.shape(claim.text).has("P")]
    if named[1:] and not (spoken or story.deed or "liar" in story.roles):
        yield named[0], Refusal(*_WHOSE)


def _of_two_puzzles(story: Story, told: Narration, order: dict[Sentence, int], spoken: list[int]) -> Faults:
    """Clues between two questions belong to the second only, and the "if" of one question to no other."""
    asked = [order[sentence] for sentence, _ in told.asked if order[sentence] > spoken[0]]
    for claim in told.claims if asked else ():
        at = order[claim.sentence]
        if asked[0] < at <= asked[-1]:
            yield claim.sentence, Refusal("it seems to start another puzzle", _ONE_AT_A_TIME)
            return
        if at == asked[0] < asked[-1] and story.lines[at].shape.has(["if", "suppose", "assuming"]):
            yield claim.sentence, Refusal("its condition may hold for this question only", _ONE_AT_A_TIME)
    for line in story.lines[spoken[0] + 1 : spoken[-1] + 1]:
        if re.search(r"\b(?:example|puzzle|problem|exercise|turn)\b", line.sentence.label):
            yield line.sentence, Refusal("it seems to start another puzzle", _ONE_AT_A_TIME)


def _after_the_task(
    story: Story, told: Narration, order: dict[Sentence, int], spoken: int, facts: list[Claim]
) -> Faults:
    """Once the solver has been told what to do, what follows may be a guess, a sample or an item to mark."""
    tasks = [sentence for sentence, _ in told.asked]
    tasks += [
        sentence
        for sentence, text, weight in told.passed
        if weight is INSTRUCTION or re.search(r"(?i)\bT (?:or|/) F\b|___", text)
    ]
    task = min((order[each] for each in tasks if order[each] > spoken), default=len(order))
    blanks = {line.sentence.block for line in story.lines if "___" in line.sentence.text}
    working = dict[int, int]()  # by paragraph, where it starts
    for sentence in (line.sentence for line in story.lines[spoken:] if not line.speeches):
        if _TRYING.search(f"{sentence.label}: {sentence.text}"):
            working.setdefault(sentence.paragraph, order[sentence])
    for claim in facts:
        sentence, shape = claim.sentence, story.lines[order[claim.sentence]].shape
        sure = sentence.label in ("note", "clue", "fact", "given") or shape.search(_VOUCHED)
        late = order[sentence] > task and (sentence.item or (shape.has("P") and not sure))
        trying = order[sentence] >= working.get(sentence.paragraph, len(order)) or shape.search(_THINKING)
        late = late or (order[sentence] > spoken and bool(trying))
        if late or (sentence.item and sentence.block in blanks):
            cause = "it may be a guess, or an answer to choose from"
            yield sentence, Refusal(cause, "Put clues before the question.")


def _of_the_speakers(story: Story, told: Narration) -> Faults:
    """Not every word before a colon is one of the cast."""
    mentions = Counter(name for line in story.lines for name in line.shape.values("P"))
    said = [(claim.speaker, story.shape(claim.text)) for claim in told.claims if claim.speaker]
    mentions.update(name for _, shape in said for name in shape.values("P"))
    witnesses = {speaker for speaker, shape in said if not shape.fits(_A_HEAD_COUNT)}
    for line in story.lines:
        if line.shape.search("^ me|you|i :"):
            yield line.sentence, Refusal("the speaker has no name", "Give them one.")
        if (found := line.shape.search("^ P :")) and (name := found.part().values("P")[0]):
            unlisted = len(story.cast.introduced) > 1 and name not in story.cast.introduced
            aloof = unlisted or not (story.cast.introduced or name in witnesses)
            if name.lower() in _NOBODY or (aloof and mentions[name] == 1 and not story.cast.is_counted):
                yield line.sentence, Refusal(f"it is not clear whether {name} is one of the cast")


def _of_the_facts(story: Story, facts: set[Sentence]) -> Faults:
    """A line under someone's name, in their paragraph, or in a bare list may be their words."""
    speeches = Counter(line.sentence.paragraph for line in story.lines if line.speeches)
    labelled = Counter(line.sentence.paragraph for line in story.lines if line.shape.search("^ P :"))
    awaited = {line.sentence.paragraph for line in story.lines if line.shape.search("^ P SAY : !( Q )")}
    given = False  # whether the last heading or label says that facts follow
    for before, line in pairwise(story.lines):
        sentence, paragraph = line.sentence, line.sentence.paragraph
        if before.sentence.heading or before.sentence.label or before.sentence.text.endswith(":"):
            given = bool(_GIVEN.search(before.sentence.label or before.sentence.text))
        if sentence in facts and line.shape.has("P") and sentence.opens:
            headed = before.shape.tags.count("P") == 1 and before.shape.fits(_A_HEADING)
            alone = labelled[paragraph] == 1 < len(labelled)
            listed = sentence.item and not speeches[paragraph]
            if headed or (
                not given
                and (listed or paragraph in awaited or (alone and before.sentence.paragraph == paragraph))
            ):
                yield sentence, Refusal(*_WHOSE)
