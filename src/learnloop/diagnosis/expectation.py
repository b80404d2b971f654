"""Looking ahead: the wrong answers to expect, and how much a problem would tell us."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import log2

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.causes import UNKNOWN_RATE, Usage
from learnloop.diagnosis.evidence import MEAN_USE
from learnloop.diagnosis.norms import Norms
from learnloop.errors import UnreadableAnswer

MOST_WRONG_ANSWERS = 8


def wrong_answers(
    curriculum: Curriculum,
    norms: Norms,
    problem: Problem,
    usage: Usage,
    slip_rate: float,
    p_wrong: float,
    habitual: Mapping[str, float],
) -> dict[str, float]:
    """The likeliest wrong answers with their chances, best first.

    The `habitual` answers have chances already. The rest of `p_wrong` goes to other rules, to slips, and to
    whatever others wrote here, which a child may write without following any habit.
    """
    subject = curriculum.subject
    own = by_rules(subject, problem, usage, habitual)
    weights = {answer: weight for answer, weight in own.items() if answer not in habitual}
    if seen := norms.wrong_answers.get(problem.name):
        usual = by_rules(subject, problem, norms.usage(curriculum), habitual)
        shares = {answer: min(share, *seen.values()) for answer, share in usual.items()}
        for answer, share in seen.items():
            if _still_wrong(curriculum, problem, answer):
                shares[answer if answer in usual else typed_as(subject, problem, answer, usual)] = share
        # Each is moved by how much likelier this child is than the others to follow its rules.
        weights = shares | {answer: shares[answer] * own[answer] / usual[answer] for answer in weights}
    scale = (p_wrong - sum(habitual.values())) / (sum(weights.values()) + slip_rate + UNKNOWN_RATE)
    chances = {
        answer: weights.get(answer, 0.0) * scale + habitual.get(answer, 0.0)
        for answer in (*weights, *habitual)
    }
    return dict(sorted(chances.items(), key=lambda entry: -entry[1])[:MOST_WRONG_ANSWERS])


def by_rules(subject: Subject, problem: Problem, usage: Usage, known: Iterable[str] = ()) -> dict[str, float]:
    """Each answer that a rule gives, with how often. The `known` answers keep their way of writing."""
    weights = dict.fromkeys(known, 0.0)
    for rule in subject.rules_for(problem):
        answers = subject.follow(problem, (rule,))
        for answer in answers:
            same = named_as(subject, problem, answer, weights)
            weights[same] = weights.get(same, 0.0) + usage(rule) / len(answers)
    return weights


def _still_wrong(curriculum: Curriculum, problem: Problem, answer: str) -> bool:
    """A bad key may have been fixed since the fit."""
    try:
        return curriculum.mark(problem, answer) is not Mark.RIGHT
    except UnreadableAnswer:
        return False


def typed_as(subject: Subject, problem: Problem, typed: str, known: Iterable[str]) -> str:
    """The one of the `known` answers that a child meant by this, if any."""
    return next((each for each in known if subject.match(problem, typed, each) == 1), typed)


def named_as(subject: Subject, problem: Problem, answer: str, known: Iterable[str]) -> str:
    """The answer as one of the `known` answers writes it, if it is the same."""
    return next((each for each in known if subject.match(problem, each, answer) == 1), answer)


def blind_guess(subject: Subject, problem: Problem) -> float:
    """The chance that a guess is right. Among n choices, a wrong answer is any one of n - 1."""
    each_wrong = subject.guess_chance(problem, problem.answer)
    return each_wrong / (1 + each_wrong)


def has_authored_choices(subject: Subject, problem: Problem) -> bool:
    """Nearly every wrong choice that an author sets is a mistake's answer, so a guess seems to follow one."""
    return bool((problem.template or problem.item) and subject.answer_input(problem).choices)


def information(subject: Subject, problem: Problem, suspects: Mapping[str, float]) -> float:
    """The bits that an answer is expected to give about which suspect, if any, the child follows."""
    nobody = max(0.05, 1 - sum(suspects.values()))
    total = nobody + sum(suspects.values())
    # None stands for every answer that no suspect predicts, the right one among them.
    overall: dict[str | None, float] = defaultdict(float, {None: nobody / total})
    noise = 0.0
    for rule, probability in suspects.items():
        answers = subject.follow(problem, (rule,))
        outcomes: dict[str | None, float] = {answer: MEAN_USE / len(answers) for answer in answers}
        outcomes[None] = 1 - sum(outcomes.values())
        noise += probability / total * _entropy(outcomes.values())
        for answer, chance in outcomes.items():
            overall[answer] += probability / total * chance
    return _entropy(overall.values()) - noise


def _entropy(chances: Iterable[float]) -> float:
    return -sum(chance * log2(chance) for chance in chances if chance > 0)
