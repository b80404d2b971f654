"""Simulated children who write their working, against the same children judged by final answers alone.

    python benchmarks/child_working.py [--answers 2000] [--children 1] [--careless 60]

The children write with the same methods and rules that the diagnoser runs. So this measures what working
can tell apart, and says nothing of how real children set their work out.
"""

import argparse
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from itertools import count
from math import lcm
from random import Random
from statistics import mean

import learnloop
from learnloop.content import Division, Equation
from learnloop.content.working import working_on
from learnloop.subjects.maths.terms import EQUALS, line_text

START = datetime(2026, 3, 2, 16, tzinfo=UTC)
POOL_SEEDS = 25
SLIP_SHARE = 0.3
"""Of the single wrong answers."""
RULE_USE, SLIP_RATE, MOST_PROBLEMS = 0.6, 0.1, 12
CARELESS_RATE, CARELESS_PROBLEMS = 0.2, 30
SLIP_SIZES = (1, 1, 1, 1, 1, 1, 2, 2, 3, 4)


def written(subject, problem, rules=(), answer=None):
    """The answer and the working of a child who makes no slip."""
    work = subject.work(problem, rules, answer)
    if isinstance(work.figure, Equation):
        return work.answer, {
            "lines": [line_text(t for t in line if t != EQUALS) for line in work.figure.lines[1:]]
        }
    return work.answer, working_on(work.figure).to_dict() if work.figure else None


class Facts:
    """Gives every number fact rightly but one."""

    def __init__(self, rng, wrong=None):
        self.rng, self.wrong, self.asked = rng, wrong, 0

    def __call__(self, value):
        self.asked += 1
        if self.asked != self.wrong:
            return value
        return abs(value + self.rng.choice((-1, 1)) * self.rng.choice(SLIP_SIZES))


def digits_of(number):
    return [int(digit) for digit in number.replace(".", "")[::-1]]


def carry_along(totals, fact):
    carries, result = [0], []
    for total in totals:
        carry, digit = divmod(fact(total + carries[-1]), 10)
        carries.append(carry)
        result.append(digit)
    value = int("".join(map(str, [carries.pop(), *result[::-1]])))
    return value, [str(carry or "") for carry in carries]


def in_columns(paper, fact):
    top, *others = rows = [digits_of(number) for number in paper.numbers]
    if paper.sign == "+":
        totals = [sum(sum(row[at : at + 1]) for row in rows) for at in range(max(map(len, rows)))]
        value, carries = carry_along(totals, fact)
        return value, {"carries": carries}
    if paper.sign == "-":
        tops = [int(new or old) for new, old in zip(paper.borrows, top, strict=True)]
        result = [fact(each - sum(others[0][at : at + 1])) % 10 for at, each in enumerate(tops)]
        return int("".join(map(str, result[::-1]))), {"borrows": list(paper.borrows)}
    rows = [(*carry_along([by * d for d in top], fact), at) for at, by in enumerate(others[0]) if by]
    partials = [value * 10**at for value, _, at in rows]
    if len(rows) == 1:
        return partials[0], {"carries": rows[0][1]}
    return fact(sum(partials)), {"partials": partials}


def divided(paper, fact):
    divisor, left, quotient, steps = int(paper.divisor), 0, 0, []
    for digit in paper.dividend:
        part = left * 10 + int(digit)
        times, left = divmod(part, divisor)
        if times:
            taken = min(part, fact(times * divisor))
            left = fact(part - taken)
            steps.append({"part": part, "digit": times, "taken": taken, "left": left})
        quotient = quotient * 10 + times
    return f"{quotient} R {left}" if left else str(quotient), {"steps": steps}


def in_lines(text, fact):
    a, b, sign, c, d = re.fullmatch(r"(\d+)/(\d+) ([-+*]) (\d+)/(\d+)", text).groups()
    a, b, c, d = map(int, (a, b, c, d))
    if sign == "*":
        answer = f"{fact(a * c)}/{fact(b * d) or 1}"
        return answer, {"lines": [answer]}
    bottom = lcm(b, d)
    a, c = (top if own == bottom else fact(top * bottom // own) for top, own in ((a, b), (c, d)))
    answer = f"{fact(a + c if sign == '+' else abs(a - c))}/{bottom}"
    return answer, {"lines": [f"{a}/{bottom} {sign} {c}/{bottom}", answer][b == d :]}


def slipped(curriculum, problem, rng):
    """The right method, written out here afresh, with one fact wrong and carried on. None if it cannot be."""
    paper = curriculum.subject.work(problem).figure

    def attempt(fact):
        if isinstance(paper, Equation):
            return in_lines(problem.text, fact)
        if isinstance(paper, Division):
            return divided(paper, fact)
        value, working = in_columns(paper, fact)
        places = len("".join(re.findall(r"\.(\d+)", problem.text))) if paper.sign == "*" else paper.places
        return f"{value / 10**places:.{places}f}", working

    if isinstance(paper, Equation) and not re.fullmatch(r"\d+/\d+ [-+*] \d+/\d+", problem.text):
        return None
    if not re.fullmatch(r"[-+*/ .\d]+", problem.text) or (
        isinstance(paper, Division) and "." in problem.text
    ):
        return None
    attempt(counting := Facts(rng))
    answer, working = attempt(Facts(rng, rng.randint(1, counting.asked or 1)))
    return (answer, working) if curriculum.mark(problem, answer) == "wrong" else None


def untidy(working, rng):
    """A quarter of papers have no carries or borrows. The rest lack 1 in 10, and 1 other mark in 5."""
    in_head = rng.random() < 0.25
    kept = {}
    for row, cells in (working or {}).items():
        if row in ("carries", "borrows"):
            kept[row] = ["" if in_head or rng.random() < 0.1 else cell for cell in cells]
        elif row == "steps":
            kept[row] = [{k: v for k, v in step.items() if rng.random() >= 0.2} for step in cells]
        else:
            kept[row] = [cell for cell in cells if row == "result" or rng.random() >= 0.2]
    return kept


def pools_of(curriculum):
    """The problems that have a written method, by skill, and by each rule that shows on paper in them."""
    subject, skills, rules = curriculum.subject, defaultdict(list), defaultdict(list)
    for skill in curriculum.skills:
        for problem in dict.fromkeys(
            curriculum.problem(skill, seed=seed, own=True) for seed in range(POOL_SEEDS)
        ):
            if re.fullmatch(r"[-+*/() .\d]+", problem.text) and subject.work(problem).figure:
                skills[skill].append(problem)
                for rule in subject.rules_for(problem):
                    if subject.follow(problem, (rule,)):
                        rules[rule].append(problem)
    return skills, rules


def following(subject, problem, rule, rng):
    return written(subject, problem, (rule,), rng.choice(subject.follow(problem, (rule,))))


def leaves_the_same(subject, problem, rule, answer, working):
    def marks(working):
        rows = ((row, cells) for row, cells in (working or {}).items() if row != "result")
        return {(row, at, str(cell)) for row, cells in rows for at, cell in enumerate(cells) if cell}

    if rule not in subject.misconceptions or answer not in subject.follow(problem, (rule,)):
        return False
    return marks(written(subject, problem, (rule,), answer)[1]) == marks(working)


def one_answer(curriculum, skills, rules, total, rng):
    problems = [problem for pool in skills.values() for problem in pool]
    names = sorted(rules)
    weights = [curriculum.misconceptions[rule].prevalence for rule in names]
    right, seen, confused, twins = Counter(), Counter(), Counter(), 0
    while seen["all"] < total:
        if seen["slips"] < SLIP_SHARE * seen["all"]:
            cause, group, problem = "slip", "slips", rng.choice(problems)
            paper = slipped(curriculum, problem, rng)
        else:
            cause, group = rng.choices(names, weights)[0], "rules"
            problem = rng.choice(rules[cause])
            paper = following(curriculum.subject, problem, cause, rng)
        if paper is None:
            continue
        answer, working = paper
        seen.update(("all", group))
        for way, shown in (
            ("answer alone", None),
            ("full working", working),
            ("untidy", untidy(working, rng)),
        ):
            found = learnloop.diagnose(problem, answer, working=shown, curriculum=curriculum).candidates
            first = "+".join(found[0].ids) if found else "nothing"
            right.update((way, each) for each in ("all", group) if first == cause)
            if first != cause and way == "full working":
                confused[cause, first] += 1
                twins += leaves_the_same(curriculum.subject, problem, first, answer, working)
    print(f"The right cause first, after one wrong answer ({dict(seen)}, {len(names)} rules):")
    for way in ("answer alone", "full working", "untidy"):
        print(f"  {way:13}", *(f"{group} {right[way, group] / seen[group]:.1%}" for group in sorted(seen)))
    print(f"  In {twins} of {confused.total()} misses, the rule that came first leaves the very same paper.")
    for (cause, first), times in confused.most_common(12):
        print(f"    {times} x {cause} taken for {first}")


def confirmations(learner, papers, with_working):
    """For each misconception that is confirmed, how many problems that took."""
    for minute, (problem, answer, working) in enumerate(papers):
        extra = {"working": working} if with_working and working else {}
        learner.record(problem, answer, at=START + timedelta(minutes=minute), seconds=30, **extra)
    memory = learner.state(at=START + timedelta(hours=1)).misconceptions
    return {
        rule: round((when - START) / timedelta(minutes=1)) + 1
        for rule, state in memory.items()
        for when in [change.at for change in state.changes if change.status == "confirmed"][:1]
    }


def practice(curriculum, pool, rule, slip_rate, length, rng):
    for problem in (rng.sample(pool, len(pool)) * length)[:length]:
        if rule and rng.random() < RULE_USE:
            answer, working = following(curriculum.subject, problem, rule, rng)
        else:
            slip = slipped(curriculum, problem, rng) if rng.random() < slip_rate else None
            answer, working = slip or (problem.answer, None)
        yield problem, answer, working


def habits(engine, skills, rules, options, rng):
    curriculum, names = engine.curriculum, (f"child {number}" for number in count())
    held = [rule for rule in sorted(rules) if len(rules[rule]) >= MOST_PROBLEMS // 2] * options.children
    children = [list(practice(curriculum, rules[rule], rule, SLIP_RATE, MOST_PROBLEMS, rng)) for rule in held]
    pools = rng.choices(list(skills.values()), k=options.careless)
    careless = [
        list(practice(curriculum, pool, None, CARELESS_RATE, CARELESS_PROBLEMS, rng)) for pool in pools
    ]
    print(f"{len(held)} children with one of {len(set(held))} rules, and {len(careless)} careless ones:")
    for way, shown in (("answer alone", False), ("full working", True)):
        found = [confirmations(engine.add_learner(next(names)), papers, shown) for papers in children]
        took = [each.get(rule, MOST_PROBLEMS + 1) for rule, each in zip(held, found, strict=True)]
        other = mean(bool(each.keys() - {rule}) for rule, each in zip(held, found, strict=True))
        accused = sum(bool(confirmations(engine.add_learner(next(names)), each, shown)) for each in careless)
        within = ", ".join(
            f"{mean(n <= limit for n in took):.1%} within {limit}" for limit in (4, 8, MOST_PROBLEMS)
        )
        print(f"  {way:13} mean {mean(took):.2f} problems; {within}; another {other:.1%}; careless {accused}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--answers", type=int, default=2000, help="single wrong answers")
    parser.add_argument("--children", type=int, default=1, help="for each misconception")
    parser.add_argument("--careless", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with learnloop.Engine(":memory:") as engine:
        skills, rules = pools_of(engine.curriculum)
        if options.answers:
            one_answer(engine.curriculum, skills, rules, options.answers, Random(options.seed))
        if options.children:
            habits(engine, skills, rules, options, Random(options.seed))


if __name__ == "__main__":
    main()
