"""How an author leads in each word ("is a" wolf, "is in the" dome), so that we can write as they do."""

from collections.abc import Iterable, Iterator

from reason_engine.encoders.language.syntax import Described, Group, Node, Predicate, Words, walk
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle
from reason_engine.text.verbs import verb_key


def leads_in(trees: Iterable[Node], puzzle: Puzzle) -> dict[str, str]:
    """The first of the surest uses decides. A word with no sure use follows the others of its attribute."""
    learnt: dict[str, tuple[int, str]] = {}
    nodes = [node for tree in trees for node in walk(tree) if isinstance(node, (Predicate, Group, Described))]
    described = {node.group for node in nodes if isinstance(node, Described) and not node.each}
    for word, sureness, lead in (use for node in nodes if node not in described for use in _uses(node)):
        if learnt.get(word, (0, ""))[0] < sureness:
            learnt[word] = sureness, lead
    leads = {word: lead for word, (_, lead) in learnt.items()}
    for attribute in puzzle.attributes:
        known = [learnt[value] for value in attribute.values if value in learnt]
        if known and attribute.values != TRUTH_VALUES:
            unsure = [value for value in attribute.values if learnt.get(value, (0, ""))[0] < 2]
            leads |= dict.fromkeys(unsure, max(known, key=lambda pair: pair[0])[1])
    return leads


def _uses(node: Node) -> Iterator[tuple[str, int, str]]:
    match node:
        case Predicate(qualities, verb):
            for each in qualities:
                if isinstance(each, Words) and verb.root in ("is", "has") and not each.attribute:
                    word, plural, _ = each.words[-1]
                    yield (word, 3, "is a") if plural else (word, 4, f"{verb.root} {each.lead}".strip())
                elif isinstance(each, Words) and verb.root not in ("is", "has", "does"):
                    after = each.trailing and bool(each.attribute)
                    frame = [each.lead, "{0} {1}" if after else "{1} {0}" if each.attribute else "{0}"]
                    yield verb_key(verb.root), 4 + bool(each.lead), " ".join(frame).strip()
        case Group(words, noun, beside=None):
            for number, (word, plural, _) in enumerate(words, 1):
                yield word, 2 + plural, "is a" if noun and number == len(words) else "is"
        case Described(Group((word,), such=()), False):
            yield word.name, 1, "is the"
