"""Who sits next to whom."""

import re
from typing import NamedTuple


class Seating(NamedTuple):
    """Seats count from 0, row by row. On a grid, diagonals are neighbours too."""

    size: int
    width: int  # of a row; 0 for a circle

    @staticmethod
    def of(plan: str, size: int) -> "Seating | None":
        """The seats of a plan as `Vocabulary` has it: "circle", "row" or "rows of 3"."""
        if rows := re.fullmatch(r"rows of ([1-9][0-9]{0,6})", plan):
            return Seating(size, int(rows[1]))
        return {"circle": Seating(size, 0), "row": Seating(size, size)}.get(plan)

    def beside(self, seat: int) -> list[int]:
        size, width = self
        if width:
            across = [step for step in (-1, 0, 1) if 0 <= seat % width + step < width]
            near = {seat + down + step for down in (-width, 0, width) for step in across}
        else:
            near = {(seat - 1) % size, (seat + 1) % size}
        return sorted(other for other in near if other != seat and 0 <= other < size)
