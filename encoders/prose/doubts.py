"""What a story leaves unsaid, and the faults that show only in the whole of it."""

import re
from collections import Counter

from reason_engine.encoders.language.tokens import Refusal
from reason_engine.encoders.prose import placement
from reason_engine.encoders.prose.claims import Claim
from reason_engine.encoders.prose.kinds import GUILTY, singular
from reason_engine.encoders.prose.layout import Sentence
from reason_engine.encoders.prose.names import LIST
from reason_engine.encoders.prose.narration import Narration
from reason_engine.encoders.prose.placement import Faults
from reason_engine.encoders.prose.shapes import Shape
from reason_engine.encoders.prose.story import Story
from reason_engine.encoders.prose.words import DOERS, TIMES
from reason_engine.model.names import key
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.verdict import solve
from reason_engine.text.words import counted, joined

_OF_EVERYONE = (
    "we|us|everyone|everybody|someone|somebody|nobody|no-one|anyone|others|other|else|rest|there|people"
    "|statements|person"
    "|most|half|many / no one / only !( N|if ) / the|N|no R|G|FOLK"
)
_REQUEST = (
    "^ ( now|so|then|please|and|, )* ( determine|find|identify|decide|deduce|count|compute|calculate|name"
    "|state|say"
    " / work|figure out / tell me|us ) [ out ] ( <it who|which|what|whether|where|how > / the|a|an|all )"
    " / ^ <that prove|show that > !( your )"
)
_ONE_MORE = (
    "P [ , ] and|with <companion a|an|his|her|their|another [ ~ ] FOLK|son|daughter|cousin > / P , etc"
    " / P , P [ , ] and|or <member the|a|an|their ~ > / including P / FOLK include|includes|included P"
    " / ( and|while|but|with|by / , ) <who C > ( ~s|~ed|~ing|is|was|made|sat|stood|came|too / $ )"
)
_SOMEONE_ELSE = (
    "meet|meets|met C $ / ^ [ their|his|her FOLK ] C ( _ )* AT them / is|was also|another [ a ] suspect"
    " / ^ the third|fourth|fifth|sixth [ FOLK ] is|was C / C is|was a suspect / ^ so is|was C"
    " / ^ it could|may|might have been / ^ or ( _ )+ did"
)
_SECOND_THOUGHT = (
    "another may|might|could|is|was / is|was|be another $ / be a second $ / minimum|maximum / exact number"
    " / ^ at least|most ( $ / , / N $ ) / ^ N , sorry"
)
_POPULATION = (
    "^ [ not ] some|most|many|half|all|few ( [ of ] [ the ] inhabitants|islanders|natives|residents"
    "|citizens / people )"
    " are|were !( either )"
)
_ARRIVING = (
    "join|joins|joined|arrive|arrives|arrived|appear|appears|appeared|enter|enters|entered|newcomer|companion"
)


def implied(story: Story, told: Narration) -> list[Claim]:
    """One did it, unless the story says otherwise. "The knight, the knave and the spy" are one of each."""
    facts = []
    if story.deed and story.lines and not _counts_culprits(story, told):
        facts.append("Exactly one person is guilty")
    if len(story.roles) == len(story.cast.people) == len(_uncounted(story, told)) > 2:
        facts += [f"There is exactly one {role}" for role in story.roles]
    first = story.lines[0].sentence._replace(text="", line=0) if facts else None
    return [Claim(first, fact) for fact in facts if first]


def _facts(told: Narration) -> list[Claim]:
    return [claim for claim in told.claims if not claim.speaker]


def _counts_culprits(story: Story, told: Narration) -> bool:
    for shape in (story.shape(claim.text) for claim in _facts(told)):
        everyone = {*shape.values("P")} in (set(), {*story.cast.people}) and not shape.has(["if"])
        amount = "N|most|half|some|none|nobody ( !( R|T|L|who|statement|statements ) _ )* D|G|guilty|innocent"
        if everyone and shape.search(amount):
            return True
    return False


def _uncounted(story: Story, told: Narration) -> dict[str, Sentence]:
    """The roles that the story speaks of as if there were one, without saying how many there are."""
    found = {rule.who: line.sentence for line in story.lines for rule in line.customs if rule.definite}
    for line in (line for line in story.lines if not line.speeches):
        ones = [each.part().words[-1] for each in line.shape.each("is|was|'s|find|identify|spot the R")]
        found |= {word.value: line.sentence for word in ones if word.key == word.value}
    shapes = [story.shape(claim.text) for claim in _facts(told)]
    counted_roles = {
        role
        for shape in shapes
        if not shape.search("^ ( P is / there is at least )")
        for role in shape.values("R")
    }
    return {role: where for role, where in found.items() if role in story.roles and role not in counted_roles}


def faults(story: Story, told: Narration) -> Faults:
    yield from _of_the_cast(story, told)
    yield from placement.faults(story, told)
    for sentence, text, weight in told.passed:
        shape = story.shape(text)
        request = (weight.level == "scenery" or shape.has(["that"])) and shape.search(_REQUEST)
        if request and (request.part("it") or request.part("that") or not told.asked):
            yield sentence, Refusal("this question is not understood")
        if shape.search(_SECOND_THOUGHT):
            yield sentence, Refusal("it may change a count")
        if story.deed and _bears_on_the_deed(shape, story.deed.thing[-1:]):
            yield sentence, Refusal("it may be a clue to who did it")
    if any(line.shape.search("you|i|we [ ~ ] meet|met|encounter|encountered") for line in story.lines):
        for claim in told.claims:
            whole = Shape.of(claim.sentence.text)
            if any(each.search(_POPULATION) for each in (whole, *map(Shape.of, whole.values("Q")))):
                yield claim.sentence, Refusal("it may be about all who live there, or only those who are met")
    for claim in told.claims:
        if re.search(r"(?i)(?:not|n't) always", claim.text) and not (story.two_kinds and claim.speaker):
            yield claim.sentence, Refusal("`not always` may mean never, or sometimes")
    made = Counter(claim.speaker for claim in told.claims if claim.speaker)
    silent = [name for name in story.cast.people if name not in made]
    for claim in told.claims if silent and not story.two_kinds else ():
        shape = story.shape(claim.text)
        passing = any(word.tag == "T" and re.search("ing |told|spoke", word.key) for word in shape.words)
        if passing and not shape.has("P") and not shape.search("^ i|he|she|the"):
            yield (
                claim.sentence,
                Refusal(f"it is not said whether {silent[0]}, who is silent, counts as truthful"),
            )
    for claim in _facts(told):
        shape = story.shape(claim.text)
        if silent and story.two_kinds and not shape.has("P") and re.search(r"\b(?:lied|told)\b", claim.text):
            yield claim.sentence, Refusal(f"it is not said how {silent[0]}, who is silent, is counted")
        if shape.search("^ some|most|only R T|L"):
            yield claim.sentence, Refusal("it is not clear how that kind speaks")
    for sentence, number in told.each_says:
        if odd := next((name for name, count in made.items() if count != number), None):
            yield sentence, Refusal(f"{odd} makes {counted(made[odd], 'statement')}")
    for line in story.lines:
        if (
            any(rule.passing and rule.who in (GUILTY, *DOERS) for rule in line.customs)
            and max(made.values(), default=0) > 1
        ):
            yield (
                line.sentence,
                Refusal("it is not said whether all of the culprit's statements are false, or some"),
            )
    if story.deed and not _counts_culprits(story, told):
        for line in (line for line in story.lines if not line.speeches):
            several = any(word.tag == "G" and singular(word.key, ()) != word.key for word in line.shape.words)
            several |= bool(
                line.shape.search(
                    "are|were [ both|all ] guilty / P and P [ both ] D / if P is guilty"
                    " / which ~s|children|people D"
                )
            )
            if several or (line.customs and "guilty ones" in line.sentence.text):
                yield line.sentence, Refusal("the story does not say how many are guilty")


def _bears_on_the_deed(shape: Shape, thing: tuple[str, ...]) -> bool:
    """Like "Ben wore the ring", "Cy slept all night" and "the ring may be lost"."""
    if shape.tags.count("P") == 1:
        return bool(shape.mentions({*thing, *TIMES} - {"when", "while", "until"}))
    return bool(shape.mentions(thing) and shape.has(["may", "might", "perhaps", "never"]))


def _of_the_cast(story: Story, told: Narration) -> Faults:
    cast = story.cast

    def first_about(name: str) -> Sentence:
        about = (
            claim for claim in told.claims if name in (claim.speaker, *story.shape(claim.text).values("P"))
        )
        named = (line.sentence for line in story.lines if name in line.shape.values("P"))
        return next((claim.sentence for claim in about), None) or next(named, story.lines[0].sentence)

    unplaced = [name for name in cast.people if name not in cast.placed and name not in cast.strangers]
    if cast.strangers and unplaced:
        yield (
            first_about(cast.strangers[0]),
            Refusal(f"it is not said whether {cast.strangers[0]} is {unplaced[0]}"),
        )
    named = [name for name in cast.people if name not in cast.described]
    for name in cast.people if named else ():
        if name in cast.described and name not in cast.introduced:
            yield first_about(name), Refusal(f"it is not said whether {name} is {joined(named[:3], 'or')}")
    for name in cast.people:
        for part in name.split() if " " in name else ():
            if part in cast.people and not {name, part} <= {*cast.introduced}:
                yield first_about(name), Refusal(f"it is not said whether {name} is {part}")
    texts = [*(claim.text for claim in told.claims), *(each.text for _, each in told.asked)]
    if not (story.deed or any(story.shape(text).search(_OF_EVERYONE) for text in texts)):
        return
    unclear = "the text counts over everyone, and it is not clear whether that includes"
    for name in (*cast.people, *cast.placed):
        if name not in cast.people or (
            len(cast.introduced) > 1 and name not in cast.introduced and not cast.is_counted
        ):
            yield first_about(name), Refusal(f"{unclear} {name}")
    for line in (line for line in story.lines if not line.speeches and line.shape.has("C")):
        for found in line.shape.each(LIST) if line.shape.has("P") else ():
            if found.part().has("P") and (others := found.part().values("C")):
                yield line.sentence, Refusal(f"{unclear} {others[0]}")
    for line in (line for line in story.lines if not line.speeches):
        if not cast.is_counted and line.shape.has("P") and (extra := line.shape.search(_ONE_MORE)):
            yield (
                line.sentence,
                Refusal(
                    f"{unclear}"
                    f" {extra.text('who') or extra.text('companion') or extra.text('member') or 'others'}"
                ),
            )
    passed = {sentence for sentence, _, _ in told.passed}
    for line in (line for line in story.lines if line.sentence in passed and not line.speeches):
        if line.shape.search(_SOMEONE_ELSE):
            yield line.sentence, Refusal(f"{unclear} someone else")
        stranger = line.shape.search("^ [ then ] <who C / a|an|another [ ~ ] FOLK >")
        loose = not (cast.introduced or cast.is_counted) and line.shape.search(
            "^ C ( is|was )? sits|sat|stands|stood|watches|listens|waits|here|there|present"
        )
        if more := line.shape.search(
            "^ [ then ] <who a third|fourth|fifth|sixth FOLK > / ^ <also C > ( _ )* is|was also|there|present"
        ):
            yield line.sentence, Refusal(f"{unclear} {more.text('who') or more.text('also')}")
        if stranger and ((line.shape.search(_ARRIVING) and not story.deed) or loose):
            yield line.sentence, Refusal(f"{unclear} {stranger.text('who')}")


def unvouched(story: Story, told: Narration, puzzle: Puzzle) -> Faults:
    """What looks like scenery may be the missing clue, unless the puzzle settles what is asked without it."""
    doubtful = {sentence: "" for sentence, _, weight in told.passed if weight.level == "scenery"}
    if not len(story.roles) == len(story.cast.people) == len(_uncounted(story, told)) > 2:
        doubtful |= {
            where: role
            for role, where in _uncounted(story, told).items()
            if not story.two_kinds or len(_uncounted(story, told)) == 1
        }
    if not doubtful:
        return
    verdict = solve(puzzle)
    names = [each.name for each in puzzle.asked] or [key(person, "kind") for person in puzzle.people]
    if verdict.status == "impossible":
        state = "has no solution"
    elif any(each.possible != each.certain for each in verdict.answers) or (
        not verdict.answers and any(len(verdict.possible[name]) > 1 for name in names)
    ):
        state = "is open"
    else:
        return
    for sentence, role in doubtful.items():
        why = f"it is not said that there is just one {role}" if role else "it is not understood"
        hint = "" if role else "Remove it if it is scenery, or reword it if it is a clue."
        yield sentence, Refusal(f"{why}, and without {'that' if role else 'it'} the puzzle {state}", hint)
