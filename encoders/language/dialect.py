"""The language as one puzzle speaks it: with its names and words, its phrases, and each file's variables."""

from collections.abc import Mapping

from reason_engine.encoders.language.book import book_of
from reason_engine.encoders.language.grammar import KEYWORDS, Grammar
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.sentences import Trees
from reason_engine.model.puzzle import Puzzle


class Dialect(dict[str, Trees]):
    """What reads each file's sentences, by the file's name."""

    def __init__(self, puzzle: Puzzle, aliases: Mapping[str, str] | None = None, story: bool = False) -> None:
        self._book = book = book_of(puzzle)
        more = [
            ("CHOICE", value) for values in book.lists.values() for value in values if not value.isdecimal()
        ]
        more += [("WORD", phrase.word) for phrase in book.phrases if phrase.word]
        self._grammar, self._lexicon = Grammar(book.phrases, story), Lexicon(puzzle, KEYWORDS, aliases, more)
        if book.phrases:
            self._lexicon = self._lexicon.with_literals(self._grammar.literals)

    def __missing__(self, file: str) -> Trees:
        trees = self[file] = Trees(
            self._lexicon.with_variables(self._book.variables.get(file, {})), self._grammar
        )
        return trees
