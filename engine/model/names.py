"""What a name stands for, and how it is spelled.

Formulas, worlds and JSON go by a name's key, such as "Ann.kind". Keys are spelled here alone, and are not
taken apart anywhere else: a person may be called "Mr. Black". `Puzzle.names` gives the `Name` behind a key.

>>> Quality("Ann", "kind").key, Turn("Ann", 2).key, Free("today").key
('Ann.kind', 'Ann.2', 'today')
"""

from typing import NamedTuple, TypeAlias


def key(owner: str, part: str | int) -> str:
    """The key of a person's attribute, or of their statement with this number."""
    return f"{owner}.{part}"


def fact_key(number: int) -> str:
    return f"fact {number}"


def owner_in(spelled: str, part: str | int) -> str | None:
    """The inverse of `key`, for a puzzle that is too large to have a table of its names."""
    owner = spelled.removesuffix(key("", part))
    return None if owner == spelled else owner


class Quality(NamedTuple):
    """One person's attribute or trait."""

    owner: str
    attribute: str

    @property
    def key(self) -> str:
        return key(self.owner, self.attribute)


class Turn(NamedTuple):
    """The truth of one person's statement. They count from 1."""

    owner: str
    number: int

    @property
    def key(self) -> str:
        return key(self.owner, self.number)


class Free(NamedTuple):
    """An unknown that belongs to nobody."""

    key: str


Name: TypeAlias = Quality | Turn | Free
