"""The turns of a conversation: whose words these are, and what a "yes" replies to."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from reason_engine.encoders.language.tokens import Refusal
from reason_engine.encoders.prose.claims import Claim
from reason_engine.encoders.prose.layout import Sentence
from reason_engine.encoders.prose.names import LIST
from reason_engine.encoders.prose.shapes import Shape, Word
from reason_engine.encoders.prose.speech import GREETING, Speech, plain
from reason_engine.encoders.prose.story import Line, Story
from reason_engine.encoders.prose.words import FEMALE, GIVEN_NAMES, MALE

_YES_OR_NO = re.compile(
    r"(?i)(yes|no)(?:[,!] *(?:indeed|of course|(?:i|he|she|it|we) (?:am|is|are|do|does|did)(?: not|n't)?))?"
)
_ASKING = "ask|asks|asked|asking|inquire|inquires|inquired|demands|demanded"
_RETORT = re.compile(
    r"(?i)(?:no[,!]? )?(?:(?:i|he|she) (?:(?:most )?certainly )?(?:did not|didn't|never did|did no such thing"
    r"|am not|was not|wasn't)|i'm not)|nonsense|rubbish|never|preposterous|ridiculous|absurd"
)
_SILENCE = re.compile(r"(?i)[(\[](?:says nothing|(?:stays |remains )?silent|silence|no statement)[)\]]")
_THOSE_TWO = re.compile(
    r"(?i)\b(?:(?:those|these|you) two|the two of (?:them|you)|they(?= (?:are |were )?both))\b"
)
_HE = re.compile(r"(?i)^s?he\b")
_IT_IS = "<it it ( is|was|'s [ not ] / isn't|wasn't ) > [ either|neither ] P|me ( ,|or|nor P|me )*"
_LONE = "( ^ / !( least|most|than ) _ ) one ( !( R|,|and ) _ )* R"
_PRONOUNS = frozenset(["he", "she", "him", "her"])
_A_RULE = "^ ( !( us|i|my|P ) _ )* N ( !( us|my|P ) _ )* T|L|true|false $"
_BLAMES = "P|i D / it was P|me / P is [ the ] G|guilty"
_DENIES = (
    "i ( did not / didn't|never ) D / ( i am / i'm ) ( innocent / not guilty / not the G ) / it ( wasn't"
    " / was not ) me"
)
_NOT_I = "I did not do it"
_GOING_ON = re.compile(r"add|continu|(?:goes|went) on")


class Conversation:
    """Follows the story line by line. `focus` has the people whom its last sentence was about."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._focus: list[str] = []
        self._last = ""  # who spoke
        self._floor: tuple[str, Sentence, bool] | None = (
            None  # who may go on, since when, and if all is to come
        )
        self._question = ""
        self._asked = ""
        self._said: list[Claim] = []
        self._genders: dict[str, bool] = {}
        labels = [line.sentence.block for line in story.lines if any(each.labelled for each in line.speeches)]
        asking = {line.sentence.block for line in story.lines if line.sentence.text.endswith("?")}
        # With one wolf among villagers, "It is Ann" says who that is.
        lone = (found for line in story.lines if not line.speeches for found in line.shape.each(_LONE))
        hunted = {role for found in lone for role in found.part().values("R")}
        fits = not story.deed and len(story.roles) == 2 and hunted == {[*story.roles][-1]}
        self._hunted = hunted.pop() if fits else ""
        self._crowded = asking | {a for a, b in pairwise(labels) if a == b}

    def narrated(self, shape: Shape) -> None:
        """Take note of a sentence in the story's own voice."""
        people = list(dict.fromkeys(shape.values("P")))
        if people or not shape.search("^ he|she"):
            self._focus = people
        self._floor = None

    def interrupted(self) -> None:
        """By a heading or an instruction."""
        self._floor = None

    def one_meant(self, pronoun: str) -> str:
        """Whom *he* or *she* stands for."""
        male = pronoun in MALE
        fitting = [name for name in self._focus if self._is_male(name) in (None, male)]
        if len(fitting) != 1:
            raise Refusal(f"it is not clear who `{pronoun}` is")
        self._genders[fitting[0]] = male
        return fitting[0]

    def _is_male(self, name: str) -> bool | None:
        words = {word.rstrip(".") for word in name.lower().split()}
        return True if words & MALE else False if words & FEMALE else self._genders.get(name)

    def asking(self, shape: Shape) -> Shape | None:
        """What else the sentence says, if someone in it is asked something."""
        if not shape.mentions(_ASKING.split("|")):
            return None
        to = "[ <to P > / them [ all ] / each [ of them ] / him|her ]"
        found = shape.search(
            f"[ P is|was ] {_ASKING} {to} [ the question ] [ ,|: ] <what Q"
            " / if|whether|who|what ( !( ,|SAY ) _ )+ >"
        )
        found = found or shape.search(
            f"^ <what Q > [ , ] ( you|i|we|he|she|C|P / the ~ )? {_ASKING} [ you|i|C / the ~ ] [ <to P > ]"
        )
        if not found:
            return None
        what = found.part("what")
        if what.has("Q") and not what.words[0].value.endswith(("?", "?,")):
            return None
        if what.has(["who", "what"]) and not found.part().has(["them", "each"]) and not found.part("to"):
            return None
        indirect = f"Is it true that {what[1:].text}" * what.has(["if", "whether"])
        self._question = what.words[0].value.rstrip("?,") if what.has("Q") else indirect
        named = found.part("to").values("P") or found.part()[:1].values("P")
        self._asked = named[0] if named else ""
        self._focus = named or self._focus
        return shape.without(found.span()).dropping(
            "^ [ when|then|so ] [ you|i|we|he|she|C / the ~ ] [ then ]"
        )

    def continued(self, line: Line) -> Speech | None:
        """The speech that a sentence with no speaker is, after `Ann:` on its line or over its list."""
        if not self._floor or line.speeches or line.customs:
            return None
        speaker, since, awaited = self._floor
        sentence = line.sentence
        listed = awaited and (
            sentence.block == since.block + 1 or (sentence.item and not since.item) or not sentence.opens
        )
        if sentence.text.endswith("?") or not (
            sentence.block == since.block or listed or self._in_list(line)
        ):
            return None
        if sentence.block == since.block and (since.block in self._crowded or not since.opens):
            if line.shape.has(["P", "R", "G", "D", "T", "L", "i"]):
                raise Refusal(f"it is not clear whether these are still {speaker}'s words")
            return None
        return Speech(Word("P", "", 0, 0, speaker), [sentence.text], line.shape[:0], verb="continued")

    def _in_list(self, line: Line) -> bool:
        return bool(
            self._floor
            and self._floor[2]
            and line.sentence.paragraph == self._floor[1].paragraph
            and not line.sentence.opens
        )

    def claims(self, speech: Speech, sentence: Sentence) -> Iterator[Claim]:
        speaker = self._speaker(speech, sentence)
        to = self._story.cast.person(speech.to.value) if speech.to else ""
        if speech.reported and speech.claims:
            self._check_pronouns(self._story.shape(speech.claims[0]), speaker, sentence, bool(to))
        if speech.verb != "continued" or not self._floor:
            self._floor = (
                (speaker, sentence, not speech.claims) if speech.labelled or not speech.claims else None
            )
        self._focus, self._last, self._said_in = [speaker], speaker, sentence
        for text in map(plain, speech.claims):
            answer = re.fullmatch(r'(?i)"?(yes|no)"? to (?:the question )?"?(.+?)\??"?', text)
            if not answer and len(speech.claims) == 1 and text.endswith("?"):
                answer = re.search(r'(?i)"?\b(yes|no)\b\W* to (?:the question,? )?"(.+?)\?"', sentence.text)
            text = text if speech.reported else self._of_the_others(text, speaker)
            text = re.sub(r"(?i)^they is\b", "I am", text)  # as one published set has it
            text = self._in_full(self._among_us(text) if speech.reported else text, speaker, speech.reported)
            if answer:
                yield Claim(sentence, answer[2], speaker, _mood(answer[1]))
            elif reply := _YES_OR_NO.fullmatch(text):
                if not self._question or self._asked not in ("", speaker):
                    raise Refusal(f"it is not clear what `{reply[1]}` replies to")
                yield Claim(sentence, self._question, speaker, _mood(reply[1]))
            elif text and not _SILENCE.fullmatch(text) and not GREETING.fullmatch(text):
                self._check_claim(text, speaker, speech)
                self._said.append(
                    Claim(sentence, self._addressed(text, to), speaker, reported=speech.reported)
                )
                yield self._said[-1]

    def _check_pronouns(self, said: Shape, speaker: str, sentence: Sentence, addressed: bool) -> None:
        """In reported speech *he* and *she* are the speaker, unless anything suggests someone else."""
        pronouns = (
            [key for key in said.split("P")[0].keys if key in _PRONOUNS] if said.search("^ !( P )") else []
        )
        genders = {key in MALE for key in pronouns}
        own = GIVEN_NAMES.get(speaker.lower(), self._is_male(speaker))
        topic = self._story.shape(sentence.text).search("about P ( _ )* SAY")
        accused = any(self._story.shape(each.text).values("P") == [speaker] for each in self._said[-1:])
        retort = accused and own is None and said.fits("he|she D / it was him|her")
        other = addressed or topic or retort or (self._said and said.fits("he|she L|lying"))
        if pronouns and (other or len(genders) > 1 or (own is not None and genders != {own})):
            raise Refusal(f"it is not clear who `{pronouns[-1]}` is")

    def _check_claim(self, text: str, speaker: str, speech: Speech) -> None:
        shape, last = self._story.shape(text), self._said[-1] if self._said else None
        if text.endswith("?"):
            raise Refusal("a question asserts nothing")
        if speech.reported and re.search(
            r"(?i), but\b(?! not)|(?:lies|truth|honest|an? [\w-]+), and\b", text
        ):
            raise Refusal("it is not clear where the speaker's words end")
        if speech.verb == "continued" and self._story.deed and shape.search(_A_RULE):
            raise Refusal(f"it is not clear whether these are still {speaker}'s words")
        if any(word.tag == "D" and " my " in word.key for word in shape.words):
            raise Refusal("it is not clear whether this is the deed")
        listed = (
            last and last.speaker == speaker and self._story.shape(last.text).search(f"^ {LIST} / ^ P and i")
        )
        listed = listed or (last and last.speaker == speaker and shape.search("^ the rest of us"))
        if listed and shape.search("^ ( [ all ] the others|rest / everyone|everybody else )"):
            raise Refusal("it is not clear who the others are", "Say it in one sentence.")

    def _of_the_others(self, text: str, speaker: str) -> str:
        """In a cast of two or three, a claim that names nobody may point at the rest of it."""
        people = self._story.cast.people
        if len(people) > 3 or self._story.shape(text).has("P"):
            return text
        if len(people) == 3:
            return _THOSE_TWO.sub("the other two", text)
        others = [name for name in people if name != speaker]
        return _HE.sub(lambda _: others[0], text) if len(others) == 1 else text

    def _among_us(self, text: str) -> str:
        """In "Ann says that one of them lies", *them* is everyone, unless a smaller group was spoken of."""
        if not re.search(r"(?i)\b(?:of them|they)\b", text) or self._story.shape(text).has("P"):
            return text
        size, shape = len(self._story.cast.people), self._story.shape(text)
        whole = shape.search("all|the N of them") and str(size) in shape.values("N")
        if (
            not whole
            and any(self._story.shape(each.text).search(LIST) for each in self._said[-1:])
            and size > 2
        ):
            return text
        if size > 2 and shape.has(["both", "neither", "two"]) and not shape.search("exactly|least|most two"):
            return text
        both = "|(?:are|were) (?:of )?(?:the same|different)" * (size == 2)
        text = re.sub(rf"(?i)\bthey (?=(?:are|were) (?:both|all)|both|all{both})", "we ", text)
        return re.sub(r"(?i)\bof them\b", "of us", text)

    def _in_full(self, text: str, speaker: str, reported: bool) -> str:
        """A retort, such as "Not me" or "I am not", as a whole sentence. Nothing, if it repeats one."""
        if found := self._story.shape(text).fits(f"the <role R|G > are|were <who {LIST} >"):
            return f"Only {found.text('who')} are {found.text('role')}"
        if self._hunted and (found := self._story.shape(text).fits(_IT_IS)):
            return re.sub(
                r"(?i)^it(?:'s)?", f"The {self._hunted}" + " is" * ("'s" in found.part("it").keys), text
            )
        if self._story.deed and re.fullmatch(
            r"(?i)not (?:me|i)|(?:wasn't|was not) me|i had nothing to do with it", text
        ):
            return _NOT_I
        if self._story.deed and self._story.shape(text).fits("one of ( !( D|G ) _ )+ ( D / is the G )"):
            return f"At least {text[0].lower()}{text[1:]}"
        if self._story.deed and self._story.shape(text).fits("P|i ( didn't / did [ not ] )"):
            earlier = [self._story.shape(each.text) for each in self._said[-1:]]
            if all(
                each.has(["D", "G", "it", "guilty", "innocent"]) and not each.has("TL") for each in earlier
            ):
                return (
                    f"{text} it" if text.endswith("did") else _NOT_I if text[:2] == "I " else f"{text} do it"
                )
        if not self._said or (re.match(r"(?i)(?:no\W+)?s?he\b", text) and not reported):
            return text
        last = self._said[-1]
        if re.fullmatch(r"(?i)(?:neither|nor) did i|me neither|i didn't either", text):
            return _NOT_I if self._story.shape(last.text).fits(_DENIES) else text
        text = re.sub(rf"(?<=^That)(.* (?:true|lie|false)), {re.escape(last.speaker)}$", r"\1", text)
        if last.speaker == speaker and last.text == _NOT_I:
            return "" if self._story.shape(text).fits(_DENIES) else text
        if re.fullmatch(rf"(?i)(?:oh,? )?yes,? you did(?:, {re.escape(last.speaker)})?", text):
            return f"{last.speaker} did it" if self._story.shape(last.text).fits(_DENIES) else text
        if not _RETORT.fullmatch(text):
            return text if self._question else re.sub(r"(?i)^no[,!] +(?=.+ .+ .)", "", text)
        before = self._story.shape(last.text)
        accused = before.values("P") == [speaker]
        if accused and before.fits(_BLAMES) and ("did" in text.lower() or " " not in text):
            return _NOT_I
        judged = accused and before.fits("P is|was [ a|an|the ] R|G|guilty")
        return "That is false" if judged and "did" not in text.lower() else text

    def _addressed(self, text: str, to: str) -> str:
        """With the name for *you*, where the story says who is spoken to."""
        if not re.search(r"(?i)\byou\b", text):
            return text
        shape = self._story.shape(text)
        if found := shape.fits("<to P > , <what ( _ )+ >") or shape.fits("<what ( _ )+ > , <to P >"):
            to, text = found.part("to").values("P")[0], found.text("what")
        if not to and not re.search(r"(?i)\byou (?:can|cannot|can't)\b|\btell you\b", text):
            raise Refusal("it is not clear who `you` is")
        return re.sub(r"(?i)(?<!tell )\byou\b(?! (?:two|both|all|can))", lambda _: to, text) if to else text

    def _speaker(self, speech: Speech, sentence: Sentence) -> str:
        who, cast = speech.who, self._story.cast
        if who is None:
            if self._floor and self._floor[2]:
                return self._floor[0]
            if self._asked and self._focus == [self._asked] and self._last != self._asked:
                return self._asked
            if sentence.opens or len(self._focus) != 1:
                raise Refusal("it is not said who speaks")
            return self._focus[0]
        if who.tag in ("C", "P"):
            if not (speaker := cast.person(who.value)):
                raise Refusal(f"{who.value} is not of the cast")
            return speaker
        if who.key == "other":
            if len(cast.people) != 2 or not self._last:
                raise Refusal("it is not clear who the other is")
            return next(name for name in cast.people if name != self._last)
        if _GOING_ON.search(speech.verb) and not self._focus and self._last:
            self._focus = [self._last]
        return self.one_meant(who.key)


def _mood(word: str) -> Literal["yes", "no"]:
    return "yes" if word.lower() == "yes" else "no"
