"""A story's words, made ready for the grammar: its lead-ins go, and its own noun for the cast is *people*."""

import re

from reason_engine.encoders.prose.names import LIST
from reason_engine.encoders.prose.shapes import Shape
from reason_engine.encoders.prose.story import Story
from reason_engine.text.words import NUMBERS

_KNOWS = (
    "know|knows|knew|learn|learns|learned|learnt|discover|discovers|discovered|established|determined"
    "|confirmed|establishes|determines|confirms|proved|proves|showed|shows|reveals|revealed"
)
_LEADS = [
    "^ ( ( also|now|however|moreover|furthermore|finally|but|and|later|additionally|then|afterwards|yet"
    " / in fact|addition|truth|reality / as it happens|happened / as it turns|turned out / of course"
    " / when questioned|asked / under questioning / as usual"
    " / luckily|fortunately|unfortunately|sadly|naturally / in the end / of these"
    " / that|last night|evening|day / in|during the night ) [ , ] )+",
    "^ suppose|assume|given|assuming|supposing|note|remember|recall|knowing [ also|further ] [ that|,|: ]",
    "^ it is|was [ also|later|soon ] known|given|certain|established|discovered|found|proved|shown that",
    "^ ( C / !( nobody|someone|who|they|everyone ) ~ / i / the|a|an|my [ ~ ] [ ~ ] ~ )"
    f" [ also|already|later|soon|then|do / happen to ] [ has|have|had ] ( {_KNOWS}"
    " / find|finds|found|work|works|worked out / am|is|are|was|were certain|sure )"
    " [ for certain|sure / for a fact ] [ that|: ]",
    "^ [ it ] [ later|soon ] ( turns|turned out / emerges|emerged|transpires|transpired ) [ that ]",
    "^ you are [ also ] SAY that / ^ all we|you|we're|you're [ are ] know|SAY is that",
]
_UNSAID_GROUP = (
    rf"(?i)^((?:exactly |only |just |at least |at most )?(?:{'|'.join(NUMBERS)})(?= (?:is|are|was|were) )"
    r"|each(?= ma[kd]e)"
    r"|\w+(?: \w+){0,3}(?= of them\b))(?: of them)?"
)
_OF_ALL = (
    r"(?i)^(?:among|amongst|of|in) (?:them|the people),? (?=(?:there|just|only|exactly|at least|at most|\w+"
    r" outnumber) )"
)
_THE_REST = (
    "N ( _ )* <it ( ,|and|but )+ ( [ all / each of ] the rest|others|remainder"
    " / everyone else ) is|are|was|were"
    " [ each|all ] [ either ] [ a|an ] R ( [ , ] or [ a|an ] R )* > $"
)
_EVERYONE = (
    f"of|among <it ( the|these [ N ] [ ~ ] ~ / N [ ~ ] ~s|FOLK ) [ ,|: ] {LIST} [ , ]"
    f" / {LIST} &( ( _ )* others|rest|other|else / [ , ] there|just|only )"
    " / ( our|my|his|her|their / the following ) N [ !( of ) ~ ] ~s|FOLK !( of|AT ) >"
    f" / <all a group ( of N [ FOLK ] [ ,|: {LIST} ] !( R|FOLK ) / [ consisting ] of {LIST} ) >"
)
_INCLUDES = f"^ ( the people / [ N FOLK , ] {LIST} [ , ] ) contain|contains|include|includes"
_EMPHASIS = [
    "of them is|are <it secretly|really|actually > [ a|an|the ] R",
    "R <it in disguise > $",
    "statements <it below|above >",
    "P|i|he|she <it certainly|definitely > did|didn't|am|was|never",
    "he|she|i|P <it himself|herself|myself >",
    "^ <it i know > !( that ) P",
    "the same KIND <it of ~ > &( $ / ,|and|or|as )",
    "are [ all|both ] R <it , ( all [ N ] / both ) of us|them > $",
    "is|are <it certainly|definitely > [ a|an|the ] R|G|guilty|innocent",
    "the N FOLK|~s <it of [ the ] C ( ~ )* > is|are|was|were [ a|an ] R",
    "R|guilty|innocent <it here > $",
    "^ P is|was <it known|found|proved|proven|shown to be > [ a|an|the ] R|G|guilty|innocent",
    "_ <it , he|she|C|i|we knew|know|knows , >",
]


def without_lead(shape: Shape) -> Shape:
    """Without "Suppose that" or "You also know that"."""
    return shape.dropping(*_LEADS, ", however|though|too $") if shape.tags[:1] != ["P"] else shape


def stated(story: Story, shape: Shape) -> str:
    """The words of a fact. In "two are wolves" and "one of them lies", it is everyone who is counted."""
    shape = (
        shape.dropping(
            "^ [ exactly|only|just ] N ( !( T|L ) _ )* T|L <it [ , ] and|but N ( did|do|does not"
            " / didn't|don't|doesn't ) > $"
        )
        if _adds_up(story, shape)
        else shape
    )
    if (found := shape.search(_THE_REST)) and sorted(shape.values("R")) == sorted(story.roles):
        counts = shape[
            : found.span("it").start
        ]  # it goes without saying that the rest are of the other kinds
        everyone = {*counts.values("P")} in (set(), {*story.cast.people})
        if everyone and len(counts.values("R")) == 1 and not counts.has(["if", "or", "either", "not"]):
            shape = counts
    text = re.sub(r"those (?:whom |that )?you me?et$|(?<=\bof )whom\b", "them", worded(story, shape))
    text = re.sub(_OF_ALL, "", text)
    text = re.sub(r"(?i)^(there \w+ at \w+ \w+ [\w-]+ and)(?= at \w+ \w+ [\w-]+$)", r"\1 there are", text)
    text = (
        re.sub(
            r"(?i)^(?:(?:each|the|this) \w+ ha[sd] )?((?:exactly|only|just) \w+ [\w-]+)$",
            r"There are \1",
            text,
        )
        if shape.search("N R $")
        else text
    )
    text = re.sub(
        r"(?i)^(there .* one ([\w-]+)) and (?:there are )?(at most \w+)$", r"\1 and there are \3 \2", text
    )
    text = re.sub(r"(?i)^(half of .* true) and half (?:are|were) false$", r"\1", text)
    if (found := story.shape(text).search(_INCLUDES)) and {*found.part().values("P")} in (
        set(),
        {*story.cast.people},
    ):
        text = f"There are {found.after.text}"
    return text if story.shape(text).has("P") else re.sub(_UNSAID_GROUP, r"\1 of the people", text)


def _adds_up(story: Story, shape: Shape) -> bool:
    return len(shape.values("N")) == 2 and sum(map(int, shape.values("N"))) == len(story.cast.people)


def worded(story: Story, shape: Shape) -> str:
    """The words, with *people* for the story's own noun for them."""
    text, nouns = shape.text, story.cast.nouns - {"people"}
    start = shape.source.find(text, shape.words[0].start) if shape else 0
    ones = story.cast.singulars
    for found in filter(None, map(shape.search, _EMPHASIS)):
        first, *_, last = found.part("it").words * 2
        text = f"{text[: first.start - start].rstrip()} {text[last.end - start :].lstrip()}"
        return worded(story, story.shape(text))
    for found in shape.each(_EVERYONE):
        part, people = found.part("it") or found.part("all"), story.cast.people
        if {*part.values("P")} in (set(), {*people}) and {*part.values("N")} <= {str(len(people))}:
            text = f"{text[: part.words[0].start - start]}the people{text[part.words[-1].end - start :]}"
            return worded(story, story.shape(text))
    for found in shape.each("of the N <it R >"):
        if [word.value for word in found.part().words[2:]] == [str(len(story.cast.people)), "villager"]:
            return worded(story, story.shape(text.replace(found.text("it"), "people", 1)))
    for word in reversed(shape.words):
        if word.is_plain and (word.key in nouns or word.key in ones):
            usual = "people" if word.key in nouns else "person"
            text = text[: word.start - start] + usual + text[word.end - start :]
    return text
