"""Where the story's claims are handed to the grammar of the language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reason_engine.encoders.language.script import Entry, Mood, Script, Story
from reason_engine.encoders.language.tokens import Refusal
from reason_engine.encoders.prose.layout import Sentence
from reason_engine.model.puzzle import Puzzle


class Claim(NamedTuple):
    """Words for the grammar, from `sentence`. With a `mood` of yes or no, they are the question answered."""

    sentence: Sentence
    text: str
    speaker: str = ""
    mood: Mood = "claim"
    reported: bool = False


class Grammar:
    """With `by_kind`, to be lying is to be of the kind that lies. With `exclusive`, *either* is not both."""

    def __init__(
        self, declared: Puzzle, aliases: Mapping[str, str], by_kind: bool, exclusive: bool = False
    ) -> None:
        self._parts = declared, aliases, by_kind
        self._script = Script(declared, aliases=aliases, story=Story(by_kind, exclusive))

    def exclusive(self) -> "Grammar":
        return Grammar(*self._parts, exclusive=True)

    def _entry(self, claim: Claim) -> Entry:
        tokens = self._script.tokens(claim.text.replace('"', " ' ").replace("#", " ' "))
        return Entry(
            claim.sentence.line, tokens, (claim.speaker,) * bool(claim.speaker), claim.mood, claim.reported
        )

    def can_read(self, claim: Claim) -> bool:
        try:
            self._script.tree(self._entry(claim))
        except Refusal:
            return False
        return True

    def read(self, claims: Sequence[Claim]) -> tuple[Puzzle, list[tuple[Claim, Refusal]]]:
        """The puzzle, and the claims that are not in it."""
        entries = [self._entry(claim) for claim in claims]
        puzzle = self._script.read(entries)
        sources = {id(entry): claim for entry, claim in zip(entries, claims, strict=True)}
        return puzzle, [(sources[id(entry)], refusal) for entry, refusal in self._script.refusals]
