"""Ways to hold a hundred thousand of something without paying for each in Python."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import cached_property
from itertools import repeat
from typing import Any, TypeVar

_Thing = TypeVar("_Thing")


def many(kind: type[_Thing], size: int, **fields: Iterable[object]) -> list[_Thing]:
    """Instances of a frozen dataclass with slots, from a column for every field.

    This takes a fifth of the time of calling the class, which sets each field through `object.__setattr__`.
    """
    things: list[_Thing] = list(map(object.__new__, repeat(kind, size)))
    for name, column in fields.items():
        deque(map(getattr(kind, name).__set__, things, column), maxlen=0)
    return things


class Columns(Mapping[str, tuple[str, ...]]):
    """A mapping whose keys are made only if they are asked for."""

    def __init__(self, keys: Callable[[], Iterable[str]], values: Sequence[tuple[str, ...]]) -> None:
        self._keys, self._values = keys, values

    @cached_property
    def _dict(self) -> dict[str, tuple[str, ...]]:
        return dict(zip(self._keys(), self._values, strict=True))

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[str]:
        return iter(self._dict)

    def __getitem__(self, name: str) -> tuple[str, ...]:
        return self._dict[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._dict,)

    def values(self) -> ValuesView[tuple[str, ...]]:
        return _Values(self)


class _Values(ValuesView[tuple[str, ...]]):
    _mapping: Columns

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter(self._mapping._values)
