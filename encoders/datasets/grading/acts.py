"""The things that a clause of a reply can do."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from reason_engine.encoders.datasets.grading.claims import Claim


class Act(Enum):
    CLAIM = auto()
    MARK = auto()  # "Final answer:"
    MENTION = auto()  # "Now for the answer.": the same, but nothing need follow
    OPEN = auto()  # an answer tag or a box
    CLOSE = auto()
    SO = auto()
    SUPPOSE = auto()  # what follows is a case, until it is refuted
    IF = auto()  # the same, for no longer than the paragraph
    WOULD = auto()  # the same, until RESUME
    RESUME = auto()
    FRAME = auto()  # what follows is only shown: "A common mistake:"
    OBJECT = auto()  # something fails
    REJECT = auto()  # what was just said fails
    CONFIRM = auto()
    CHECK = auto()  # "Let me check."
    PAUSE = auto()  # "Wait.": a doubt that a confirmation lifts
    HEDGE = auto()  # one that only a new answer lifts
    SEVERAL = auto()  # "It could be either": a hedge, unless the answer leaves that open
    GUESS = auto()  # what follows is hedged, until some work is done
    RETRACT = auto()
    HINT = auto()  # a name and a role in words that are not understood
    ALIKE = auto()  # "Ann and Ben are of the same kind."
    UNLIKE = auto()
    COUNT = auto()  # "There are two knaves."
    TALK = auto()  # anything else about the puzzle
    PARAGRAPH = auto()


class Move(NamedTuple):
    """A hedge with claims doubts only their names. `at` is the place of its sentence in the reply.

    `end` is where the last claim of that sentence ends.
    """

    act: Act
    claims: Sequence[Claim] = ()
    heads: int = 0
    at: int = 0
    end: int = 0
