"""Fit the weights by which the reward tells whether a reply stands by its answer: `make stance`.

`before/` has words that lead into an answer, and `after/` words that follow one. They are model-written and
model-labelled, a file to a writer. A line is a label, the id of a row of `tests/cases/replies.jsonl` that has
the puzzle, and the words. The label is + if the answer stands, and otherwise ? for a doubt or - for a denial.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from reason_engine import solve
from reason_engine.encoders.datasets.grading import stance
from reason_engine.encoders.datasets.grading.layout import lines
from reason_engine.encoders.datasets.grading.sentences import sentences
from reason_engine.encoders.datasets.grading.sheet import Sheet
from reason_engine.encoders.datasets.grading.symbols import Run, Speller, plain
from reason_engine.encoders.datasets.retelling import read_question

HERE = Path(__file__).parent
ROOT = HERE.parent
KEPT = 8000  # weights on each side
FREEDOM = 0.5  # scikit-learn's C


@cache
def puzzle(id: str) -> tuple[Speller, bool]:
    """Its speller, and whether its answer leaves anything open."""
    rows = map(json.loads, (ROOT / "tests/cases/replies.jsonl").read_text("utf-8").splitlines())
    read = read_question(next(row["question"] for row in rows if row["id"] == id))
    return Speller(Sheet(read)), any(len(values) > 1 for values in solve(read).possible.values())


def examples(side: str, path: Path) -> Iterator[tuple[set[str], bool]]:
    """Sets of features, each with whether it disowns the answer."""
    for line in path.read_text("utf-8").splitlines():
        label, id, text = line.split(" ", 2)
        speller, is_open = puzzle(id)
        text = plain(text.replace("\\n", "\n"))
        if side == "after":
            runs = [each for each in sentences(lines(text, speller)) if isinstance(each, Run)]
            windows = list(stance.windows(runs, is_open))
            # Where the answer stands, no part of the words disowns it.
            yield from ((each, label != "+") for each in (windows if label == "+" else windows[-1:]))
        else:
            # With a word to stand for the answer, words that run on are not taken for a heading.
            is_heading = text.startswith("#") or text.endswith("*")
            text = text.rstrip("*:") + ":" if is_heading else text
            *_, last = (each for each in sentences(lines(f"{text} etc.", speller)) if isinstance(each, Run))
            if len(last.text) > 1:
                yield stance.features(last.cut(0, -1), is_open), label != "+"


def fitted(rows: list[tuple[set[str], bool]]) -> dict[str, int]:
    """Logistic regression, in which a feature is freer the more it leans to one side."""
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(dict.fromkeys(found, 1) for found, _ in rows)
    labels, names = np.array([label for _, label in rows]), vectorizer.get_feature_names_out()
    yes, no = (table.T @ (labels == side) + 1 for side in (True, False))
    scale = np.abs(np.log(yes / yes.sum() / (no / no.sum()))) ** 0.5
    model = LogisticRegression(C=FREEDOM, class_weight="balanced", max_iter=1000)

    def fit(columns: np.ndarray) -> np.ndarray:
        return model.fit(table[:, columns].multiply(scale[columns]), labels).coef_[0] * scale[columns]

    seen = np.flatnonzero(yes + no > 3)  # at least twice
    kept = seen[np.argsort(-np.abs(fit(seen)), kind="stable")[:KEPT]]
    weights = fit(kept)
    found = {"": model.intercept_[0], **dict(zip(names[kept], weights, strict=True))}
    return {name: round(found[name] * stance.UNIT) for name in sorted(found)}


if __name__ == "__main__":
    weights = {
        side: fitted([each for path in sorted((HERE / side).glob("*.txt")) for each in examples(side, path)])
        for side in ("before", "after")
    }
    target = ROOT / "encoders/datasets/grading" / stance.WEIGHTS.name
    target.write_text(json.dumps(weights, ensure_ascii=False, indent=0) + "\n", "utf-8")
