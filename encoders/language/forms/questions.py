"""Questions that are not answered by yes or no. Those are sentences, once their first word is put back."""

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.forms.claims import DO
from reason_engine.encoders.language.forms.core import IS, STATEMENTS, listed
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.syntax import SOME, Claim, Group, HowMany, What

_WHAT = "what|which"


def _asked(parts: tuple[s.Who | What | HowMany | s.Questions, ...]) -> s.Questions:
    return s.Questions(tuple(part for each in parts for part in getattr(each, "parts", [each])))


def _holding(group: Group, word: s.Word) -> s.Who:
    return s.Who(group, s.Predicate((s.Words((word,), "the"),), s.Verb("has")))


def _counting(count: s.StatementCount, truth: bool) -> HowMany:
    return HowMany(s.StatementCount(SOME, count.owner, truth, count.size))


QUESTION_FORMS = [
    Form("question", "{<query> ((and / ,) <query>)*}", _asked),
    Form("query", "(who / which [one|ones]) <said>", lambda said: s.Who(Group(), said)),
    Form("query", "(which [one|ones] / who &of|among) <group> <said>", s.Who),
    Form("query", f"which <group> {IS} the <word> in|behind", _holding),
    Form("query", f"where {IS} the <word> [hidden]", lambda word: _holding(Group(), word)),
    Form("said", "<predicate> / <several>"),
    Form("query", f"what {IS} (<sum> / <person>)", What),
    Form(
        "query", f"what {IS} {listed('person', 'and')}", lambda people: s.Questions(tuple(map(What, people)))
    ),
    Form(
        "query",
        f"[in] {_WHAT} <attribute> [of person]"
        f" ({IS} <person> [in|at|on] / {DO} <person> (have / DOES PARTICLE*))",
        lambda name, person: What(s.Owned(person, name)),
    ),
    Form("query", f"what|where {DO} <person> <own_verb>", lambda person, verb: What(person, verb.root)),
    Form("query", f"{_WHAT} <unknown> {IS} it", lambda name: What(s.Owned(None, name))),
    Form("query", f"{_WHAT} day [of the week] {IS} (it [today] / today)", lambda: What(s.Owned(None, ""))),
    Form("query", f"how many <group> {IS} there", lambda group: HowMany(s.ThereAre(SOME, group))),
    Form("query", "how many <group> <said>", lambda group, said: HowMany(Claim(s.SoMany(SOME, group), said))),
    Form("query", "how many <said>", lambda said: HowMany(Claim(s.SoMany(SOME, Group()), said)), -1),
    Form("query", f"how many [of] <statements> {IS} <truth>", _counting),
    Form(
        "query",
        f"how many <truth> {STATEMENTS} {IS} there",
        lambda t: HowMany(s.StatementCount(SOME, None, t)),
    ),
]
