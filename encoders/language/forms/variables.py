"""The forms of rulebooks: variables, `for`, numbers and comparisons."""

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.forms.claims import doing
from reason_engine.encoders.language.forms.core import IS, being, listed, some
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.syntax import EVERY, MANY, SOME, Bounds, Compare, Constant, Measured
from reason_engine.encoders.language.tokens import Token

_COMMA = "(, / &COMMA)"
_REST = "<sentence> &END|then"
_EQUAL = Bounds(0, 0)
_MORE, _LESS = "more|greater|higher|larger|bigger than", "less|fewer|lower|smaller than"


def _variable(token: Token) -> s.Variable:
    assert token.sort
    return s.Variable(token.key.upper(), token.sort)


def _sum(parts: tuple[s.Term | str, ...]) -> s.Term:
    terms = tuple(each for each in parts if not isinstance(each, str))
    return s.Sum(terms, tuple(each for each in parts if isinstance(each, str))) if parts[1:] else terms[0]


def _nested(amount: Bounds, variables: tuple[s.Variable, ...], *rest: s.Sentence | None) -> s.Sentence:
    condition, sentence = rest
    assert sentence
    for variable in reversed(variables):
        condition, sentence = None, s.For(amount, variable, condition, sentence)
    return sentence


def _between(term: s.Term, affirmed: bool, low: s.Term, high: s.Term) -> s.Sentence:
    both = s.Joined("and", (Compare(term, True, Bounds(0), (low,)), Compare(high, True, Bounds(0), (term,))))
    return both if affirmed else s.Denial(both)


def _having(term: s.Term, attribute: str | None) -> s.Having:
    return s.Having(term, attribute or "")


VARIABLE_FORMS = [
    *(
        Form(f"{kind}_variable", f"<{kind.upper()}_VARIABLE>", _variable)
        for kind in ("person", "number", "value", "group", "sentence", "amount", "predicate")
    ),
    Form("variable", "<person_variable> / <number_variable> / <value_variable>"),
    Form("named", "<person_variable>"),
    Form("owner", "<person_variable> 's"),
    Form("who", "<person_variable>"),
    Form("clause", "<sentence_variable>"),
    Form("some", "<amount_variable>"),
    Form("rank", "<ordinal>", Constant),
    Form("stated", "<amount> [of]", s.Stated),
    Form("predicate", "<predicate_variable>", doing),
    Form("new_head", "<group_variable>", lambda variable: s.Group(variable=variable)),
    Form("subject", "<group_variable>", lambda variable: s.Described(s.Group(variable=variable), each=True)),
    Form(
        "described",
        "the <value_variable>",
        lambda value: s.Described(s.Group(such=(being(s.Having(value)),))),
    ),
    Form(
        "quality", "[<lead>] (<value_variable> / <number_variable>) [<attribute>]", lambda _, *p: _having(*p)
    ),
    Form(
        "quality",
        "[<lead>] <attribute> (<value_variable> / <sum>)",
        lambda _, name, term: _having(term, name),
        -1,
    ),
    # For
    Form("clause", f"for <amount> [of] <variable> [such that <sentence>] {_COMMA} {_REST}", s.For),
    Form(
        "clause", f"for <sweep> {listed('variable', 'and')} [such that <sentence>] {_COMMA} {_REST}", _nested
    ),
    Form("sweep", "every|all|each", lambda: EVERY),
    Form("sweep", "some", lambda: SOME),
    # Numbers
    Form("sum", "{<factor> (<sign> <factor>)*}", _sum),
    *(Form("sign", word, word.lower) for word in ("plus", "minus", "times")),
    Form("factor", "<plain_number> / <owned>"),
    Form("plain_number", "<number_variable> / <SUM>"),
    Form("plain_number", "<number>", Constant),
    Form("factor", "minus|negative <number>", lambda number: Constant(-number)),
    Form("factor", "<NEGATIVE>", lambda token: Constant(int(token.means["NEGATIVE"]))),
    Form("factor", "[the] <unknown>", lambda name: s.Owned(None, name)),
    Form("factor", "<owner> <measure>", s.Seat, -1),
    Form("factor", "the <measure> of <person>", lambda measure, owner: s.Seat(owner, measure), -1),
    *(Form("measure", word, word.lower) for word in ("seat", "row", "column")),
    Form("factor", "the number &of <group>", s.Size),
    Form("factor", "the number of <variable> such that (<BRACKET> !END / <sentence> &END)", s.Tallied),
    Form("bare_choice", "<value_variable>"),
    Form("bare_choice", "<CHOICE>", lambda token: Constant(token.means["CHOICE"])),
    Form("side", "<sum> / [a|an|the] !NUMBER|NEGATIVE <bare_choice>"),
    Form("whereabouts", "<phrase_modifier>"),
    # Comparing them
    Form(
        "clause",
        f"(<sum> / <value_variable>) <affirmed> [exactly / equal to / the same as] {some('side')}",
        lambda term, affirmed, others: Compare(term, affirmed, _EQUAL, others),
        -1,
    ),
    Form("clause", "<sum> equals {<sum>}", lambda term, others: Compare(term, True, _EQUAL, others)),
    Form("clause", "<sum> <affirmed> <relation> {<sum>}", Compare),
    Form(
        "clause", "<sum> <affirmed> <parity>", lambda term, yes, odd: Compare(term, yes, odd, (Constant(0),))
    ),
    Form("clause", "<sum> <affirmed> between <sum> and <sum>", _between),
    Form("relation", _MORE, lambda: Bounds(1)),
    Form("relation", _LESS, lambda: Bounds(-MANY, -1)),
    Form("relation", "at least", lambda: Bounds(0)),
    Form("relation", "at most", lambda: Bounds(-MANY, 0)),
    Form("parity", "odd", lambda: Bounds(1 - MANY, step=2)),
    Form("parity", "even", lambda: Bounds(-MANY, step=2)),
    Form("some", "exactly <sum>", lambda number: Measured(_EQUAL, number), -1),
    Form("some", "<relation> <sum>", Measured, -1),
    Form(
        "clause",
        f"there {IS} <as_many> <group> as [there {IS}] <group>",
        lambda bounds, first, second: s.More(first, second, bounds),
    ),
    Form(
        "clause",
        f"there {IS} (an equal / the same) number &of <group> and <group>",
        lambda first, second: s.More(first, second, _EQUAL),
    ),
    Form("as_many", "[exactly|just] as many", lambda: _EQUAL),
    Form("as_many", "at least as many", lambda: Bounds(0)),
]
