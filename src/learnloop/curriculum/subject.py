"""What a subject provides. The loop itself knows nothing else about any subject."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random
from typing import TYPE_CHECKING, Self

from learnloop.content import Blocks, Input, Preformatted, Work, verbatim
from learnloop.curriculum.outline import Outline
from learnloop.curriculum.splitting import plain_readings
from learnloop.curriculum.tracing import Trace
from learnloop.curriculum.values import Mark, Misconception, Problem, Skill, WorkStep

if TYPE_CHECKING:
    from learnloop.content.working import Working

# A form that so many draws miss is too rare to ask for.
FORM_DRAWS = 6


class Subject(ABC):
    """Makes, reads and marks problems, and runs misconceptions on them.

    Only `generate`, `parse` and `mark` are required. Every method is a pure function of its arguments.
    The methods that give blocks fall back on those that give text. Raise `CurriculumError` from `__init__`
    for a bad setting: if its message has the skill's id in single quotes, `check` gives that skill's line.

    Set the attribute `misconceptions` to a dict of them by id. Change the attribute `version` whenever
    marking or a rule changes, so that stored answers are read again.
    """

    version: str = "1"
    """Change this whenever marking or a rule changes, so that old attempts are reread."""

    misconceptions: Mapping[str, Misconception] = {}

    untaught: frozenset[str] = frozenset()
    """The skills that have no lesson, and no problem that could be worked as an example."""

    customary: frozenset[str] = frozenset()
    """The skills that are left out for a learner who uses only metric units."""

    templated: frozenset[str] = frozenset()
    """The skills that have templates."""

    sharing: Mapping[str, Collection[str]] = {}
    """For a skill that some problems take besides their first, those first skills."""

    def __init__(self, skills: Mapping[str, Skill]) -> None:
        self.skills = skills

    @classmethod
    def read(cls, outline: Outline) -> Callable[[], Self]:
        """Read any keys of the subject's own. What is returned is called only if the files have no fault."""
        return lambda: cls(outline.skills)

    def in_currency(self, currency: str) -> "Subject":
        """The subject that makes a learner's problems in their currency. This one must read them all."""
        return self

    @abstractmethod
    def generate(self, skill: Skill, rng: Random) -> Problem:
        """A problem of this skill, drawing only on `rng`."""

    def forms(self, skill: Skill) -> tuple[str, ...]:
        """The forms that this skill's problems take, the usual one first."""
        drawn = Counter(self.generate(skill, Random(seed)).form for seed in range(FORM_DRAWS))
        return tuple(form for form, _ in drawn.most_common())

    def generate_in(self, skill: Skill, form: str, rng: Random) -> Problem:
        """As `generate`, and in this form if the subject can choose."""
        return self.generate(skill, rng)

    def generate_own(self, skill: Skill, rng: Random) -> Problem:
        """As `generate`, but from no template if the skill has other problems."""
        return self.generate(skill, rng)

    @abstractmethod
    def parse(self, text: str) -> Problem:
        """The problem that this text states. Raises `UnreadableProblem`."""

    @abstractmethod
    def mark(self, problem: Problem, answer: str) -> Mark:
        """Judge an answer as typed. Raises `UnreadableAnswer` for what is no answer at all."""

    def readings(self, work: str, instruction: str) -> Iterable[tuple[str, str]]:
        """Each way to see a line of homework as a problem's text and the child's answer, the likeliest first.

        `instruction` is what the sheet says above the line. Raises `UnreadableProblem` to say why there is
        none.
        """
        return plain_readings(work)

    def remark(self, problem: Problem, answer: str) -> str | None:
        """For the child: what is amiss in a wrong answer whose working is sound, such as its unit."""
        return None

    def rules_for(self, problem: Problem) -> Iterable[str]:
        """The misconceptions worth running on this problem."""
        return self.misconceptions

    def pairs_for(self, problem: Problem) -> Iterable[tuple[str, str]]:
        """The pairs of misconceptions that can act together on this problem."""
        return ()

    def follow(self, problem: Problem, rules: tuple[str, ...]) -> tuple[str, ...]:
        """The wrong answers of a child who follows one rule, or two at once.

        Empty where the rules do not apply or would give the right answer.
        """
        return ()

    def match(self, problem: Problem, answer: str, predicted: str) -> float:
        """1 if the typed answer is the predicted one, less if only its value is, and otherwise 0."""
        return float(answer.strip().casefold() == predicted.casefold())

    def rule_chance(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> float:
        """The chance that these rules give this answer. Override it where `follow` cannot list them all."""
        predicted = self.follow(problem, rules)
        best = max((self.match(problem, answer, wrong) for wrong in predicted), default=0.0)
        return best / max(1, len(predicted))

    def slip_chance(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> float:
        """The chance that one slip, made while following `rules` or the right method, gives this answer."""
        return 0.0

    def guess_chance(self, problem: Problem, answer: str) -> float:
        """The chance that a wrong answer with an unknown cause is this one. Never 0."""
        return 0.01

    def pattern(self, problem: Problem, answer: str) -> str | None:
        """What a wrong answer that no rule explains looks like, to follow "answers that ..."."""
        return None

    def recurring(self, problem: Problem, answer: str) -> str | None:
        """As `pattern`, for this very wrong answer, where it is worth noticing that it keeps coming back."""
        return None

    def hints(self, problem: Problem) -> tuple[str, ...]:
        """Hints from gentlest to strongest. None of them gives the answer."""
        return ()

    def solution(self, problem: Problem) -> tuple[WorkStep, ...]:
        """This very problem, worked through."""
        return (WorkStep("Answer", f"The answer is {problem.answer}."),)

    def show_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
        """For the child: the step at which these rules leave the right method, in this problem's terms."""
        return " ".join(self.misconceptions[rule].remedy for rule in rules)

    def picture(self, problem: Problem) -> str | None:
        """This problem worked with blocks, a number line or the like, drawn in ASCII."""
        return None

    def lesson(self, skill: Skill) -> str | None:
        """A few sentences that introduce the skill, shown before a worked example."""
        return None

    def lesson_before(self, problem: Problem) -> str | None:
        """The lesson on the problem's skill, in words that suit this problem as its example."""
        skill = self.skills.get(problem.skill)
        return self.lesson(skill) if skill else None

    def question_blocks(self, problem: Problem, grade: int | None = None) -> Blocks:
        """The problem as the child sees it, without its answer. A low `grade` may bring more help."""
        return (Preformatted(problem.layout) if problem.layout else verbatim(problem.prompt, "question"),)

    def answered_blocks(self, problem: Problem, answer: str) -> Blocks:
        """The problem with this answer in its gap or under its line. Empty if it has no such place."""
        return ()

    def answer_input(self, problem: Problem) -> Input:
        """How the problem is answered."""
        return Input()

    def picture_blocks(self, problem: Problem) -> Blocks:
        """This problem worked in pictures. Empty if it cannot be drawn."""
        picture = self.picture(problem)
        return (Preformatted(picture),) if picture else ()

    def work(self, problem: Problem, rules: tuple[str, ...] = (), answer: str | None = None) -> Work | None:
        """The working of a child who follows these rules, or the right method. None if it is not known.

        Where the rules can lead to several answers, it is the working that comes nearest to `answer`.
        """
        return None if rules else Work(self.solution(problem), problem.answer)

    def point_to_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> Blocks:
        """Where a wrong answer went astray, without the right one. Empty if the subject cannot say."""
        return ()

    def refute(self, problem: Problem, answer: str) -> Blocks:
        """For the child: why this answer cannot be right, without the right one. Empty if it cannot say."""
        return ()

    def check_working(self, problem: Problem, working: "Working") -> None:
        """Raises `InvalidInput` if the working belongs to another kind of problem."""
        return

    def trace_working(self, problem: Problem, answer: str, working: "Working") -> Trace | None:
        """What the working says of a wrong answer's cause. None if it says nothing.

        The result is a `learnloop.curriculum.tracing.Trace`, and not the `learnloop.Trace` that `why` gives.
        """
        return None

    def tricky_step(self, problem: Problem) -> str | None:
        """A step of this very problem that children often miss, such as "borrowing"."""
        return None
