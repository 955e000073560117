"""The log odds that the words before or after an answer do not leave it standing.

There is no end to the ways of saying "I take that back", so no list of phrases has them all. The weights are
fitted to examples by `stance/fit.py`.
"""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from reason_engine.encoders.datasets.grading.symbols import Run

WEIGHTS = Path(__file__).with_name("stance.json")
UNIT = 100  # the weights are whole hundredths, and the one with no name is the bias

_STEM = 5  # letters that count in a word
_NEAR = 4  # how far apart the words of a pair may be
_WINDOW = 3  # sentences


def odds_before(words: Run, is_open: bool) -> float:
    return _odds("before", features(words, is_open))


def odds_after(sentences: Sequence[Run], is_open: bool) -> float:
    """The worst stretch decides, so that no amount of explaining hides a doubt."""
    return max((_odds("after", each) for each in windows(sentences, is_open)), default=0)


def windows(sentences: Sequence[Run], is_open: bool) -> Iterator[set[str]]:
    """From the end, the features of each sentence with those of the next few, which may settle its doubt."""
    window = deque[set[str]](maxlen=_WINDOW)
    for each in reversed(sentences):
        window.append(features(each, is_open))
        yield set[str]().union(*window)


def features(sentence: Run, is_open: bool) -> set[str]:
    """Words and symbols, alone and together. Where the answer leaves something open, "either" is no doubt."""
    words = [
        " ".join(word[:_STEM] for word in each.lower().split())
        if isinstance(each, str) and symbol not in "NT"
        else symbol + str(each) * (symbol == "Y")
        for symbol, each in zip(*sentence, strict=True)
    ]
    found, symbols = {f"?{word}" for word in words if is_open}, f"[{sentence.text}]"
    found.update(f"@{symbols[at : at + size]}" for size in (1, 2, 3) for at in range(len(symbols)))
    found.update(words, map("_".join, zip(["[", *words], [*words, "]"], strict=True)))
    for gap in range(1, _NEAR + 1):
        found.update(map("+".join, zip(words, words[gap:], strict=False)))
    return found


def _odds(side: str, found: Iterable[str]) -> float:
    weights = _weights()[side]
    return (weights[""] + sum(filter(None, map(weights.get, found)))) / UNIT


@cache
def _weights() -> dict[str, dict[str, int]]:
    return dict(json.loads(WEIGHTS.read_bytes()))
