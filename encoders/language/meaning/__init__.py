"""From a syntax tree to a formula about one puzzle. What parses but has no one meaning is refused here.

`context.py` declares what a sentence, a quality and a term come to. The other modules give that for each
kind of node, as they are imported.
"""

from reason_engine.encoders.language.meaning import claims, fillings, logic, numbers, statements

__all__ = ["claims", "fillings", "logic", "numbers", "statements"]
