"""The words that may stand for someone: capitalised names, descriptions, and "the person at the zoo"."""

import re
from collections.abc import Iterator, Sequence

from reason_engine.encoders.prose.shapes import Shape, Word, keys_of
from reason_engine.encoders.prose.words import COMMON, FOLK, HONESTY, KNOWN, OPENERS, SAYING, TITLES
from reason_engine.text.words import NUMBERS, ORDINALS

LIST = "( C|P ( , C|P )* [ , ] and|or|nor C|P / C|P ( , C|P )+ )"
SOME = f"( {LIST} / C|P )"
_ORDINAL = "|".join(ORDINALS[:12])
_DESCRIBED = "the [ ~ ] ~ [ one ]"
_ONE = "a|an [ !( and ) ~ ] !( and ) ~"
_SPEAKING = [
    f"( ^ / ,|and|then|while|but|Q ) <it {_DESCRIBED} > [ ~ly|then ] ( SAY [ you|me|us ] ( that|,|:|Q|yes|no"
    " / the ( _ )* R|G|D|T|L|guilty|innocent|it ) )",
    f"Q [ , ] SAY <it {_DESCRIBED} > &( $ / ,|and|~ly|AT )",
    f"^ Q [ , ] <it {_DESCRIBED} > SAY",
    "^ <it the ~ [ one|FOLK ] > :",
    "^ <it the ~ [ one|FOLK ] > SAY ( he|she / ( _ )+ R|G|D|T|L )",
]
_SPOKEN_OF = [
    f"<it the {_ORDINAL} [ one|FOLK ] > !( statement|statements|claim|time|day|N|of )",
    "<it the ~ one >",
    "<it the ~ [ FOLK ] > ( D|T|L / is|was [ not ] [ a|an|the ] R|G|guilty|innocent"
    " / say|says|said nothing )",
    "<it the ~ [ FOLK ] > ( is|was|remains|remained|stays|stayed|keeps|kept silent|quiet )",
    "it was [ not ] <it the ~ > $",
]
_AFTER_A = frozenset(
    ", would could has did does isn't didn't doesn't makes made gives then also remains".split()
)
_PARTICLES = frozenset("de van von der la le di da bin al".split())


class Names:
    """Tags them with C. `descriptions` has each way to write one, with the way that comes first."""

    def __init__(self, narration: Sequence[Shape], everything: Sequence[Shape]) -> None:
        text = " ".join(shape.source for shape in narration)
        self._one_case = text.islower() or text.isupper()
        self._lower, self._inside, self._capitals = set[str](), set[str](), dict[str, str]()
        for shape in everything:
            for index, word in enumerate(shape.words):
                written = shape.written(word)
                if not written[0].isupper():
                    self._lower.add(word.key)
                elif word.is_plain:
                    self._capitals.setdefault(word.key, written)
                    if index and shape.words[index - 1].tag not in (",", ":", "Q"):
                        self._inside.add(word.key)
        self.places = _places(narration, everything)
        self.descriptions = _descriptions(narration, everything)
        self._phrases = {keys_of(each): ("C", name) for each, name in self.descriptions.items()}
        self._phrases |= {keys_of(place): ("C", place) for place in self.places}

    def tagged(self, shape: Shape) -> Shape:
        shape = shape.recognising(self._phrases) if self._phrases else shape
        runs: list[range] = []
        for index, word in enumerate(shape.words):
            joins = bool(runs) and runs[-1].stop == index and self._continues(shape, runs[-1], word)
            if joins:
                runs[-1] = range(runs[-1].start, index + 1)
            elif word.is_plain and self._is_name(shape, index):
                runs.append(range(index, index + 1))
        return shape.merged((run, "C", self._spelled(shape, run)) for run in runs)

    def _spelled(self, shape: Shape, run: range) -> str:
        words = shape.words[run.start : run.stop]
        if len(words) == 1 and not self._one_case:
            return self._capitals.get(words[0].key) or shape.written(words[0])
        return shape.source[words[0].start : words[-1].end]

    def _continues(self, shape: Shape, run: range, word: Word) -> bool:
        last, written = shape.words[run.stop - 1], shape.written(word)
        if not word.is_plain or shape.source[last.end : word.start] != " " or written == "I":
            return False
        if word.tag == "N":
            return (last.tag == "FOLK" or last.key in TITLES) and written.isdecimal()
        if self._one_case:
            return last.key in TITLES and word.key not in KNOWN
        following = shape.words[run.stop + 1 : run.stop + 2]
        if word.key in _PARTICLES and following:
            return shape.written(following[0])[0].isupper()
        return written[0].isupper() and (word.key not in COMMON or len(written) == 1 or last.key in TITLES)

    def _is_name(self, shape: Shape, index: int) -> bool:
        word, rest = shape.words[index], shape[index + 1 :]
        key, written = word.key, shape.written(word)
        if not key[0].isalpha() or word.tag == "N" or (key in COMMON and key not in ("a", "will", "may")):
            return False
        if re.fullmatch("[A-Z]{2,}s", written):
            return False
        opens = index == 0 or shape.words[index - 1].tag in (":", "Q") or shape.tags[:index] == [","]
        acts = bool(rest) and rest.tags[0] in ("SAY", "T", "L", "D", "is", "was", ":", "and", "or", "'s")
        if key == "a":
            named = acts or not rest or rest.tags[0] in _AFTER_A
            return (named or (written == "A" and not opens and not self._one_case)) and (
                written == "A" or self._one_case
            )
        if index and shape.words[index - 1].key in ("my", "our") and not written[0].isupper():
            return False
        if self._one_case or not written[0].isupper():
            typed = self._one_case or (key in self._capitals and key in self._inside and acts)
            return typed and (key not in KNOWN or (key in TITLES and self._one_case and bool(rest)))
        if written.isupper() and len(key) > 1 and key in KNOWN and not acts:
            return False
        if not opens or len(key) == 1:
            return True
        after = rest.words[0] if rest else None
        if after and after.is_plain and (rest.written(after)[0].isupper() or after.key.isdecimal()):
            leads = key in KNOWN or key in self._lower or key.endswith(("ly", "ing"))
            return key in TITLES or key in FOLK or key in self._inside or not leads
        if key in self._inside and key not in ("will", "may"):
            return True
        speaks = acts and rest.tags[0] in ("SAY", "T", "L", "D", ":") and key not in OPENERS | FOLK | HONESTY
        return speaks or key not in KNOWN or (key in self._inside and acts)


def _places(narration: Sequence[Shape], everything: Sequence[Shape]) -> list[str]:
    """Each "the person at the ..." of the text."""
    if not any("person" in shape.keys for shape in everything):
        return []
    stated = {
        tuple(word.key for word in found.part("place").words)
        for shape in narration
        if (found := shape.fits("( _ )+ is <place at|in the ( ~|N )+ >"))
    }
    places = dict[str, None]()
    for shape in everything:
        for found in shape.each(
            "the person <place at|in the ~ ( !( ~s|~ed|SAY|and|or|is|saw|found|had ) ~ )* >"
        ):
            words = tuple(word.key for word in shape.words[found.span("place").start :][:7])
            known = [words[:size] for size in range(len(words), 2, -1) if words[:size] in stated]
            places[" ".join(("the person", *(known[0] if known else found.part("place").keys)))] = None
    return list(places)


def _descriptions(narration: Sequence[Shape], everything: Sequence[Shape]) -> dict[str, str]:
    """None, unless someone who speaks goes by one."""
    speech = [s for s in narration if s.has(["the"]) and s.has(["SAY", ":"]) and "person" not in s.keys[:2]]
    found = list(_described(speech, _SPEAKING))
    if not found:
        return {}
    found += _described(everything, _SPOKEN_OF)
    nouns = "|".join({each.split()[-1] for each in found if each.split()[-1].isalpha()} - {"one"}) or "one"
    found += _described(narration, [f"{nouns} [ , ] [ and|or ] <it the ~ > &( $ / ,|and|or )"])
    found += _described(narration, [f"<it the ~ > ,|and|or the {nouns}"])
    found += _described(everything, [f"<it the ~ {nouns} >"] * (nouns != "one"))
    for shape in narration:  # "two islanders, an old man and a girl"
        for cast in shape.each(
            f"<size N > [ ~ ] FOLK ( !( ,|: ) ~ )* ,|: <them ( {_ONE} , )* {_ONE} [ , ] and {_ONE} > &( $"
            " / , )"
        ):
            ones = [
                " ".join(["the", *each.part().keys[1:]])
                for each in cast.part("them").each(f"{_ONE} &( $ / ,|and )")
            ]
            found += ones if str(len(ones)) in cast.part("size").values("N") and {*ones} & {*found} else []
    names: dict[str, str] = {}
    for each in found:
        *lead, last = each.split()
        core = (
            " ".join(lead)
            if len(lead) > 1 and (last == "one" or last in FOLK or lead[1] in ORDINALS)
            else each
        )
        alone = sum(other.startswith(f"{core} ") and not other.endswith(" one") for other in {*found}) < 2
        names[each] = name = names.setdefault(core, each) if alone else each
        names.setdefault(f"{core} one", name)
        if core.split()[1] not in ORDINALS:
            names |= {f"{article} {each[4:]}": name for article in ("a", "an")}
    return names


def _described(shapes: Sequence[Shape], patterns: Sequence[str]) -> Iterator[str]:
    for shape in shapes:
        for pattern in patterns:
            for found in shape.each(pattern):
                keys = found.part("it").keys
                odd = (COMMON | SAYING | {*NUMBERS, "following", "statements", "truth"}) - {"one", "round"}
                capital = found.text("it")[4].isupper() and len(keys) == 2 and keys[1] in TITLES
                if odd.isdisjoint(keys[1:]) and keys[1] != "one" and not capital:
                    yield " ".join(keys)
