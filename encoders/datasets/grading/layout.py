"""From a reply to plain lines: without its thinking, and with JSON, LaTeX, HTML and tables written out."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from reason_engine.encoders.datasets.fields import written
from reason_engine.encoders.datasets.grading.phrases import Sense
from reason_engine.encoders.datasets.grading.symbols import Run, Speller, joined, plain
from reason_engine.text.words import ORDINALS

OPEN, CLOSE = "\ue000", "\ue001"  # lines around the content of an answer tag or a box

_THOUGHT = "(?:think|thinking|thought|reasoning|scratchpad|analysis|reflection)"
_THINKING_ENDS = re.compile(
    rf"(?i)[<\[◁]/{_THOUGHT}[>\]▷]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>|assistantfinal"
)
_THINKING_STARTS = re.compile(
    rf"(?i)[<◁]{_THOUGHT}[>▷]|\[think\]|<\|begin_of_thought\|>|<\|channel\|>analysis"
)
_UNSEEN = re.compile(r"~~[^~\n]++~~|<(del|s|strike)>[^<]*+</\1>|<!--[^<]*?-->|- \[ \].*+|[\ue000\ue001]")
_TAG = re.compile(
    r"(?i)<(/?)(?:final[_ ]?)?(?:answer|solution)>|\[(/?)answer\]|<\|(?:begin|(end))_of_(?:solution|box)\|>"
)
_BOX = re.compile(r"\\(?:boxed|fbox)\s*+\{|\\[{}]|[{}]")
_MARKUP = [
    (r"<\|[^<>\n]{1,40}\|>|</?s>|<(?:eos|pad|end_of_turn)>|```\w*+", "\n"),
    (r"(?i)</t[dh]>\s*+|<t[dh]>", "|"),
    (r"(?i)<br ?/?>|</?(?:p|li|ul|ol|tr|div|table|h\d)>", "\n"),
    (r"(?i)</?(?:b|i|u|em|strong|code|span|tbody|thead)>", ""),
    (r"</\w++>", "\n"),
    (r"<(\w++)>(?=[^<\n]*+(?:\n|<\w))(?=[ \t]*+\w)", r"\1: "),
    (r"\\\\(?:\[\w++\])?|\\n(?![a-z])|\\newline|\\item", "\n"),
    (r"\\(?:begin|end)\{\w++\*?\}(?:\{[lcr| ]++\})?", " "),
    (r"\\(?:[Rr]ightarrow|to|implies|mapsto)\b", ":"),
    (r"\\q?quad\b|(?<=[a-z] )[✨\U0001f300-\U0001faff]++(?= [A-Z])", ","),
    (r"=\s*+[01]\b", " is a digit "),
    (r"(?:\\(?:lor|vee)|∨)\s*+(?:\\(?:neg|lnot)\b|¬)", " or non "),  # in a formula, "or not" is no hedge
    (r"\\(?:neq?|neg|lnot)\b|≠|!=|¬", " not "),
    (r"\\(?:lor|vee)\b", " or "),
    (r"\\[a-zA-Z]++|\\[ ,;:!()\[\]]", " "),
]
_REWRITES = [(re.compile(pattern), new) for pattern, new in _MARKUP]
_REVERSED = "the (?:other way a?round|opposite|reverse):"
_MEANT = f"(?:meant?(?: to say| {_REVERSED})?|should have (?:said|written))"
# Words whose sense depends on their neighbours.
_WORDINGS = [
    (re.compile(r"(?m)^[ *]*+Q\d*+[:.]([^?\n]*+\?)[\s*]*+A\d*+[:.]"), r"\1"),
    (re.compile(r"""[Mm]y(?= (?:final )?\w++ is[ :"*]++(?i:yes|no)\b(?! [a-z]))"""), ""),
    (re.compile(rf"\b[Ii] {_MEANT}(?: that\b)?(?!\w)|(?<=[.,] )[Ii]t(?:'s| is) {_REVERSED}"), "correction,"),
    (re.compile(r"'(?<!\w')((?:[^'\n ]++ ){2,40}+[^'\n ]++)'(?!\w)"), r'"\1"'),
    (re.compile(r"\[(?<=[a-z] \[)([a-z][^\[\]\n]*+)\]"), r"(\1)"),
    (re.compile(r"\b[Jj]ust(?= [A-Z]\w*+(?: (?:and )?[A-Z]\w*+)? (?:is|are) )"), "only"),
    (
        re.compile(r", (?:and )?((?:[A-Z]\w*+ ){1,2})(?:is (?:one )?)?(?:too|likewise|as well)(?=[,;.])"),
        r", as is \1",
    ),
    (re.compile(r"\b[Tt]he [a-z]++'s(?= \w++ (?:is|are) [A-Z])"), "the"),  # the port's spy is Ann
    (re.compile(r"\bor else(?= [A-Z]\w*+ (?:spoke|lied)\b)"), "because"),
    (re.compile(r'(?<=[Tt]he )"(?:or|and|if)"'), "connective"),
    (re.compile(r"But also\b"), "Alternatively,"),
    (re.compile(r"\b((?i:yes|no|unknown))\*\* (?=[A-Z])"), r"\1. "),
    (re.compile(r" alone (is|are) "), r" \1 only "),
    (re.compile(r"\b\w++ in name only"), "misnamed"),
    (re.compile(r" for(?= (?:say|claim|call|back|vouch|accus|support|defend|ly|tell)ing\b)"), " because"),
    # "One knight, one knave" is no row of roles.
    (re.compile(r"[Oo]ne(?=(?:'s| is| being)?(?: an?)? \w++[,;]? (?:and )?(?:one|the other)\b)"), "some"),
]
_NTH = re.compile(  # "The first is no"
    rf"(?:(?:and )?(?:to |for )?[Tt]he |\b(?=[A-Z]))((?i:{'|'.join(ORDINALS[:9])}))(?: question| one)?"
    r"(?: is|:)? (?=(?i:yes|no)[,.;]|(?i:un(?:known|determined)|can ?not be))"
)
_JSON = re.compile(r'\{\s*+"|\[\s*+[{"]')
_JSON_TRIES = 20
_WORKING = re.compile(
    r"(?i)reason(?:ing|s)?|explanation|thoughts?|thinking|analysis|steps|why|statement|says"
)
_LEFT_OPEN = re.compile(r"(?i)un(?:known|determ|decid|cert)|indeterm|ambig|open")
_OWNS_UP = re.compile(r"(?i)\b(?:a|my|best|random) guess|could(?: not|n.t) solve")
_NUMBER = r"(?:(?:Q|Question|A|Answer) ?(?=\d))?(\d{1,3}|[a-h](?=\)|\. ))"
_BULLET = re.compile(
    rf"[\s>#*_]*+(?:[-+•–—]\s)?(?:\[[xX]\])?[\s*_]*+(?:\(?{_NUMBER}(?: \(\w++\))?[.):](?!\d))?"
)
_LETTER = re.compile(r"\s\(?[b-h]\)")
_QUOTE = re.compile(r'"([^"]*+)"')
_DOES = re.compile(r"\bdo(?:es)?(?: \**+not|n't)?(?=\**+(?:[.,;]|$))")
_CROSSED = re.compile(
    r"(?<=\bNo )[❌✗✘]|[❌✗✘](?=[\w\s*:]{1,60}\b(?:lying|lies|not tell|doesn)\b)"
)  # the cross agrees
_ENTRY = re.compile(r"(?:N[:=]?R|^[RP][:=]N[N,&]*+)\.?$")
_REPLIES = re.compile(r"(?:>?M=)?[YU](?:\|[YU]){2,}+\.?")
_BREAKS_OFF = re.compile(r"(?:,| (?:an?|the|and|or|but|of|to|be|(?<! it )is|are))$")
_TICKED = re.compile(r"[Kf][RP](?:\([RPw]++\))?:N")  # a tick for knights and a cross for knaves
_TRIAL = re.compile(r"N=R:[^RPt]*+[RPt]")  # and a cross: "Ann is the wolf: Ben is a villager but lies."
_RULE = re.compile(r"[\s|:+=_*─┼├┤-]*+")
_TENTATIVE = re.compile("(?<!O)G|[haBv]")  # in the heading of a column: "Example", "Best guess"
_TITLE = 40  # symbols of a heading that count, since each row looks at it again
_CELL = re.compile(r"[N,&]+|Z|!?[RPVUY](?:[,&|]+!?[RP])*(?:\(.*\))?")


def after_thinking(reply: str) -> str | None:
    """What follows the thinking, or None if that never ends."""
    text = _THINKING_ENDS.split(plain(reply))[-1]
    return None if _THINKING_STARTS.search(text) else text


def breaks_off(text: str) -> bool:
    """Whether it stops where no sentence can."""
    return bool(_BREAKS_OFF.search(text.rstrip()[-8:]))


def lines(text: str, speller: Speller) -> Iterator[Run | str]:
    """The symbols of each line, or OPEN or CLOSE. A numbered line starts with `#`."""
    text = _without_json(_UNSEEN.sub("", text))
    text = _NTH.sub(lambda nth: f"\n{ORDINALS.index(nth[1].lower()) + 1}. ", text)
    for pattern, new in _WORDINGS:
        text = pattern.sub(new, text)
    text = _TAG.sub(lambda tag: f"\n{CLOSE if any(tag.groups()) else OPEN}\n", text)
    if "\\" in text:
        text = _without_boxes(text, speller).replace("\\&", " and ").replace("&", " ")
    if "\\" in text or "<" in text or "`" in text or "!=" in text or not text.isascii():
        for pattern, new in _REWRITES:
            text = pattern.sub(new, text)
    for is_table, group in groupby(text.splitlines(), lambda line: "|" in line):
        rows = list(group)
        if is_table and len(rows) > 1:
            yield from _table([row for row in rows if not _RULE.fullmatch(row)], speller)
        else:
            yield from (row if row in (OPEN, CLOSE) else _line(row, speller) for row in rows)


def _line(line: str, speller: Speller) -> Run:
    bullet = _BULLET.match(line)
    assert bullet
    line, number = line[bullet.end() :], bullet[1] or ""
    if "truth" in line or speller.asks_truth:  # "Ann does not tell the truth. Ben does."
        before, lie, after = line.partition("lie")
        line = _DOES.sub(r"\g<0> tell the truth", before) + lie + after
    line = _CROSSED.sub(",", line)
    if number == "a" and _LETTER.search(line):
        line = _LETTER.sub(",", line)
    elif number.isalpha():
        number = str(ord(number) - ord("a") + 1)
    if "/" in line and _is_list(line, speller):
        line = line.replace("/", ",")
    run = speller.run(_without_speech(line, speller) if '"' in line else line)
    if run.means[-1:] == [Sense.CROSS] and _TRIAL.match(run.text):
        return joined("X")
    if _TICKED.match(run.text) and speller.is_honest(run.means[1]) == (run.text[0] == "K"):
        run = run.cut(1)
    return joined(Run("#", [int(number)]), run) if number.isdecimal() else run


def _is_list(line: str, speller: Speller) -> bool:
    """Whether its slashes stand between entries. In `yes/no/unknown` they are "or"."""
    run = speller.run(last := line.rpartition(":")[2])
    if _REPLIES.fullmatch(run.text) and run.text.count("|") == last.count("/"):
        return run.of("YU") != [True, False, None]
    return all(_ENTRY.search(speller.run(part).text) for part in line.split("/"))


def _without_speech(line: str, speller: Speller) -> str:
    """A quoted sentence is someone's words, unless nothing around it says whose."""
    if not re.search(r"[NSsG]|[=:]Y|[bn][&r]|d=", speller.run(_QUOTE.sub(" ", line)).text):
        return line

    def spoken(quote: re.Match[str]) -> str:
        if len(quote[1].split()) < 3 and not line.endswith("'s ", 0, quote.start()):
            return quote[0]
        after = line[quote.end() : quote.end() + 9].lstrip(" *")
        goes_on = not quote[1].endswith((".", "!", "?")) or not after[:1].isupper()
        return " testimony " if goes_on else " testimony. "

    return _QUOTE.sub(spoken, line)


def _without_json(text: str) -> str:
    parts, position = [], 0
    for _ in range(_JSON_TRIES):
        if not (found := _JSON.search(text, position)):
            break
        try:
            value, end = json.JSONDecoder(object_pairs_hook=_fields).raw_decode(text, found.start())
            parts += [text[position : found.start()], "\n", written(value), "\n"]
        except (ValueError, RecursionError):
            parts.append(text[position : (end := found.end())])
        position = end
    return "".join([*parts, text[position:]])


def _fields(pairs: list[tuple[str, object]]) -> Mapping[str, object]:
    """A key that comes twice is kept twice: the later one is spelled with more spaces."""
    kept: dict[str, object] = {}
    if any(value and _LEFT_OPEN.match(name) for name, value in pairs):  # so "knights": [] is none for certain
        pairs = [each for each in pairs if each[1] != []]
    for number, (name, value) in enumerate(pairs):
        if not _WORKING.fullmatch(name) or (isinstance(value, str) and _OWNS_UP.search(value)):
            kept[f"{name} {number}" if name in kept else name] = "unknown" if value is None else value
    return kept


def _without_boxes(text: str, speller: Speller) -> str:
    """A box is like an answer tag, unless it only sets off a word of a sentence."""
    parts, position, depth = [], 0, 0
    for brace in _BOX.finditer(text):
        if not depth and len(brace[0]) > 2:
            parts.append(text[position : brace.start()])
            position, depth = brace.end(), 1
        elif depth and len(brace[0]) != 2 and not (depth := depth + (-1 if brace[0] == "}" else 1)):
            inside, position = text[position : brace.start()], brace.end()
            said = speller.run(re.sub(r"\\[a-z]+", "", inside)).text
            named = said in ("Y", "U") and speller.run(parts[-1][-80:].rpartition("\n")[2]).text == "N:"
            word = named or re.fullmatch(r"[RP]|[N,&]+|V", said)
            parts.append(f" {inside} " if word else f"\n{OPEN}\n{inside}\n{CLOSE}\n")
    return "".join([*parts, f"\n{OPEN}\n" * bool(depth), text[position:]])


def _table(rows: list[str], speller: Speller) -> Iterator[Run]:
    """Each row as a line. A cell takes its heading if that is a name or a role, and prose is an aside."""
    cells = [[cell.strip(" *") for cell in row.strip().strip("|").split("|")] for row in rows]
    titles = [speller.run(cell) for cell in cells[0]] if cells else []
    symbols = {symbol for title in titles for symbol in title.text}
    headed = "N" not in symbols or symbols.isdisjoint("RP")
    trials = headed and sum(title.text == "N" for title in titles) > 1
    judged = trials and titles[-1].text != "N"
    passed = [row for row in cells[1:] if judged and _passes(speller.run(row[-1]))]
    titles = [title.cut(0, min(len(title.text.rstrip("?")), _TITLE)) for title in titles]
    for row in passed or cells[headed:]:
        if asked := [at for at, cell in enumerate(row[:2]) if cell.endswith("?") and row[at + 1 :]]:
            yield speller.run(" ".join(row[asked[0] : asked[0] + 2]))
            continue
        if judged and (len(row) < len(titles) or _fails(speller.run(row[-1]))):
            continue
        parts: list[Run | str] = []
        for column, cell in enumerate(row):
            title = titles[column] if headed and column < len(titles) else joined()
            run = speller.run(cell)
            run = run.cut(run.text in ("KY", "fY"))
            if run.text in ("K", "f") and title.text == "R":
                run = Run("Y", [run.text == "K"])
            if run.text in ("K", "f") and re.search("[sSYR]", title.text):
                continue  # of someone's statement
            verdict = run.text == "Y" and len(row) > 2 and title.text not in ("N", "R", "M")
            if not _CELL.fullmatch(run.text) or verdict or "s" in title.text or "S" in title.text:
                parts += ["(w", run._replace(text=re.sub("[()]", ",", run.text)), ")"] if run.text else []
            else:
                titled = title.text in ("N", "R", "P") and not (title.text == run.text == "R")
                parts += [",", title, ":", run] if titled else [",", run]
                parts += [",h"] * bool(column and _TENTATIVE.search(title.text))
        entry = joined(*parts).cut(parts[:1] == [","])
        is_working = len(cells) > 4 and not re.search(
            "[NRP]", speller.run(row[0]).text + entry.text.replace("N:Y", "")
        )
        yield joined("s") if is_working else entry


def _fails(verdict: Run) -> bool:
    return verdict.text[:1] in ("f", "X") or verdict.means[:1] == [False]


def _passes(verdict: Run) -> bool:
    return verdict.text[:1] == "K" or verdict.means[:1] == [True]
