"""An audit's findings as JSON and for people to read."""

from collections import Counter, defaultdict

from reason_engine.encoders.datasets.audit import Finding
from reason_engine.text.words import counted

_FAULTS = ("wrong", "impossible", "open", "unreadable")
_SHOWN = 200  # characters of a label


def as_record(finding: Finding) -> dict[str, object]:
    notes = {key: [note.as_json() for note in getattr(finding, key)] for key in ("ignored", "warnings")}
    return vars(finding) | notes | {"replies": [vars(each) for each in finding.replies]}


def remarks(finding: Finding, file: str) -> list[str]:
    """What is wrong with the row, and which row it repeats. `file` is its own."""
    found = []
    if finding.verdict in _FAULTS:
        label, lines = " ".join(finding.label.split()), finding.reason.splitlines()[:9]
        if finding.status is not None:
            lines.append(f"label: {'...' * (len(label) > _SHOWN)}{label[-_SHOWN:]}")
            lines.append(f"ours:  {finding.answer or finding.status}")
        found.append("\n    ".join([f"{finding.id}: {finding.verdict}", *lines]))
    if finding.duplicate_of is not None:
        place = f" ({finding.duplicate_file}, row {finding.duplicate_row})" * (finding.duplicate_file != file)
        found.append(f"{finding.id}: the same puzzle as {finding.duplicate_of}{place}")
    return found


class Summary:
    def __init__(self) -> None:
        self._verdicts, self._repeats, self._passed_over = Counter[str](), 0, 0
        self._replies = defaultdict[int, Counter[str]](Counter)  # by size

    def add(self, finding: Finding) -> None:
        self._verdicts[finding.verdict] += 1
        self._repeats += finding.duplicate_of is not None
        self._passed_over += len(finding.ignored)
        for reply in finding.replies:
            self._replies[finding.size or 0][reply.verdict] += 1

    def is_sound(self) -> bool:
        return not any(self._verdicts[each] for each in _FAULTS)

    def accuracy(self) -> list[str]:
        """Lines on the replies: one for each size, and one for all."""

        def line(title: str, verdicts: Counter[str]) -> str:
            right, total, mute = (
                verdicts["ok"],
                verdicts.total(),
                verdicts["unreadable"] + verdicts["unlabelled"],
            )
            unclear = f", {mute:,} with no clear answer" * bool(mute)
            return f"{title}: {right:,} of {total:,} right ({right / total:.1%}){unclear}"

        sizes = [line(f"{n} {'person' if n == 1 else 'people'}", v) for n, v in sorted(self._replies.items())]
        return [*sizes, line("All replies", sum(self._replies.values(), Counter()))] if sizes else []

    def text(self, where: str = "") -> str:
        """`where` says where to find the sentences that were passed over."""
        verdicts = self._verdicts
        order = ("ok", *_FAULTS, "unlabelled")
        kinds = ", ".join(f"{verdicts[each]:,} {each}" for each in order if verdicts[each])
        passed = f" {counted(self._passed_over, 'sentence')} passed over{where}." if self._passed_over else ""
        rows, repeats = counted(verdicts.total(), "row"), counted(self._repeats, "duplicate")
        return f"{rows}: {kinds or 'nothing to audit'}. {repeats}.{passed}"
