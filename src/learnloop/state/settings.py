"""The numbers behind the belief, each with its reason.

"Measured" is from the public logs, by `benchmarks/simulation_rates.py`. "Tuned" is on simulated children,
other than those on whom the planner is scored.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rates:
    """The belief's settings that `fit` can change. Read them from `Beliefs.rates`."""

    guess: float = 0.18
    """A typed answer is this often right without the skill. Measured: 0.2 and up, on coarser skills."""
    slip: float = 0.1
    """And this often wrong with it. Measured: 0.13 and up, on coarser skills."""
    learned_by_try: float = 0.1
    """Measured: 0.07 to 0.12."""
    forgetting: float = 1.0
    """Each day counts as this many of `skill_belief.LASTS_DAYS`."""


@dataclass(frozen=True, slots=True)
class Settings:
    # What an answer proves.
    half_learned: float = 0.14
    """After a lesson or a miss, a half-learned method is right this much more often than a guess. Tuned."""
    partial_knowledge: float = 0.05
    """A child who picks among choices does this much better than a coin."""
    hinted_weight: float = 0.3
    """A right answer after help counts this much in the fitted model, and not at all in the belief."""
    remembered_problems: int = 6
    """A skill's latest problems prove nothing if asked again. Fewer than the smallest skill has."""
    remembered_days: int = 3
    """After this long only the very latest does, since the answers to several are not kept by heart."""
    used_inside: float = 0.6
    """Harder work goes right this often, relatively, where a prerequisite has been lost."""

    # Learning and forgetting.
    pace_step: float = 0.2
    """A child's own rate moves by this share of each surprise, so it settles over some dozens of tries."""
    paces: tuple[float, float] = (0.25, 2.0)
    """It stays within these multiples of the usual rate."""
    fixed_by_try: float = 0.02
    """Being marked wrong seldom cures a faulty method."""
    without_prerequisite: float = 0.15
    """The share of learning that is left for each missing prerequisite."""
    patience: float = 20.0
    """After this many tries in vain, the next is half as likely to help: some skills come slowly."""

    # What to expect of untried skills.
    grade_offset: float = 0.3
    """A child stands about this far into their school grade."""
    grade_spread: float = 1.0
    """Children of one grade spread over about this many grades either way."""
    strands_alike: float = 0.5
    """The chance that a child's level in shapes, say, follows that in number and not just their age."""
    strand_lead: float = 0.5
    """Until it is tried, no other strand is taken to be more grades than this ahead of number."""
    raggedness: float = 0.35
    """The odds of knowing a skill fall e-fold over this much of a grade."""
    exceptions: float = 0.03
    """Whatever their level, a child has this share of holes below it, and of surprises above it."""
    support: float = 0.9
    """Of the log-odds that a skill is known, this share passes down to each prerequisite, link by link."""
    doubt: float = 0.8
    """And of the log-odds that it was new, this share passes up to each skill that builds on it."""
    most_passed_on: float = 3.0
    """Neighbours give odds of twenty to one at most, since the graph is somebody's opinion."""
    unmet_topic: float = 2.0
    """Log-odds against knowing the first skill of a topic that school has not reached yet."""
    parents_word: float = 3.0
    """Log-odds for a skill that a parent says is known: they are right about 19 times in 20."""
    tried_to_infer: int = 5
    """The level alone passes a skill over only after answers on this many others."""

    # How the belief is read.
    secure: float = 0.85
    """The chance of knowing a skill at which it is reliable for now."""
    mastered: float = 0.95
    """Mastery is won at the usual bar of knowledge tracing, on the child's own answers alone."""
    lost: float = 0.4
    """It is lost below this, or by two misses running: one is a slip."""
    faded: float = 0.65
    """A long time away ends security too, once the chance has fallen to this."""
    due: float = 0.9
    """A review is due when the chance of knowing has fallen to this share, as in fsrs."""
    proofs_to_master: tuple[int, int, int] = (2, 3, 6)
    """Different right answers for a method, for number facts never missed, and for any other set."""
    confirm_within_days: int = 2
    """A skill that was really practised is due this soon, until it has held on a second day."""
    first_gap_days: int = 14
    """After that, a longer gap is earned: it is at most twice as long as the skill has held."""
    recheck_days: int = 4
    """Fixed mistakes often return within weeks, so a check waits this, or half of its time away."""
    tries_to_stick: int = 10
    """Ten tries that do not make a skill secure seldom end in mastery ("wheel-spinning")."""
    hard_items_allowed: float = 0.1
    """A set is not secure while more than this share of its items keep being missed."""
    recall_seconds: tuple[float, float] = (18.0, 12.0)
    """A number fact is slow past this: before grade 2, and after. XtraMath allows 12 seconds and 6, and
    another 6 are for typing and for having it read out."""
    expected_known: float = 0.55
    """A skill that is less likely than this to be known is taught before it is asked."""
    grade_known: float = 0.7
    """The share of a grade that must be known before a child is past it."""
    babyish_grades: float = 1.5
    """Known work this far below the child's level is not asked, unless it is due."""

    # Forms of question.
    carries_over: tuple[float, float] = (0.88, 0.2)
    """Of what a child can do in one form, the share that they can in another: usually, and if it is weak."""
    sound_form: float = 3.0
    """Log-odds, before any answer, that a form is not weak: about one child in twenty has it so."""
    form_doubts: tuple[float, float, float] = (1.5, 4.0, 6.0)
    """Log-odds from answers below which a weak form is cleared, at which it is named, and at most. Tuned."""
    skills_to_name_a_form: int = 3
    """Misses on fewer may be the fault of those skills' questions."""
    form_evidence: tuple[float, float] = (-0.4, 3.5)
    """The bounds on one skill's log-odds in one form, so that learning it, or losing it, soon shows."""

    # The ladder.
    rest_days: int = 2
    """After a day of misses, what is stuck comes back this many days later."""
    to_ask_parent: tuple[int, int] = (5, 14)
    """The days with a miss, and the misses, by which several explanations have failed. Tuned."""
    days_untaught: int = 10
    """The parent is also asked about anything stuck that practice has passed by for this long."""
    to_stall: tuple[int, int] = (5, 50)
    """The days with a miss, and the misses, with nothing learned, that mean that progress has stopped."""

    # How the belief bounds the chance of a right answer. The weights within the bounds are the model's.
    leeway_above: tuple[float, float] = (1.3, 2.0)
    """Over luck, at most this many times the chance of knowing: with a grade, and without."""
    leeway_below: float = 4.0
    """Under a slip, at most this many times the chance of not knowing: real pupils miss old work often."""
    least_if_mastered: float = 0.75
    """What a parent takes "mastered" to mean at the least."""
    most_if_stuck: float = 0.45
    """A stuck skill is more often missed than not."""
    first_tries: float = 2.0
    """After this many answers of the child's own, what others found hard at first counts for half."""
    faint_suspicion: float = 0.05
    """Real pupils repeat a less likely rule one time in 17, which is not worth running it for."""


USUAL_RATES = Rates()
