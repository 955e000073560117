"""Each sentence of a story is sorted here: into claims for the grammar, words passed over, and refusals."""

import re
from collections.abc import Callable

from reason_engine.deadline import check_time
from reason_engine.encoders.language.tokens import Refusal
from reason_engine.encoders.prose import scenery
from reason_engine.encoders.prose.cast import is_about_honesty
from reason_engine.encoders.prose.claims import Claim
from reason_engine.encoders.prose.examples import is_answer
from reason_engine.encoders.prose.layout import Sentence
from reason_engine.encoders.prose.names import LIST
from reason_engine.encoders.prose.questions import Asked, asked_in
from reason_engine.encoders.prose.scenery import Weight
from reason_engine.encoders.prose.setting import Setting
from reason_engine.encoders.prose.shapes import Shape
from reason_engine.encoders.prose.smalltalk import contested
from reason_engine.encoders.prose.speech import Speech, speeches_in
from reason_engine.encoders.prose.story import Line, Story
from reason_engine.encoders.prose.testimony import Conversation
from reason_engine.encoders.prose.wording import stated, without_lead, worded
from reason_engine.encoders.prose.words import COMMON, HEDGES

_VERDICT = re.compile(
    r"(?:un|in)?(?:correct|right|accura|mistak|errone|truth|decei|decep|mendac|mislead|lying|factual)\w*ly"
)
_ONE_IS = "one of the people is|was a|an|the R [ , ]"
_JOINT = (
    "<it , and|but / , &( [ exactly|only|just ] N|each|all / there|the|it )"
    " / and &( exactly|only|just|there|each|N|the ) / : >"
)


class Narration:
    """`passed` has each piece that is not read, and `unread` the reason for each sentence that must be."""

    def __init__(self, story: Story, can_read: Callable[[Claim], bool]) -> None:
        self._story, self._can_read = story, can_read
        self._setting, self._talk = Setting(story.cast, story.roles), Conversation(story)
        self.claims: list[Claim] = []
        self.asked: list[tuple[Sentence, Asked]] = []
        self.passed: list[tuple[Sentence, str, Weight]] = []
        self.unread = {sentence: Refusal(why) for sentence, why in story.faults.items()}
        self.each_says: list[tuple[Sentence, int]] = []
        self._chat = not story.deed and [*story.roles] == ["truth-teller", "liar"]
        self._small_talk: list[tuple[Sentence, Shape, bool]] = []
        self._theirs = False  # whether a pronoun may be for one of the cast
        self._group: set[str] = set()  # whom the story's last sentence named
        self._ruled = 0  # how many claims came before the last rule
        answering = False
        self._begun = False  # whether the puzzle itself has begun
        self._named = False  # whether any of its cast has been named
        for line in story.lines:
            check_time()
            topical = scenery.untitled(line.shape).has("PRGD") and not scenery.is_a_plea(line.shape, False)
            self._begun |= bool(line.customs or line.speeches or topical)
            answering = is_answer(line.sentence) if line.sentence.label else answering
            before = len(self.claims)
            try:
                self._sort(line, answering and any(claim.speaker for claim in self.claims))
            except Refusal as refusal:
                outside = not self._begun or (self.asked and any(claim.speaker for claim in self.claims))
                title = line.sentence.heads_the_page and not line.shape.has("PTLMAE")
                if not line.speeches and (title or (outside and self._is_chatter(line))):
                    self._pass(line.sentence, line.sentence.text, scenery.SCENERY)
                else:
                    self.unread.setdefault(line.sentence, refusal)
            if self._is_a_title(line) and len(self.claims) > before:
                del self.claims[before:]
                self._pass(line.sentence, line.sentence.text, scenery.SCENERY)
            self._named |= line.shape.has("P")
            self._ruled = before if line.customs else self._ruled
        self._weigh_small_talk()

    @staticmethod
    def _is_a_title(line: Line) -> bool:
        """Like "Somebody Is Lying", which is not to be taken for a fact."""
        first = line.sentence.heads_the_page and not (line.speeches or line.customs)
        return first and not line.shape.search("N ( _ )* D|G|guilty")

    def _is_chatter(self, line: Line) -> bool:
        shape = self._setting.counted(scenery.untitled(line.shape)).dropping("READ")
        size = str(len(self._story.cast.people))
        if not self._begun and shape.values("N") == [size] and not line.sentence.text.endswith("."):
            shape = shape.dropping("N")  # a title, such as "Three in a boat"
        return scenery.is_chatter(shape, self._begun)

    def _sort(self, line: Line, answering: bool) -> None:
        sentence, shape = line.sentence, line.shape
        if weight := self._frame(line):
            self._talk.interrupted()
            return self._pass(sentence, sentence.text, weight)
        if answering and (shape.has("P") or is_about_honesty(shape)) and not self._only_asks(shape):
            raise Refusal("it belongs to an answer, which is no clue", "Remove the answer.")
        if (rest := self._talk.asking(shape)) is not None:
            return self._asking(line, rest)
        if speeches := line.speeches or [*filter(None, [self._talk.continued(line)])]:
            self._theirs, self._group = True, set()
            for speech in speeches:
                self._speech(speech, sentence)
            return None
        try:
            self._narrate(line)
        finally:
            self._talk.narrated(shape)
            self._theirs = shape.has("P") or (self._theirs and not shape.search("^ C|i|you"))
            self._group = {*shape.values("P")} or self._group
        return None

    def _only_asks(self, shape: Shape) -> bool:
        asked, rest = asked_in(shape, self._story.cast, self._story.roles)
        return bool(asked) and not rest

    def _frame(self, line: Line) -> Weight | None:
        """Its weight, if it is a heading or is about the task."""
        shape = line.shape
        if line.customs or (line.speeches and shape.has("Q") and shape.has("P")):
            return None
        titled = line.sentence.heading and not line.speeches and not shape.fits("P")
        weight = (scenery.of_a_heading(shape) if titled else None) or scenery.of_the_task(
            self._setting.counted(shape).dropping("READ") if shape.has("N") else shape
        )
        if weight is not scenery.INSTRUCTION and not line.speeches and scenery.is_a_plea(shape, self._begun):
            weight = scenery.PLEA
        asks = (
            weight in (scenery.SCENERY, scenery.PLEA)
            and asked_in(shape, self._story.cast, self._story.roles)[0]
        )
        return None if asks else weight

    def _asking(self, line: Line, rest: Shape) -> None:
        named = Shape(
            rest.source,
            tuple(w._replace(tag="C") if w.tag == "P" else w for w in rest.dropping("^ ( ,|and )+").words),
        )
        for speech in (speeches := speeches_in(named)):
            self._speech(speech, line.sentence)
        if not speeches:
            self._weigh(line.sentence, rest, line.sentence.text)

    def _speech(self, speech: Speech, sentence: Sentence) -> None:
        for claim in self._talk.claims(speech, sentence):
            shape = self._story.shape(claim.text)
            if self._chat and not is_about_honesty(shape) and scenery.of_small_talk(shape):
                self._small_talk.append((sentence, shape, True))
            else:
                self.claims.append(claim._replace(text=worded(self._story, shape)))
        if self._story.cast.tagged(speech.aside).fits("( and|or|, )* P ( P|and|or|, )* / 's ( _ )+"):
            raise Refusal("it is not clear who speaks", "Give each speaker a sentence of their own.")
        aside = self._setting.without_silence(self._story.cast.tagged(speech.aside)).dropping(
            "^ ( ,|:|and|but|then|yes|no|to )+", "( ,|:|and )+ $"
        )
        if aside.has(
            ["would", "could", "might", "may", "never", "not", "if", "didn't", "cannot", "no"]
        ) or aside.mentions(HEDGES):
            raise Refusal("it is not clear that these words were said")
        if verdict := next(filter(_VERDICT.match, aside.keys), ""):
            raise Refusal(f"`{verdict}` may tell whether these words are true")
        if aside.keys or aside.has("PRGDTLC"):
            weight = scenery.of_the_story(self._setting.counted(aside).dropping("READ"), theirs=False)
            if weight.level == "tied":
                raise Refusal(weight.why)
            if weight.level == "scenery" and not all(
                key in COMMON or key.endswith("ly") for key in aside.keys
            ):
                self._pass(sentence, aside.text, weight)

    def _narrate(self, line: Line) -> None:
        sentence, shape, cast = line.sentence, line.shape, self._story.cast
        if shape.fits("P is at|in the ( ~ )+") and shape.words[0].value in cast.placed:
            return self._weigh(sentence, shape[2:], "", setting=True, quietly=True)
        if (found := shape.search("^ <it ( _ )+? > : _")) and scenery.of_the_task(
            found.part("it")
        ) is scenery.INSTRUCTION:
            shape = shape[found.span("it").stop + 1 :]  # "Please solve this: ..."
        if self._chat and shape.tags[0] in ("P", "C") and scenery.of_small_talk(shape):
            return self._small_talk.append((sentence, shape, False))
        asked, shape = asked_in(shape, cast, self._story.roles)
        self.asked += [
            (sentence, each._replace(text=worded(self._story, self._story.shape(each.text))))
            for each in asked
        ]
        self.claims += [Claim(sentence, each.given) for each in asked if each.given]
        if asked:
            shape = shape.dropping("( ,|and|so|then|READ )+ $")
            shape = shape.dropping("^ [ so|now ] [ , ] if") if is_about_honesty(shape) else shape
        elif sentence.text.endswith("?"):
            raise Refusal("this question is not understood")
        whole = Claim(sentence, stated(self._story, without_lead(shape)))
        stage = self._setting.take(shape)
        stage = stage._replace(left=_without_the_ruled(stage.left, line)) if line.customs else stage
        if (
            is_about_honesty(stage.left)
            and not (stage.facts or line.customs or asked)
            and self._can_read(whole)
        ):
            return self._state(sentence, shape)
        self.claims += [Claim(sentence, fact) for fact in stage.facts]
        self.each_says += [(sentence, stage.each_says)] * bool(stage.each_says)
        read = bool(line.customs or asked or stage.left.has(["READ"]))
        if asked and not is_about_honesty(stage.left):
            rest = stage.left.dropping(
                "READ", "[ the ] following|above|their statements", "P", "SAY|tell|say me|us"
            )
            if all(scenery.is_of_the_task(key) for key in rest.keys) and not rest.has("N"):
                return None
        for clause in _clauses(stage.left):
            self._clause(line, shape, clause, read)
        return None

    def _clause(self, line: Line, shape: Shape, clause: Shape, read: bool) -> None:
        """`clause` is part of what is left of `shape`. `read` says whether some of the sentence has been."""
        sentence = line.sentence
        if (bare := clause.dropping(", READ $")) is not clause and is_about_honesty(bare):
            clause = bare
        original = without_lead(
            Shape(
                shape.source,
                tuple(w for w in shape.words if clause.words[0].start <= w.start < clause.words[-1].end),
            )
        )
        original = original.dropping("( , )+ $")
        setting = read or bool(clause.search(LIST) and self._introduces(clause))
        weight = scenery.of_the_story(
            clause,
            setting and (clause.has(["READ", "P"]) or bool(line.customs)),
            bool(line.customs),
            self._theirs,
        )
        if (
            original.fits("[ exactly|only|just ] N is|are|was|were true|false")
            and "statement" in sentence.text
        ):
            original = self._story.shape(f"{original[:-2].text} of the statements {original[-2:].text}")
        claim = Claim(sentence, stated(self._story, original))
        if weight.level == "tied" and self._is_a_fact(clause, claim):
            self._state(sentence, original)
        elif weight.level == "tied":
            raise Refusal(weight.why)
        elif weight.level == "scenery" or not (read or clause.has("P")):
            self._pass(sentence, original.text if read else sentence.text, weight)

    def _introduces(self, clause: Shape) -> bool:
        """Not "Ann and Ben are birds of a feather"."""
        cue = (
            "there|FOLK|meet|met|: / are|were [ called|named ] P"
            f" / {LIST} are|were [ all|both ] AT|here|present"
        )
        first = not self._named and {*clause.values("P")} == {*self._story.cast.people}
        first &= not clause.search(f"{LIST} are|were|aren't|weren't !( ~s $ / ~ed|~ing AT )")
        return bool(first or clause.search(cue) or clause.mentions(self._story.cast.nouns))

    def _is_a_fact(self, clause: Shape, claim: Claim) -> bool:
        """Whether it is the grammar's to read, or to refuse."""
        if claim.text.lower().startswith(("he ", "she ")) and not is_about_honesty(clause):
            return False
        return self._can_read(claim) or (
            is_about_honesty(clause)
            and bool(clause.search("^ P|N|exactly|only|at|there"))
            and not clause.has(["READ"])
        )

    def _state(self, sentence: Sentence, shape: Shape) -> None:
        shape = without_lead(shape)
        text, people = stated(self._story, shape), self._story.cast.people
        last = self.claims[-1] if self.claims else None
        leans = not is_about_honesty(shape) or self._story.shape(text).search(
            "^ ( !( P ) _ )* he|she|him|her"
        )
        if (
            last
            and last.speaker
            and leans
            and not shape.search("statement|statements|it|KIND|same|alike|different")
        ):
            raise Refusal("it is not clear what it refers back to", "Say it in full, with names.")
        if found := shape.search("^ he|she"):
            text = self._talk.one_meant(found.text().lower()) + text[len(found.text()) :]
        if shape.has(["they", "them"]) and not shape.has("P") and 1 < len(self._group) < len(people):
            raise Refusal("it is not clear whether it is about everyone, or those just named")
        if shape.fits("the other|third|last [ one ] is|was a|an|the R [ , ]"):
            before = [self._story.shape(each.text) for each in self.claims[1 - len(people) :]]
            roles = {role for each in before if each.fits(_ONE_IS) for role in each.values("R")}
            if len(roles - {*shape.values("R")}) == len(people) - 1:  # "One is an owl. The other is a fox."
                return self.claims.append(Claim(sentence, f"There is exactly one {shape.values('R')[0]}"))
        if found := shape.search("^ all other|remaining FOLK"):
            shape = self._story.shape(text := f"The others {found.after.text}")
        if not shape.has("P") and shape.search(
            "^ [ all ] ( the others|rest|other / everyone|everybody else )"
        ):
            if not last or last.speaker or len(self.claims) == self._ruled:
                raise Refusal("it is not clear who the others are", "Say it with names.")
            shape = self._story.shape(f"{self.claims.pop().text} and {text[0].lower()}{text[1:]}")
            text = stated(self._story, shape)
        ruled = self._story.roles or self._story.guilt
        self.claims.append(Claim(sentence, text, mood="claim" if ruled else "line"))

    def _weigh(
        self, sentence: Sentence, shape: Shape, text: str, setting: bool = False, quietly: bool = False
    ) -> None:
        weight = scenery.of_the_story(shape, setting, theirs=False)
        if weight.level == "tied" and not (quietly and not is_about_honesty(shape)):
            raise Refusal(weight.why)
        if weight.level == "scenery" and not quietly:
            self._pass(sentence, text, weight)

    def _pass(self, sentence: Sentence, text: str, weight: Weight) -> None:
        if not self.passed or self.passed[-1][:2] != (sentence, text):
            self.passed.append((sentence, text, weight))
        elif weight.level == "scenery":
            self.passed[-1] = sentence, text, weight

    def _weigh_small_talk(self) -> None:
        said = [shape for _, shape, spoken in self._small_talk if spoken]
        doubts = iter(contested(said, [line.shape for line in self._story.lines if not line.speeches]))
        for sentence, shape, spoken in self._small_talk:
            if spoken and next(doubts):
                self.unread.setdefault(
                    sentence, Refusal("something else in the text bears on whether this is true")
                )
            else:
                self._pass(sentence, sentence.text, scenery.of_small_talk(shape) or scenery.SCENERY)


def _without_the_ruled(left: Shape, line: Line) -> Shape:
    """ "The island now has spies, who may lie" says no more than its rule."""
    ruled = {rule.who for rule in line.customs}
    plurals = (n for n, word in enumerate(left.words) if word.tag == "R" and word.key != word.value in ruled)
    rest = left.merged((range(n, n + 1), "READ", "") for n in plurals)
    return left if rest.has("PNRTLMA") else rest.dropping("also|now &( has|have|are|live|home )")


def _clauses(shape: Shape) -> list[Shape]:
    """The parts of a sentence that each hold by themselves."""
    if shape.has(
        ["if", "unless", "when", "whenever", "or", "either", "whether", "nor"]
    ) or not is_about_honesty(shape):
        return [shape] if shape else []
    cuts = [
        found.span("it")
        for found in shape.each(_JOINT)
        if not (found.before.search("P $") and found.after.search("^ P"))
    ]
    starts, stops = [0, *(cut.stop for cut in cuts)], [*(cut.start for cut in cuts), len(shape)]
    return [shape[start:stop] for start, stop in zip(starts, stops, strict=True) if stop > start]
