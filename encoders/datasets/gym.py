"""Our puzzles as a data set of reasoning-gym, which this module needs."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from reasoning_gym.dataset import ProceduralDataset  # type: ignore[import-untyped]
from reasoning_gym.factory import DATASETS, register_dataset  # type: ignore[import-untyped]

from reason_engine.encoders.datasets.generator import generate
from reason_engine.encoders.datasets.grading.grader import reward
from reason_engine.encoders.datasets.kinds import KindName
from reason_engine.encoders.datasets.layouts import SOURCE, Row
from reason_engine.errors import LimitError

_RUN = 200  # balanced puzzles of one size that are made together


@dataclass
class Config:
    """The sizes from `people` to `max_people` take turns. `size` is the number of entries."""

    kind: KindName = "knights"
    people: int = 4
    max_people: int | None = None
    depth: int | None = None
    wolves: int | None = None
    balanced: bool = False
    partial: bool = False
    seed: int | None = None
    size: int = 500

    @property
    def sizes(self) -> range:
        return range(self.people, (self.max_people or self.people) + 1)

    def validate(self) -> None:
        generate(self.kind, self.sizes, depth=self.depth, wolves=self.wolves, balanced=self.balanced)


class Testimony(ProceduralDataset):  # type: ignore[misc]
    """An entry depends on the seed and its index alone, so unlike a run of `generate`, entries may repeat."""

    def __init__(self, config: Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._runs: dict[int, list[Row]] = {}

    def __getitem__(self, idx: int) -> Row:
        sizes = self.config.sizes
        place = idx // len(sizes) % (_RUN if self.config.balanced else 1)
        first = idx - place * len(sizes)
        rows = self._runs.get(first) or self._run(first, sizes[idx % len(sizes)])
        if self.config.balanced:
            self._runs[first] = rows
        entry = deepcopy(rows[place % len(rows)])
        entry["metadata"]["source_index"] = idx
        return entry

    def _run(self, first: int, people: int) -> list[Row]:
        own, rows = self.config, []
        options = {"depth": own.depth, "wolves": own.wolves, "balanced": own.balanced}
        count, seed = _RUN if own.balanced else 1, self.seed * 10**10 + first
        try:
            for row in generate(own.kind, people, count, seed=seed, layout="reasoning-gym", **options):
                rows.append(row)
        except LimitError:  # there are only so many small puzzles
            if not rows:
                raise
        return rows

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return reward(entry["metadata"]["puzzle"], answer, partial=self.config.partial).score


def register() -> None:
    if DATASETS.get(SOURCE) != (Testimony, Config):
        register_dataset(SOURCE, Testimony, Config)
