"""A row's puzzle from its text, which may be a story that `generate` told.

Those stories are read back by the patterns that wrote them, since prose knows no weekdays and keeps no trait
for lying. Every word must fit, and each claim is still read by the grammar. `knights` is left to prose.
"""

import re
from functools import cache

from reason_engine.encoders.datasets.kinds import TEXTS, spelled
from reason_engine.encoders.datasets.stories import (
    INCLUSIVE,
    MEETINGS,
    NEEDS_QUOTES,
    PLACES,
    QUOTING,
    REPORTING,
)
from reason_engine.encoders.formats import parse
from reason_engine.model.puzzle import Puzzle
from reason_engine.text.words import capital

_BLANKS = {
    "place": "|".join(PLACES),
    "count": r"There (?:is|are) exactly \w+ \w+",
    "number": r"\w+",
    "people": r"\w+(?:, \w+)* and \w+",
    "who": r"\w+",
    "what": r"[\w ,()]+",
}


def read_question(text: str) -> Puzzle:
    return parse(_retold(" ".join(text.split()) + " ") or text)


def _retold(story: str) -> str | None:
    """The story in the `.puzzle` language, or None if it is not one of ours."""
    settings = ((texts, found) for texts in TEXTS.values() if (found := _match(story, 0, texts.setting)))
    texts, setting = next(settings, (None, None))
    if not (texts and setting and (meeting := _match(story, setting.end(), *MEETINGS))):
        return None
    people, position = re.split(", | and ", meeting["people"]), meeting.end()
    lines = [f"people: {', '.join(people)}", texts.header.format(count=setting["count"])]
    while said := _match(story, position, *QUOTING, *REPORTING):
        if said["who"] not in people or ('"' not in said[0] and NEEDS_QUOTES.search(said["what"])):
            return None
        lines.append(f"{said['who']}: {capital(said['what'])}.")
        position = said.end()
    ends = story[position:].removeprefix(INCLUSIVE).strip() == texts.closing
    return "\n".join(lines) if ends and meeting["number"] == spelled(len(people)) else None


def _match(story: str, position: int, *patterns: str) -> re.Match[str] | None:
    return next(filter(None, (_compiled(each).match(story, position) for each in patterns)), None)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    def blank(found: re.Match[str]) -> str:
        name = found[1].lower()
        return f"(?P<{name}>{_BLANKS[name]})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", blank, re.escape(f"{pattern} ")))
