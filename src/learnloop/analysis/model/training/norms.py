"""Fitting what children do in a curriculum: how common each rule is, which go together, and wrong answers.

`norms` says how common each misconception is, which go together, and each problem's commonest wrong answers.
Each wrong answer is shared among the rules, slips and unknown causes that could give it, five times over. A
child counts for at most four answers on a rule, and for little outside its grades. Two rules go together only
if three or more learners show both. A wrong answer is kept only if it was the first try of two or more
learners.
"""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import permutations
from math import isnan
from typing import NamedTuple

from learnloop.analysis.model.training.shards import Shard, Shards, Sums
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.causes import SLIP_RATE, UNKNOWN_RATE, Findings, Usage, chance_of, examine
from learnloop.diagnosis.expectation import MOST_WRONG_ANSWERS, by_rules, typed_as
from learnloop.diagnosis.norms import Norms, share_in

# How many answers the earlier figure counts for: of a rule or a rate of slips, and of one problem.
PRIOR_ANSWERS, PRIOR_ANSWERS_HERE = 30.0, 15.0
# A child counts for at most this many answers on a rule. A tutor asks most where it suspects a mistake.
MOST_OF_A_LEARNER = 4.0
# Rules that give the same answers share them out, which settles in about this many rounds.
ROUNDS = 5
# A rule that nobody here followed keeps this share of its author's figure: another class may follow it.
LEAST_SHARE = 0.25
MOST_PREVALENT = 0.6
# The earlier lift of a pair counts for as much as this many uses.
PRIOR_USES = 2.0
# A lift is kept if it is this many times the earlier one, or as much smaller, and is at most the next.
TELLING_LIFT, MOST_LIFT = 1.5, 30.0
# Fewer would be one child's own words or ways, which have no place in a model.
LEAST_LEARNERS_AN_ANSWER, LEAST_LEARNERS_A_PAIR = 2, 3

ByRule = dict[str, float]


Pair = tuple[str, str]
Errors = Counter[tuple[str, str, str]]
"""By the name of a problem, its text and a wrong answer: the learners whose first try it was."""
Slips = dict[str, tuple[float, float]]
"""By skill, the rates of slips and of unknown causes."""


class Examined(NamedTuple):
    """A shard's unhelped answers to the curriculum's problems."""

    wrong: list[tuple[int, str, Findings]]
    """The learner, the skill and the findings of each answer whose value is wrong."""
    chances: dict[int, Counter[str]]
    """By learner and rule, the answers on which it would have shown."""
    grades: dict[int, int]


def fit_norms(shards: Shards, curriculum: Curriculum, start: Norms) -> Norms:
    """Whatever the rows do not tell stays as it is in `start`."""
    asked, first_tries, first_errors = shards.total(_examine, curriculum)
    norms, slips = Norms(start.prevalence), dict.fromkeys(asked, (SLIP_RATE, UNKNOWN_RATE))
    for _ in range(ROUNDS):
        used, met, slipped, unknown = shards.total(_share_out, curriculum, norms, slips)
        norms = Norms({**start.prevalence, **_prevalence(curriculum, start, used, met)})
        # A skill has its own rates, or a careless class would seem to follow rules.
        slips = {
            skill: (
                (slipped[skill] + PRIOR_ANSWERS * SLIP_RATE) / (count + PRIOR_ANSWERS),
                (unknown[skill] + PRIOR_ANSWERS * UNKNOWN_RATE) / (count + PRIOR_ANSWERS),
            )
            for skill, count in asked.items()
        }
    common = norms.usage(curriculum)
    return Norms(
        norms.prevalence,
        _together(curriculum, start, common, *shards.total(_pairs)),
        {**start.wrong_answers, **_wrong_answers(curriculum, common, first_tries, first_errors)},
    )


def _examine(shard: Shard, curriculum: Curriculum) -> tuple[Counter[str], Counter[str], Errors]:
    """Gives the answers by skill, the first tries by problem, and those that were wrong."""
    subject, rows = curriculum.subject, shard["course"]
    rows = rows.only((rows.problem != "") & ~rows.assisted)

    @cache
    def read(text: str) -> tuple[Problem, frozenset[str]]:
        problem = curriculum.parse(text)
        return problem, frozenset(id for id in subject.rules_for(problem) if subject.follow(problem, (id,)))

    grades = zip(rows.learner.tolist(), rows.grade.tolist(), strict=True)
    found = Examined([], defaultdict(Counter), {who: int(grade) for who, grade in grades if not isnan(grade)})
    firsts: dict[tuple[int, str], Pair | None] = {}
    for learner, text, answer, correct in zip(
        rows.learner.tolist(), rows.problem, rows.answer, rows.correct, strict=True
    ):
        problem, showing = read(text)
        if not correct and curriculum.mark(problem, answer) is Mark.WRONG:
            findings = examine(subject, problem, answer)
            showing |= {rule for fit in findings.fits for rule in fit.ids}
            found.wrong.append((learner, problem.skill, findings))
        # In order, since a set's differs between processes, and sums must not.
        found.chances[learner].update(sorted(showing))
        typed = None if correct else (text, " ".join(answer.lower().split()))
        firsts.setdefault((learner, problem.name), typed)
    shard["examined"] = found
    return (
        Counter(read(text)[0].skill for text in rows.problem),
        Counter(name for _, name in firsts),
        Counter((name, *typed) for (_, name), typed in firsts.items() if typed),
    )


def _share_out(
    shard: Shard, curriculum: Curriculum, norms: Norms, slips: Slips
) -> tuple[Sums[str], Sums[str], Sums[str], Sums[str]]:
    """Shares each wrong answer among its causes, and keeps each learner's uses of rules.

    Gives each rule's uses and chances, and each skill's slips and unknown causes.
    """
    wrong, chances, grades = shard["examined"]
    common = norms.usage(curriculum)
    uses: dict[int, Sums[str]] = defaultdict(Sums)
    used, met, slipped, unknown = (Sums[str]() for _ in range(4))
    for learner, skill, found in wrong:
        slip_rate, unknown_rate = slips[skill]
        by_fit = [chance_of(fit, common, slip_rate) for fit in found.fits]
        by_slip, by_unknown = slip_rate * found.slip_chance, unknown_rate * found.guess_chance
        total = sum(by_fit) + by_slip + by_unknown
        slipped[skill] += by_slip / total
        unknown[skill] += by_unknown / total
        for fit, chance in zip(found.fits, by_fit, strict=True):
            for rule in fit.ids:
                uses[learner][rule] += chance / total
    for learner, own in chances.items():
        for rule, count in own.items():
            weight = min(1.0, MOST_OF_A_LEARNER / count)
            # Among children of a rule's own grades, so that others count for little.
            weight *= share_in(grades.get(learner), curriculum.misconceptions[rule])
            used[rule] += weight * uses[learner][rule]
            met[rule] += weight * count
    shard["uses"] = uses
    return used, met, slipped, unknown


def _prevalence(curriculum: Curriculum, start: Norms, used: Sums[str], met: Sums[str]) -> ByRule:
    earlier, found = start.usage(curriculum), {}
    for rule in sorted(met):
        share = (used[rule] + PRIOR_ANSWERS * earlier(rule)) / (met[rule] + PRIOR_ANSWERS)
        least = LEAST_SHARE * curriculum.misconceptions[rule].prevalence
        found[rule] = _rounded(min(max(share, least), MOST_PREVALENT))
    return found


def _pairs(shard: Shard) -> tuple[Sums[Pair], Sums[Pair], Sums[Pair]]:
    """Among the users of one rule: their uses of another, their chances to, and how many use both."""
    chances = shard["examined"].chances
    used, met, both = (Sums[Pair]() for _ in range(3))
    for learner, own in shard["uses"].items():
        # Half a use is an answer that the rule explains better than all else together.
        users = [rule for rule, times in own.items() if times > 0.5]
        both.add(Counter(permutations(users, 2)))
        for held in users:
            for other, count in chances[learner].items():
                weight = min(1.0, MOST_OF_A_LEARNER / count)
                used[held, other] += weight * own[other]
                met[held, other] += weight * count
    return used, met, both


def _together(
    curriculum: Curriculum, start: Norms, common: Usage, used: Sums[Pair], met: Sums[Pair], both: Sums[Pair]
) -> dict[str, ByRule]:
    """How often the users of one rule follow another, against how often children in general do."""
    found = {held: dict(lifts) for held, lifts in start.together.items()}
    for (held, other), answers in sorted(met.items()):
        earlier, odds = start.lift(curriculum, held, other), common(other) / (1 - common(other))
        prior_answers = PRIOR_USES * (1 + 1 / (odds * earlier))
        share = (used[held, other] + PRIOR_USES) / (answers + prior_answers)
        lift = min(max(share / (1 - share) / odds, 1.0), MOST_LIFT)
        raised = lift >= earlier * TELLING_LIFT and both[held, other] >= LEAST_LEARNERS_A_PAIR
        if held != other and (raised or lift <= earlier / TELLING_LIFT):
            found.setdefault(held, {})[other] = _rounded(lift)
    return found


def _wrong_answers(
    curriculum: Curriculum, common: Usage, tries: Counter[str], errors: Errors
) -> dict[str, ByRule]:
    """From each learner's first answer to a problem, pulled toward what the rules lead one to expect."""
    subject, parse = curriculum.subject, lru_cache(maxsize=64)(curriculum.parse)
    by_name: dict[str, list[tuple[str, str, int]]] = defaultdict(list)
    for (name, text, answer), learners in errors.items():
        by_name[name].append((text, answer, learners))
    found = {}
    for name, wrong in by_name.items():
        if sum(learners for *_, learners in wrong) < LEAST_LEARNERS_AN_ANSWER:
            continue
        problem = parse(wrong[0][0])
        expected = by_rules(subject, problem, common)
        # A choice is known by its text, since its letter changes with the order.
        known = [*expected, *(text for _, text in problem.choices)]
        counts = Sums[str]()
        for text, answer, learners in wrong:
            counts[typed_as(subject, parse(text), answer, known)] += learners
        if shared := [answer for answer, count in counts.items() if count >= LEAST_LEARNERS_AN_ANSWER]:
            weights = {
                each: counts[each] + PRIOR_ANSWERS_HERE * expected.get(each, 0.0)
                for each in (*shared, *expected)
            }
            likeliest = sorted(weights, key=lambda each: -weights[each])[:MOST_WRONG_ANSWERS]
            found[name] = {
                each: _rounded(weights[each] / (tries[name] + PRIOR_ANSWERS_HERE)) for each in likeliest
            }
    return found


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")
