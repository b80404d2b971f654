"""What a fit learned, and what to beware of, in sentences."""

from collections.abc import Iterator

from learnloop.analysis.model.training.sharding import Census
from learnloop.curriculum.course import Curriculum
from learnloop.diagnosis.norms import Norms
from learnloop.state.proficiency.model import Model, parameters_of
from learnloop.state.settings import USUAL_RATES
from learnloop.text import count_of, listed, mid_sentence, printable

# A rule is mentioned if it is this many times commoner than was expected, and only the first few.
NOTABLY_COMMONER, MOST_RULES = 1.5, 5


def fit_notes(census: Census, model: Model, curriculum: Curriculum) -> list[str]:
    norms, usual = (each.norms(curriculum.name) for each in (model, Model.default()))
    over_time = _over_time(model, curriculum) if len(census.times) > 1 else ()
    return [*_of_mistakes(norms, usual, curriculum), *over_time, *_cautions(census, model)]


def _of_mistakes(norms: Norms, usual: Norms, curriculum: Curriculum) -> Iterator[str]:
    now, before = norms.usage(curriculum), usual.usage(curriculum)
    known = [rule for rule in norms.prevalence if rule in curriculum.misconceptions]
    changed = [rule for rule in known if now(rule) != before(rule)]
    learned = [f"how common {count_of(len(changed), 'misconception is', 'misconceptions are')}"] * bool(
        changed
    )
    pairs = {
        frozenset((held, other))
        for held, lifts in norms.together.items()
        for other, lift in lifts.items()
        if lift > usual.lift(curriculum, held, other)
    }
    if pairs:
        learned.append(f"{count_of(len(pairs), 'pair that goes', 'pairs that go')} together")
    if norms.wrong_answers:
        learned.append(f"the commonest wrong answers to {count_of(len(norms.wrong_answers), 'problem')}")
    if learned:
        yield f"Learned {listed(learned)}."
    commoner = [rule for rule in changed if now(rule) >= NOTABLY_COMMONER * before(rule)]
    if commoner:
        yield "Commoner than expected, as a share of answers where each would show:"
    for rule in sorted(commoner, key=lambda rule: before(rule) - now(rule))[:MOST_RULES]:
        name = printable(mid_sentence(curriculum.misconceptions[rule].name))
        yield f"  {now(rule):.1%}, up from {before(rule):.1%}: {name}"


def _over_time(model: Model, curriculum: Curriculum) -> Iterator[str]:
    parameters = parameters_of(model)
    if parameters.fsrs:
        yield f"Fitted how fast {listed(list(parameters.fsrs))} are forgotten: held-out answers bore it out."
    else:
        yield "Kept the usual forgetting curve: the log does not show that another is better."
    if (rates := model.rates(curriculum.name)) != USUAL_RATES:
        yield (
            f"Fitted the belief: {rates.guess:.0%} of guesses are right, {rates.slip:.0%} of answers on a "
            f"known skill are slips, {100 * rates.learned_by_try:g}% of tries teach a skill, and forgetting "
            f"is {rates.forgetting:.0%} as fast as usual."
        )


def _cautions(census: Census, model: Model) -> Iterator[str]:
    if census.learners == 1:
        yield "With one learner, the model cannot tell an easy skill from a strong learner."
    if census.right in (0, census.attempts):
        result = "right" if census.right else "wrong"
        yield f"Every answer is {result}, so the model will expect nearly every answer to be {result}."
    if not parameters_of(model).timed:
        yield "The log has no times, so the model ignores time and expects no forgetting."
