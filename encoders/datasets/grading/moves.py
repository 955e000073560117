"""What each clause of a reply does: it claims, supposes, doubts, takes back, or only talks."""

import re
from collections.abc import Iterable, Iterator, Sequence

from reason_engine.encoders.datasets.grading.acts import Act, Move
from reason_engine.encoders.datasets.grading.claims import Claim, ClaimReader
from reason_engine.encoders.datasets.grading.layout import CLOSE, OPEN
from reason_engine.encoders.datasets.grading.pairings import pairings
from reason_engine.encoders.datasets.grading.phrases import Sense
from reason_engine.encoders.datasets.grading.sentences import PARAGRAPH
from reason_engine.encoders.datasets.grading.sheet import NO_WORLD, UNKNOWN, Sheet
from reason_engine.encoders.datasets.grading.symbols import Run
from reason_engine.model.names import key

_LONGEST, _FOR_EACH_NAME = 200, 16  # symbols in a sentence that is read, which keeps the time linear
_GAPS = {OPEN: Act.OPEN, CLOSE: Act.CLOSE, PARAGRAPH: Act.PARAGRAPH}
_CLAUSE = re.compile(r"(?:N(?:[,&|r]++N)++|[^,&;:<>])++")
_MARKER = re.compile(r"M(?:w{0,3}+d?w?(?:=:?|:)|,|$)")
_BACK = re.compile(r"d[=^OKw]*M|[oZ]w?M")  # "That is the only solution." marks nothing to come
_LEAD_IN = re.compile(
    r"[^NRPSX!ZGBhHiufaoWv~,&;:<>]*?"
    r"(?:^M(?=N[&,]N|N[:=][RP])|K(?=T=V)|c(?=Y$|Y,[YU])|M[wds]{0,5}+=d?(?=[NOELZbnRPTVIYU])|(?:c=?d?|(?<=&)d|(?<==R,)d"
    r"|(?<=>)(?<![^,&;:RP]>)d|=d|Kw?=|=(?=N:|N=R|[RP][,:]N))(?=[NOELZbnRPTVI]))"
)
_SHOWN = re.compile(r"[GBfXh!Zu~aS]")  # in what introduces a claim
_SPEECH = re.compile(r"S(?!$)|(?:^|[Np])s[:=]?d?[NTnE]|(?<![^,&;:<>])w?[Np]?s,[NTnE]")
_LABEL = re.compile(r"#?N:(?=[NnTEZ]|V,|[iw]?[Nw]&?N?=|w=)")
_TALLY = re.compile(r">?(c)[RP](?:[,&]++[RP])*+(?:,>)?")
# A yes or no after words that make no claim of it: "Please also accept yes."
_OTHER_REPLY = re.compile(r"(?!(?:[#>M=:,;DCKd]|w(?=[,:]))*+Y$)[^NRPsptXf!ZYu]++(?<![=K])(Y)$")
_SUBJECT = re.compile(r"[#,>;]*+N(?![,&]++N)")
_TOPIC = re.compile(r"[NRPSspt]")
_CONDITION = re.compile(r":i|[,&]*+O?(?:[iH]|\|(?!Nu))|,?S[NZ](?!ws)")
_UNFINISHED = re.compile(r"N=!?(?:w{1,2}|$)$|Ns=$")
_GOVERNS = re.compile(r"^(?=.*[RP]).*[wGfh!].*N|[GhZ]|![c=]?d|!b|f.*M")
_GIVEN_A_ROLE = re.compile(r"(?<![N&]&)(?<!W)N=?R(?![|U=])")
_STRANGER = re.compile(r"w=!?R$")


def moves(sentences: Iterable[Run | str], sheet: Sheet, reader: ClaimReader) -> Iterator[Move]:
    scanner = _Scanner(sheet, reader)
    for at, each in enumerate(sentences):
        if isinstance(each, Run) and is_too_long(each, sheet):
            yield Move(Act.HEDGE)  # it may hold anything
        elif isinstance(each, Run):
            yield from (move._replace(at=at, end=scanner.end) for move in scanner.sentence(each))
        else:
            scanner.quoting = False
            if each in _GAPS:
                yield Move(_GAPS[each])


def is_too_long(sentence: Run, sheet: Sheet) -> bool:
    return len(sentence.text) > _LONGEST + _FOR_EACH_NAME * len(sheet.domains)


def _hedge(clause: Run) -> Act:
    return Act.SEVERAL if {*clause.of("hB~a")} == {Sense.OPEN} else Act.HEDGE


def _has_second_thoughts(run: Run) -> bool:
    """Whether a sentence turns against what came before, or is its writer's own story, in unknown words."""
    if re.search("[@iHUBK]|:$", run.text):
        return False
    return run.text[0] in ";e" or "I" in run.means or bool(re.search(r"dw\^M|\^Mw|^dw?=?G", run.text))


class _Scanner:
    def __init__(self, sheet: Sheet, reader: ClaimReader) -> None:
        self._sheet, self._reader = sheet, reader
        self.quoting = False  # after `Ann:`, to the end of the line
        self.end = 0  # of the sentence's last claim
        self._spoke = False  # whether the last sentence was about what someone said
        self._subject: str | None = None  # whom a pronoun most likely stands for
        asked = {each.name for each in sheet.asked}
        # In the last sentence that had any, which at first is the question.
        self._names = self._asked = {
            who for who in sheet.puzzle.people for each in self._about([who]) if each.name in asked
        }

    def sentence(self, run: Run) -> list[Move]:
        text = run.text
        self._run, self._moves, self._claims = run, list[Move](), list[Claim]()
        self._muted, self._reason, self._talked, self.end = self.quoting, False, False, 0
        position, named, seen, self._unread = 0, set[str](), 0, list(text)
        if (label := _LABEL.match(text)) and run.cut(0, label.end() + 1).of("N")[1:] != run.of("N")[:1]:
            self.quoting = self._muted = True
        if (other := _OTHER_REPLY.match(text)) and (found := self._reader.read(run, other.start(1), None)):
            self._moves.append(Move(Act.HINT, found[0]))
        if (tally := _TALLY.fullmatch(text)) and isinstance(heads := run.means[tally.start(1)], int):
            return [Move(Act.COUNT, [Claim(*run.means[tally.end(1)])], heads), Move(Act.TALK)]
        if text.startswith("Y,p"):  # "No, she lies."
            self._names = self._asked
        if text[0] == "c" and "conclude" in str(run.means[0]):
            self._add(Act.SO)
        if subject := _SUBJECT.match(text):
            self._subject = run.means[subject.end() - 1]
        elif not re.match("[#,>]*+p", text) and "N" in text:
            self._subject = None
        while position < len(text):
            symbol = text[position]
            if symbol in ",&;:<>" or (symbol == "#" and not self._reader.read(run, position, None)):
                self._joint(symbol, position)
                position += 1
                continue
            named.update(run.cut(seen, position).of("N"))
            seen, known = position, named or self._names
            alone = len(known) == 1
            position = self._clause(position, next(iter(known)) if alone else self._subject, alone)
        self._flush()
        self._moves += [Move(Act.RESUME)] * ("u" in text)
        if not self.quoting:
            self._moves += pairings(run, "".join(self._unread), self._names, self._sheet)
        acts = {move.act for move in self._moves}
        if self._talked and not acts & {Act.CLAIM, Act.GUESS}:
            unread = Act.MARK in acts and not re.search("[SsiHu]", text)  # a final answer in unknown words
            self._moves += [Move(Act.HEDGE)] * unread + [Move(Act.TALK)]
        if not acts & {Act.CLAIM, Act.CHECK} and _has_second_thoughts(run):
            self._moves.append(Move(Act.PAUSE))
        if re.match(";,N?s", text) and "u" in text and not re.search("[iHo]", text):
            self._moves.append(
                Move(Act.REJECT if "X" in text else Act.HEDGE)
            )  # "But then Ann's would be true"
        self._spoke, self._names = (
            bool(re.search("[Ss]", text)) or self.quoting or (self._spoke and ":Y" in text),
            {*run.of("N")} or self._names,
        )
        return self._moves

    def _joint(self, symbol: str, position: int) -> None:
        if symbol == ">":
            self._muted = self._reason = self.quoting = False
            if self._run.means[position] is Sense.FIRM and 0 <= self._run.text.rfind("u") < position:
                self._add(Act.RESUME)
            if not self._claims:
                self._add(Act.SO)
        elif symbol == ";":
            self._muted = self.quoting
            if not position and not re.search("[NRPSsptK@]", self._run.text):
                self._add(Act.PAUSE)
        elif symbol == "," and self._moves[-1:] == [Move(Act.WOULD)] and self._run.text[0] == "<":
            self._add(Act.RESUME)  # "Since no knight would say that, Ann is a knave"
        elif symbol == "," and self._moves[-1:] == [Move(Act.SUPPOSE)] and position > 3:
            self._add(Act.RESUME)  # what is supposed is no claim
        self._reason |= symbol == "<"

    def _clause(self, start: int, pronoun: str | None, alone: bool) -> int:
        """Read one clause, and say where it ends. `alone` is whether `pronoun` is the only one named."""
        run, text = self._run, self._run.text
        lead = _LEAD_IN.match(text, start)
        self._muted &= self.quoting or not text.startswith("S,c", start - 2)  # "From what he says, I get"
        for begin in () if self._muted else (start, lead.end()) if lead else (start,):
            if (found := self._reader.read(run, begin, pronoun)) and self._is_claim(begin, found[1]):
                if "M" in text[start:begin]:
                    self._add(Act.MARK)
                claims, end = found
                self.end = end
                if text[begin] == "p" and (not alone or self._spoke or re.search("[Ss]", text[:start])):
                    claims = [each._replace(weak=True) for each in claims]
                else:
                    self._unread[begin:end] = "_" * (end - begin)
                    for each in (each for each in claims if each.weak):  # it replaces nothing, but may clash
                        self._add(Act.HINT, [each])
                return self._claim(claims, end)
        clause = _CLAUSE.match(text, start)
        assert clause
        opener = re.match(r"[wd]{0,2}[Hi](?!=?[fX])d?|D|ad?|@.*", clause[0])
        if opener and opener[0][0] == "@":  # a courtesy runs to the next "but"
            return text.find(";", start) % (len(text) + 1)
        end = start + opener.end() if opener and not self._muted else clause.end()
        self._remark(run.cut(start, end), start, end)
        return end

    def _is_claim(self, start: int, end: int) -> bool:
        """Yes and no also open remarks, and a bare name may be a heading or a vocative."""
        text = self._run.text
        if text[start:end].strip("N,&"):
            lone = text[start:end] == "Y"
            if lone and re.fullmatch("Y,N!?R", text) and self._run.means[2] not in self._asked:
                return False  # it answers another question
            return (
                not lone
                or (end == len(text) and bool(re.search(r"(?:>|[>&]Mw{0,3}=)Y$", text[-7:])))
                or (
                    not text[:start].strip("#>M=:,wdc;DCKH")
                    and not re.match(r",?[^NRP]*K", text[end : end + 12])
                )
            )
        return not text[:start].strip("M=:>cwd,") and (start > 0 or text[end:] == "")

    def _claim(self, claims: list[Claim], end: int) -> int:
        text = self._run.text
        conditional = text.startswith("?", end) or _CONDITION.match(text, end)
        if conditional and claims and all(Claim(each.name, UNKNOWN) in self._claims for each in claims):
            return len(text)  # it says what they depend on
        self._claims += claims
        depends = self._run.means[end + 1 : end + 2] in (["depends"], ["depending"])
        if depends and all(each.values == UNKNOWN for each in claims):
            return len(text)
        if conditional:  # which is no hedge of someone whom the answer leaves open
            self._unsay(Act.HEDGE if any(each.values == UNKNOWN for each in self._claims) else Act.SEVERAL)
        return end

    def _unsay(self, act: Act = Act.HEDGE) -> None:
        """The sentence's claims were not plain ones after all, and nor is the rest of it."""
        if act is Act.SEVERAL and any(each.values == UNKNOWN for each in self._claims):
            return
        claims, self._claims, self._muted = self._claims, [], True
        self._add(act, claims)

    def _remark(self, clause: Run, start: int, end: int) -> None:
        """A clause that is no claim."""
        text, whole = clause.text, self._run.text
        topical, asks = bool(_TOPIC.search(text)), whole.endswith("?")
        self._talked |= topical
        told = self.quoting or self._spoke or bool(re.search("S|s(?!U)", whole[max(0, start - 40) : end]))
        spoke = told or self._muted
        introduces = whole.startswith(":", end)
        shows = introduces and self._run.means[end] is not Sense.EQUALS
        marker = _MARKER.search(whole, start, end + 2)
        marker = (
            marker if marker and marker.start() < end and (introduces or not _BACK.search(text)) else None
        )
        if "C" in text or re.search(r"[M^]w?=?w?[fX]x?$", text) or re.search(r"\^=Y|d=fM", text):
            self._add(Act.RETRACT)
            if marker and introduces and not re.search("[f!]", text):
                self._add(Act.MARK)
        elif asks and text[0] == "y":
            pass
        elif "B" in text or (
            "~" in text and not re.search("[uiXfSsy]", whole[max(0, start - 40) : end + 40])
        ):
            self._unordered(_hedge(clause))
            self._muted |= not (introduces and _hedge(clause) is Act.SEVERAL and "U" in whole[end:])
            if "B" in text and "N" not in text and _hedge(clause) is Act.HEDGE:
                self._add(Act.GUESS)
        elif re.search(r"U\|=", text):  # "They cannot be determined, or are both knaves"
            self._add(Act.HEDGE, self._about(clause.of("N")))
        elif "U" in text and not whole.endswith("i", 0, start) and not (self._muted and told):
            self._unsettled(clause)
            self.end = end
        elif self._muted and "M" not in text and not re.search("[XhKa]", text):
            pass
        elif re.search("[Hi]", text) and not (marker and "i" not in text):
            self._add(Act.SUPPOSE if "H" in text else Act.WOULD if "u" in whole[start:] else Act.IF)
            self._verdict(text, topical, spoke and topical, start)
        elif (shows and _SHOWN.search(text) and not topical) or (
            "x" in text and re.search("[GfXh!]|=Y", text)
        ):
            self._add(Act.OBJECT if "X" in text else Act.HEDGE if "a" in text else Act.TALK)
            self._add(Act.FRAME)
        elif marker and not _SHOWN.search(text) and not asks and marker.end() >= end:
            self._muted = self.quoting = False
            self._add(Act.MARK if text == "M" or marker[0][-1] in "=:" else Act.MENTION)
        else:
            self._aside(clause, topical, spoke, start, end)

    def _aside(self, clause: Run, topical: bool, spoke: bool, start: int, end: int) -> None:
        text, whole = clause.text, self._run.text
        asks = whole.endswith("?") and "y" not in text
        people = self._about(clause.of("N"))
        if self._claims and re.match("uN", text) and not re.search("[Xfu]", whole[start + 1 :]):
            self._unsay()  # "otherwise Ann is a knave", and nothing against it
        if "u" in text and (topical or "o" in text or self._reason or spoke):
            self._add(Act.WOULD)
        if "a" in text or (
            text[0] == "|" and not self._reason and not re.match("[|][NE&]++u", text + whole[end:])
        ):
            self._unsay() if self._claims else self._add(_hedge(clause))
            self._add(Act.CONFIRM if _hedge(clause) is Act.SEVERAL else Act.SUPPOSE)
        elif asks and re.search("^h.*N|^=.*[hG]", whole):  # "Could Ann be a knight?", "Is a clue missing?"
            self._add(Act.PAUSE if people else Act.SEVERAL)
        elif "h" in text and not re.search("[RPs]h|[Zn]", text) and "S" not in text and "o" not in text:
            self._unsay(_hedge(clause)) if self._claims and not people else self._add(_hedge(clause), people)
        elif asks and (people or re.fullmatch(r"q=[tRP]\?", text) or not re.search("[KqS]|www", text)):
            self._add(Act.HEDGE if people else Act.PAUSE, people)
        elif re.fullmatch("Ew{1,3}=P", text) and ">" in whole[:start] and not self._muted:
            self._add(Act.HEDGE)  # a conclusion about everyone, in words that are not understood
        elif text == "D":
            self._add(Act.PAUSE)
        elif re.search("v|W.*K", text):
            self._add(Act.CHECK)
        elif self._verdict(text, topical, spoke, start):
            pass
        elif _UNFINISHED.fullmatch(text) and (self._claims or end == len(whole)) and "w" not in text[:1]:
            if (self._claims or text.endswith("=")) and not (self._reason and whole[start - 1] == ";"):
                self._add(Act.HEDGE, people)
        elif _STRANGER.fullmatch(text) and self._claims and str(clause.means[0]).istitle():
            self._unsay()
        elif (
            not topical
            and not self._reason
            and not spoke
            and not _TOPIC.search(whole, end)
            and re.search("[MKc^]|^(?!=|.*w.*w)", text)
            and re.search("[!ZuG]|^Y$", text)
            and not re.search("^y|o", text)
            and not (text == "Y" and clause.means[0])
        ):
            self._add(Act.PAUSE)
        if _SPEECH.search(whole, start, end + 3) and re.search("[Ss]", text):
            self._muted = True
            self.quoting |= whole.startswith(":", end)
        elif _GOVERNS.search(text) and not (start == 1 and self._reason and "N" not in text):
            self._muted = True  # whatever governs this claim governs the list that it opens

    def _verdict(self, text: str, topical: bool, spoke: bool, start: int) -> bool:
        """Whether the clause says that something fails or holds."""
        whole = self._run.text
        false = "f" in text or (text.endswith("=Y") and not self._run.means[start + len(text) - 1])
        if "X" in text or false:
            aimed = not (topical or whole[:start].endswith("s,")) or (
                re.match(r"d[w=]*X", text) and not re.search("[RP]", text)
            )
            aimed = aimed or (whole[0] in ";D" and "X" in text)
            excused = (
                re.search("[oL]", whole[max(0, start - 20) : start + len(text)])
                or self._reason
                or text[0] in "uLq"
            )
            if aimed and not excused and ("X" in text or not spoke):
                if text == "X" == whole.strip(":M=d"):
                    self._add(Act.REJECT, [Claim(NO_WORLD, UNKNOWN)])
                else:
                    self._add(Act.REJECT)
            elif "X" in text:
                self._add(Act.OBJECT)
            return True
        if re.fullmatch("d=?K", text) and whole.startswith("iD") and "u" not in whole:
            self._add(Act.HEDGE)  # "If instead ..., which is consistent"
        elif "K" in text and not re.search("[iWv?Zo]", text) and not (self._reason and whole[0] == "D"):
            self._add(Act.CONFIRM)
        return "K" in text

    def _unsettled(self, clause: Run) -> None:
        """ "There is no telling which is which" is about those whom the sentence names and gives no role."""
        claimed = {each.name for each in self._claims}
        named = self._run.of("N") or sorted(self._names) if len(self._run.text) < 400 else []
        named = [] if re.match("[^N]*U<", self._run.text) else named  # they only figure in the reason
        named = [] if "M" in clause.text and not self._run.of("N") else named
        cast = {self._run.means[each.start()] for each in _GIVEN_A_ROLE.finditer(self._run.text)}
        unclaimed = [each for each in self._about(sorted({*named} - cast)) if each.name not in claimed]
        if self._run.text[0] == "L" and "N" not in self._run.text and len(self._sheet.attributes) == 1:
            self._claims += [Claim(each, UNKNOWN, rest=True) for each in self._sheet.attributes]
        elif unclaimed and len(self._sheet.attributes) == 1:
            weak = "N" not in self._run.text
            self._claims += [each._replace(weak=weak) for each in unclaimed]
            if weak:
                self._add(Act.SEVERAL)
        else:
            self._unordered(Act.SEVERAL)

    def _unordered(self, act: Act) -> None:
        """ "Ann and Ben are a knight and a knave, in some order" says of neither which they are."""
        if act is Act.SEVERAL and self._claims and re.search("N&N=R&R[^N]*$", self._run.text):
            self._claims[-2:] = [each._replace(values=UNKNOWN) for each in self._claims[-2:]]
        else:
            self._add(act)

    def _about(self, people: list[str]) -> list[Claim]:
        return [Claim(key(person, each), UNKNOWN) for person in people for each in self._sheet.attributes]

    def _add(self, act: Act, claims: Sequence[Claim] = ()) -> None:
        self._flush()
        self._moves.append(Move(act, claims))

    def _flush(self) -> None:
        if self._claims:
            self._moves.append(Move(Act.CLAIM, self._claims))
            self._claims = []
