"""The English of answers. Each phrase stands for one symbol, and a sentence is read as a string of them.

Phrases are set apart by commas. `(a|b)` is a choice and `(a|)` is optional; they do not nest.
COMMA is a comma. Any other word is `w`.
"""

from enum import Enum, auto

_ME = "(i|we|you|one)"
_SETTLED = "(determined|decided|known|established|deduced|inferred|resolved|identified|pinned down|told|said"
_SETTLED += "|worked out|figured out|settled|ascertained|concluded|answered)"
_SETTLE = (
    "(determine|tell|know|deduce|infer|say|establish|identify|pin down|distinguish|decide|work out|settle)"
)
_CHECK = "(check|verify|test|confirm|see|recheck|double check|make sure)"

PHRASES = {
    # Words that change nothing.
    "": """
        a, an, the, 's, also, too, as well, indeed, really, clearly, definitely, certainly, necessarily,
        obviously, truly, simply, just, always, in fact, of course, after all, do, does, did, must, will,
        (has|have|needs|need) to, can only, could only, (turns|turn|turned) out to, respectively, still, now,
        role, roles, kind, kinds, type, identity, status, name, person, inhabitant, islander, player,
        suspect, likewise, inhabitants, islanders, players, suspects, your, (role|roles|kinds) of, alone,
        final, finally, first of all, (in|for) this (puzzle|case|scenario), by elimination,
        on (the|this) island, in (the|this) (group|village), for (sure|certain),
        (if|unless) i am (not|) mistaken, without (a|any|) doubt, (there is|) no doubt, again, of them,
        logically, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, our,
        with (certainty|confidence), (hiding|hidden|) among (them|us|the villagers),
        in (both|either) (case|cases|solution|solutions), none other than, lol, haha, ok, okay, party,
        (from|with|given|based on) the (given|available|) (information|clues|statements)
        (given|provided|available|alone|),
        mr, mrs, ms, dr, (mr|mrs|ms|dr) ., real, actual, genuine, in (order|turn), in that order,
        (of|among|out of) (the|these|those) (two|three|four|five|six|seven|eight), as (expected|required),
        (lurking|left) over, of the (group|bunch|lot), honesty, truthfulness, at all, namely, by the way,
        either way, in both, in (every|any) (case|solution), from what (is|'s|was) (given|stated),
        (town|village|island|group) 's, working (backwards|backward|forwards),
        (whatever|despite what|contrary to what) (he|she|they) (says|say|said|claims|claim|claimed),
        (on|by|from) (his|her|their) (word|testimony|statement),
        for (his|her|that) (statement|claim) to be (false|true), in (the|this|) town, current,
        without further ado, about everything, based on (my|the|this) (analysis|reasoning|work|deductions),
        its, ones, lastly, firstly, (you|we) (meet|met), evidently, plainly, surely, undoubtedly, certain,
        unquestionably, naturally, ultimately, conversely, similarly, (by|in) contrast, in addition,
        additionally, moreover, furthermore, of (the|this) (town|village|island), step by step, one named,
        as for, whatever (his|her) (name|surname) (suggests|says|implies)
    """,
    # The parts of a claim.
    "=": """
        is, are, am, was, were, be, to be, being, has, have, remains, remain, (is|are) (one of|among),
        (is|are) (identified|revealed|confirmed|classified|exposed) (as|to be),
        is the (one|person) (who|that|to), (ends|end|ended) up (being|as), (counts|count) as,
        (comes|come|came|turns|turn|turned) out (as|), (is|are) left (as|to be), left to be,
        (proves|prove|proved) to be, (goes|belongs|falls) to, (stays|stay), should be,
        (belongs|belong) (among|with)
    """,
    "!": """
        not, never, non, (can|could) not, (can|could) not possibly, (can|could) never, rather than,
        instead of, without, anything but, avoids, avoiding, free (of|from), unlike
    """,
    ":": ":, -, –, —, →, ⇒, ⟹, ➜, ➡, - >, = >, - -",
    "&": "and, and for, &, +, plus, ∧, with, alongside",
    "|": "or, /, ∨, versus, vs, and / or, vs .",
    "E": """
        everyone, everybody, all, each, every, all of (them|the), they are all, each of them,
        all (three|four|five|six) of them
    """,
    "b": "both, they are both",
    "L": """
        (all|both|) (of|) (the|) (rest|others), (everyone|everybody) else,
        (all|) (the|) (remaining|other)
        (two|three|four|five|six|seven|people|inhabitants|islanders|players|suspects|ones),
        the remainder,
        (the|) (remaining|other) (two|three|four|five|six|seven)
        (people|inhabitants|islanders|players|suspects),
        remaining (one|person|inhabitant|islander|player|suspect|pair|trio), other pair, one left (over|),
        only one left
    """,
    "e": """
        except, except for, apart from, other than, save, aside from, with the exception of, excepting,
        barring, bar, save for
    """,
    "O": "only, sole, lone, single, unique, one and only",
    "Z": "none, nobody, no one, none of them, neither of them, nothing, ∅",
    "n": "neither",
    "r": "nor",
    "p": "he, she, him, her, his, they, their, them, himself, herself",
    "d": "this, that, it, these, those, which",
    "q": "who, whose, whom, what",
    "W": "whether",
    "U": f"""
        unknown, unknowable, undetermined, indeterminate, undeterminable, indeterminable, undecidable,
        undecided, underdetermined, ambiguous, unclear, uncertain, unresolved, open,
        not (determinable|fixed|forced), not (determine|settle|fix|pin down),
        (can|could|) not (be|) (uniquely|fully|) {_SETTLED},
        (i|we|you|one|) (can|could) not (uniquely|) {_SETTLE},
        (it is|it 's|) (impossible|not possible) to {_SETTLE}, (there is|there 's|) no way to {_SETTLE},
        (there is|there 's|) no (telling|knowing), (there is|there 's|) no way of (knowing|telling),
        (there is|) (not enough|insufficient|too little) (information|info),
        (there is|) (not enough|insufficient|too little) (information|info) to {_SETTLE},
        (can|could|may|might) (each|) be either, (can|could) go either way,
        either (one|of them|) (can|could|may|might) be, (we|you) (simply|just|) do not know,
        not (have|give|provide|contain) (enough|sufficient) (information|info),
        not (reveal|say|tell us) (which|who|what),
        (is|are) (insufficient|not enough|not sufficient) to {_SETTLE},
        nothing (can|could) be {_SETTLED} (about|of|for),
        (there is|) not enough (information|info) to classify,
        (there is|we have) no (means|way) of (knowing|telling|deciding),
        nothing (tells us|settles|distinguishes|determines)
    """,
    "k": f"(can|could) be (uniquely|fully|) {_SETTLED}",
    "I": """
        (there is|there are|) no (consistent|valid|possible|) (solution|solutions), unsolvable, unsatisfiable,
        (there is|) no (consistent|valid|possible|such) assignment,
        no assignment (works|fits|is consistent|satisfies),
        (puzzle|statements) (is|are) (impossible|contradictory|inconsistent|paradoxical|a paradox)
    """,
    # What joins clauses.
    ",": "then, meanwhile, next, case (closed|solved), (mystery|puzzle) solved",
    ";": ";, but, while, whereas, however, though, although, even though, yet, even so, that said",
    ">": """
        overall, as a result, in (other|) words, in (short|summary|conclusion),
        to (sum up|summarize|summarise|conclude|recap),
        and (leaves|makes),
        (which|this|that) (means|makes|leaves|implies|forces|gives), meaning, giving, making, leaving,
        it follows, ('s|his|her) (word|statement|claim|testimony|) (then|) makes,
        putting (it|this|everything) (all|) together, all in all, in the end,
        after (eliminating|ruling out|discarding) (the|all|) (contradictory|inconsistent|impossible|other)
    """,
    "<": "because, since, as, given, given that, due to, despite, based on, thanks to",
    "c": f"""
        {_ME} (can|) (now|) (safely|confidently|)
        (find|found|get|got|have|see|know|obtain|think|believe|say|deduce|infer|determine|learn),
        i would say, i am (100 %|) (sure|certain|confident),
        {_ME} (can|must|may|) (now|safely|therefore|) (conclude|concluded|deduced), to conclude,
        (can|may) be concluded, shows, gives, yields, reveals, proves, means, implies, tells us, leads to,
        (turns|turned) out, is (clear|evident), must be (the case|true), (i|we|you) (end up|are left) with,
        arrive at, get, confirms, (resolves|resolve|comes down|boils down) to,
        is the (one|case) (where|in which), (consistent|works|fits|holds) (only|) when,
        (works|fits|holds) is (if|when), is for, to conclude that, 's (clear|evident), (is|'s) obvious,
        (i|we) (have|) (now|) (determined|established|shown|proved|proven|worked out|figured out|learned),
        (i|we) (can|) (establish|observe|work out|figure out), (indicates|establishes|demonstrates) that,
        it can be (deduced|inferred|concluded|determined|established|seen|shown) that, (you|we) have met,
        (dictates|requires|guarantees|ensures) that, (statements|clues|rules) force, one (COMMA|) in which,
        (i|we|you) can be (sure|certain|confident), (i|we|you) have got, it works out that,
        (this|that|which) identifies, consists of, is made up of,
        only (consistent|valid|possible|) (assignment|arrangement) makes
    """,
    "M": "answer, answers, solution, conclusion, verdict, result, results, summary, tl ; dr, tldr",
    # What stands between a claim and its being the answer.
    "S": """
        says, said, saying, say, claims, claimed, claiming, states, stated, stating, declares, declared,
        asserts, asserted, remarks, remarked, insists, calls, called, calling, accuses, accused, tells you,
        told, according to, thinks, believes, notes, noted, commented, mentioned, expressed, put it, vouches,
        argues, conclude, concludes, concluded, suggests, wrote, reads,
        (says|said|claims|claimed|insists) otherwise, denies
    """,
    "s": """
        statement, statements, sentence, claim, words, testimony, assertion, accusation, remark, clue, part,
        parts, half, halves, clause, clauses, conjunct, conjuncts, conjunction, disjunct, disjuncts,
        disjunction, charge, story, endorsement, allegation, confession, boast
    """,
    "H": """
        suppose, supposing, assume, assuming, assumption, hypothesis, hypothetically, imagine, pretend, case,
        subcase, scenario, try, trying, (let 's|let us|let me) say, what if, for the sake of argument,
        (arrangement|assignment|combination|trial) (1|2|3|4|5|6|7|8), trial assignment,
        (suppose|assume) (COMMA|) for (a|) contradiction, (suppose|assume) instead
    """,
    "i": "if, unless, provided, as long as, when, iff, depending, depends",
    "u": "would, otherwise, had",
    "h": """
        maybe, perhaps, possibly, probably, likely, presumably, seems, seem, appears, apparently, allegedly,
        supposedly, tentatively, %, plausible, plausibly, chance, suspect that, i suspect, leaning, lean,
        (looks|look|looked) (as though|as if), at first, initially, for now, so far,
        (first|initial|gut) (instinct|feeling|hunch), for all i know, give or take, more or less,
        or thereabouts
    """,
    "G": """
        example, examples, e . g ., format, template, sample, placeholder, placeholders, this pattern,
        proposed, candidate, candidates, option, options, possibility, possibilities, possible, attempt,
        draft, tentative, provisional, preliminary, naive, tempting, to (test|check|verify|try|rule out),
        to be (tested|checked|verified), hypothetical, trap, decoy, careless, friend, someone, somebody,
        (some|many|most) people, misconception, lazy, theory, fake, bogus, first (thought|impression),
        (common|classic|easy|typical) (mistake|error|slip|pitfall), myth, distractor, dummy, specimen,
        fictitious, like so, rumour, rumor, enum, illustration, (allowed|permitted) (values|words|answers),
        should look like, arbitrary, prove or disprove
    """,
    "a": """
        alternatively, alternative, alternate, equally, (just|) as (easily|likely), just as well, then again,
        on the other hand,
        (another|second) (valid|consistent|possible|correct|)
        (answer|solution|possibility|assignment|option|reading),
        (is|be) also a solution, backup, fallback, failing that, if not, (just|) in case :, just in case,
        if (that|this|it) (is|'s) (wrong|incorrect|not right), plan b, runner up, should (that|this|it) fail,
        (i|we|you|one) (can|could|may|might) also (say|answer|argue), (just as|no less) (correct|right|valid)
    """,
    "o": """
        other, another, else, any other, no other, every other, all other,
        (any|no|every|all|the only) (other|) (alternative|alternatives)
    """,
    "B": """
        guess, guessing, guessed, hunch, random, randomly, coin, toss up, unsure,
        not (entirely|completely|totally|fully|quite|really|at all|so|too|very|100 %|)
        (sure|certain|confident), i (really|honestly|) do not (really|actually|) know, no (idea|clue),
        who knows, dunno, (i|we|) (can|could) not (choose|decide|commit|pick|solve), give up, doubt, doubts,
        doubtful, take your pick, (submit|submitting|offer|offering) both, whichever,
        you (decide|choose|pick|tell me), (could|may|might) be (wrong|mistaken|off), or not, (one|any) of :,
        hard to (say|tell), torn, one of (several|many|multiple), (can|could) not be (ruled out|excluded),
        on balance, forced to (pick|choose), for concreteness, low confidence, confidence (:|is|) (very|) low,
        (make|made) a case for
    """,
    "~": """
        reverse, reversed, swap, swapped, exchange, exchanged, interchanged, transposed, negate, negated,
        switch, switched, flip, flipped, invert, inverted, backwards, inverse, mirror
    """,
    "D": """
        wait, hold on, hang on, hmm, hm, actually, oops, sorry, on (second|further) (thought|thoughts),
        on reflection, on (rereading|re reading|rechecking), instead, rather
    """,
    "C": """
        (take|taking) (that|it|this|all that|it all) back,
        (scratch|strike|forget|cancel|scrap) (that|this|it|all|everything|what|the above), ignore, disregard,
        never mind, (i|we) (disagree|deny|reject|dispute|recant),
        (do not|never) (trust|believe|use|count|grade) (that|this|it|me), nevermind, nvm, amendment,
        take back, retract, retracted, withdraw, withdrawn, correction, corrected, revised, revise, kidding,
        joking, joke, jk, psych, i lied, my (mistake|bad|error),
        (i|we) (have|) made (a|an) (mistake|error|slip), i (was|am) (wrong|mistaken), mixed up,
        mixed (them|that|it) up, misinterpreted, misunderstood, re examine, misread, miscounted, typo,
        (changed|changing) (my|it to), no longer (believe|think|stand), back to (square|the drawing),
        overlooked, except (COMMA|) no, change my answer, (start|starting) (over|again),
        (wait|oh|actually) (COMMA|.|-|—|) no, no (COMMA|) wait, reconsider, rethink, redo,
        made (that|it|this) up, please (replace|substitute), not be (used|relied on),
        (please|) (change|amend|fix) (that|this|it), not (my|the) (real|final|actual|) answer,
        (let me|let 's|let us|i will) try (that|this|) again, mistyped, misspoke, overclaimed, edit :,
        should read, (was|is) a slip, (i|) (got|had|have) (it|that|them|this) (backwards|reversed),
        overturned, overruled
    """,
    "v": f"""
        (let me|let 's|let us|need to|have to|should|yet to|i will|going to) (first|just|quickly|) {_CHECK},
        untested, unverified, unchecked, before (i|we) can (say|tell|commit|decide|answer|be sure)
    """,
    "X": """
        contradiction, contradictions, contradicts, contradict, contradicting, contradictory, inconsistent,
        inconsistency, inconsistencies, impossible, absurd, paradox, conflict, conflicts, clashes, violates,
        fails, fail, failed, invalid, (ruled|rules|rule) out, reject, rejected, discard, discarded,
        eliminated, breaks, falls apart, dead end, no good, not possible, can not happen,
        (can|could|) not (stand|survive|hold up), disproved, refuted
    """,
    "f": """
        wrong, incorrect, untrue, mistaken, mistake, error, errors, flawed, nonsense, rubbish, garbage,
        foolish, faulty, erroneous, unsound, unreliable, (been|was|were) (fooled|misled|deceived|tricked)
    """,
    "K": """
        consistent, consistently, consistency, works, work, fits, fit, holds, hold, (checks|check) out,
        (adds|add) up, i (have|) (double|) (checked|verified|tested), valid, correct, right, satisfies,
        satisfied, satisfy, confirmed, verified, matches, (makes|make) sense, all good, stands, ✓, ✔, ✅, ☑
    """,
    "x": "following, follows, below, here",
    "^": "above, previous, earlier, my",
    "y": "why, how, explanation, reasoning, reason, verification, proof, justification, (long|longer) answer",
    "@": """
        let me know, feel free, would you like, do you (want|have), want me to, shall i, hope, happy to,
        glad to, if you (want|like|would like|have|need|wish), do not hesitate, thanks, thank you,
        want (to try|to see|to hear|a|another), need (me|any|a hint), (ready|care) for, care to,
        should i (explain|show|walk), how about another, sorry for the (long|lengthy), (sorry|apologies) if,
        please let me know, any (other|more|further|) questions, i (trust|read|fixed|am happy|am not aware),
        as far as i can tell, anything else (i|you), if i (have|) (misread|misunderstood),
        i (enjoyed|liked|love|loved) (this|that|these|it), i had fun, i (can|could) (also|) (explain|walk),
        i (can|could) (also|) (make|give|write|create) (you|) (a|) (similar|harder|new|another),
        sorry for the (delay|wait), anything else ?, confidence (:|is|) 100 %,
        does (that|this) (match|help|make sense)
    """,
    "t": "(may|can|could|might) (lie|say anything|say either|tell either), (is|are) (free|allowed) to,"
    " but (do|does) not have to",
    "w": """
        (one|two|three|some|any|either|most) of, at (least|most), exactly, work (out|through),
        not (to|only|hard|difficult|easy|obvious|too), no (problem|worries|trouble|ambiguity),
        (each|every|all|all the|both|the) (possible|)
        (case|cases|possibility|possibilities|option|options|scenario|scenarios), case (analysis|by case),
        by cases, all possible, each other, each person, each statement, all statements, all the statements,
        every statement, truth table, open up, only open to, hold on to,
        (result|results) in, (try|trying) to, (lie|true|false) or not,
        do not let, not be (fooled|misled|deceived|confused|tricked), case (report|file|summary|notes),
        (often|commonly|easy to) (get|go) (this|it|) wrong, one is, (after|having) (trying|tried),
        (requested|required) format, format you,
        (as long as|so long as|provided) they (differ|are different|are opposite|are opposites)
    """,
}


class Sense(Enum):
    OPEN = auto()  # it says that there is more than one world, which is no hedge if there is
    LIKEWISE = auto()
    FIRM = auto()  # it draws a conclusion, where "making" only carries a thought on
    ALIKE = auto()
    UNLIKE = auto()
    CROSS = auto()
    EQUALS = auto()


# Phrases that say more than their symbol does.
SENSES = {
    ("h", Sense.OPEN): "might, may, could, can be",
    ("~", Sense.OPEN): "opposite",
    ("a", Sense.OPEN): "also (possible|works|fits|valid|consistent), just as consistent",
    ("B", Sense.OPEN): """
        (there are|that gives|this gives|that makes|this makes|)
        (two|three|four|both|several|multiple) (possible|valid|consistent|different|)
        (answers|solutions|assignments|worlds|models),
        (no|not a|not have a) (unique|single) (solution|answer), or the reverse,
        more than one (valid|consistent|) solution, (solution|answer) is not unique, other way (round|around),
        in (some|either|any|no particular) order, (in|) one (way|order) or (the other|another), vice versa,
        either way round, interchangeable
    """,
    ("&", Sense.LIKEWISE): """
        (along|together) with, as well as, (just|) like, ditto (for|), as (must|does),
        (and|) (the|) same (goes|is true|holds|) for, (and|) the same (is true of|applies to)
    """,
    ("=", Sense.LIKEWISE): "is (one|) (too|as well)",
    (">", Sense.FIRM): "so, therefore, thus, hence, ∴, consequently, accordingly",
    ("w", Sense.ALIKE): "(of|) (the|) same (type|kind|role)",
    ("w", Sense.UNLIKE): "(of|) (opposite|different) (types|kinds|roles|identities), opposites",
    (":", Sense.EQUALS): "=",
    ("f", Sense.CROSS): "✗, ✘, ❌",
}

# What leads into a head count, with the number and with the size of the cast.
TALLY = (
    "there (is|are|'s) (exactly|just|only|) {0}, (that|this) (makes|gives|leaves us with) {0}, total : {0}"
)
SHARE = "(exactly|only|just|) {0} of (the|these) {1} (is|are)"

YES = "yes, true, yep"
NO = "no, false, nope"

# Roles by other words, where the puzzle has such roles. Elsewhere the first two are `t`.
HONEST = """
    (tell|tells|telling|told|speak|speaks|speaking|spoke) (the|) truth, honest, truthful, truth,
    (truth teller|truthteller), truth telling
"""
LYING = "lie, lies, lied, lying, liar, dishonest, untruthful"
GUILTY = """
    culprit, thief, perpetrator, criminal, murderer, killer, offender, did it, guilty (one|party|person),
    committed the (theft|crime|murder)
"""
INNOCENT = "innocent"
