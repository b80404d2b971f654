"""A curriculum: skills in a graph, joined to the subject that makes and marks their problems."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from numbers import Real
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from learnloop.bundled import PARTS
from learnloop.content import Figure
from learnloop.curriculum.graph import SkillGraph
from learnloop.curriculum.ideas import Explanation, Ideas
from learnloop.curriculum.keyed_text import with_key
from learnloop.curriculum.standards import Coverage
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Mark, Misconception, Problem, Skill
from learnloop.errors import UnknownSkill, UnreadableAnswer, UnreadableProblem
from learnloop.text import quoted

if TYPE_CHECKING:
    from learnloop.curriculum.lessons import Lesson

# Several times the longest word problem and the longest sentence that a child would type.
MAX_PROBLEM_CHARS = 2000
MAX_ANSWER_CHARS = 200
# Enough to tell a rule that usually shows from one that seldom does, and a small set from a large one.
SAMPLE_DRAWS = 10
# An answer's mark is wanted to log it and again to assess it. This is room for a batch or a long sheet.
MARKS_KEPT = 10_000
# The skill of a question that no skill of the course is about. Its answer is counted, and moves no belief.
NO_SKILL = "no skill"


class Curriculum:
    """What can be learned, and the problems that practise it.

    It has a `name` and a `title`, its `skills` and `misconceptions` by id, and the `Subject` that makes and
    draws its problems, as `subject`.
    """

    def __init__(self, name: str, title: str, subject: Subject, digest: str) -> None:
        self.name = name
        self.title = title
        self.subject = subject
        self.skills: Mapping[str, Skill] = MappingProxyType(dict(subject.skills))
        self.misconceptions: Mapping[str, Misconception] = subject.misconceptions
        self.graph = SkillGraph(self.skills)
        # Changes whenever the files or the subject's code would read an attempt differently.
        self.stamp = f"{digest[:10]}.{subject.version}"
        self._samples: dict[str, tuple[Problem, ...]] = {}
        self._forms: dict[str, tuple[str, ...]] = {}
        self._other_forms: dict[str, tuple[Problem, ...]] = {}
        self._marks: dict[tuple[str, str, str], Mark] = {}
        self._renamed = {old: skill.id for skill in self.skills.values() for old in skill.formerly}
        # Whoever makes a curriculum says how another process can make it again.
        self.remake: Callable[[], Curriculum] | None = None
        # Most commands give no lesson, so the written ones are read when they are first called for.
        self.ideas: Callable[[], Ideas] = Ideas
        self.coverage = Coverage()
        self.part: str | None = None
        """Set if it was opened as some of its topics, such as "measures". Only those are then practised."""
        self.outside: frozenset[str] = frozenset()
        """The skills that are not in that part."""

    @property
    def opened_as(self) -> str:
        return self.part or self.name

    def as_part(self, part: str | None) -> "Curriculum":
        """The same course and the same record, with practice kept to the topics of this part."""
        if part is None:
            return self
        # `copy` would go by `__reduce__`, and read the curriculum again.
        narrowed, topics = object.__new__(Curriculum), PARTS[part].topics
        vars(narrowed).update(vars(self))
        narrowed.part = part
        narrowed.outside = frozenset(id for id, skill in self.skills.items() if skill.topic not in topics)
        narrowed.remake = partial(Curriculum.as_part, self, part)
        return narrowed

    @staticmethod
    def from_rows(rows: Iterable[Mapping[str, Any]] | Any, *, name: str) -> "Curriculum":
        """A curriculum from dicts, or a DataFrame, with the columns of a spreadsheet of questions.

        A cell that takes several entries, such as `choices`, may be a list. Progress is stored under `name`,
        and if the rows have changed, earlier answers are marked afresh. A faulty row raises `CurriculumError`
        with its number, from 1.

        A skill's id is its name in lower case, with hyphens for spaces and punctuation: "Long rivers" is
        `long-rivers`. Any call that takes a problem also takes an item's `id`.
        """
        from learnloop.formats.question_banks.rows import curriculum_of_rows

        return curriculum_of_rows(rows, name)

    def __reduce__(self) -> Any:
        # A subject holds caches and compiled rules, so a worker process builds its own from the same data.
        if self.remake is None:
            raise TypeError("Only a curriculum that was read from files or rows can go to another process.")
        return self.remake, ()

    def __repr__(self) -> str:
        return f"<Curriculum {self.name}: {len(self.skills)} skills>"

    def problem(self, skill_id: str, *, seed: int, own: bool = False) -> Problem:
        """A problem of this skill. The same seed gives the same problem.

        With `own`, a skill that has templates beside its subject's own problems gives one of the latter.
        """
        if not isinstance(skill_id, str) or skill_id not in self.skills:
            raise self._unknown(skill_id, "skill")
        generate = self.subject.generate_own if own else self.subject.generate
        return generate(self.skills[skill_id], Random(f"{skill_id}:{seed}"))

    def lessons(self, id: str, *, seed: int = 0) -> "tuple[Lesson, ...]":
        """The ways to teach a skill or a misconception, in the order to try them.

        Each lesson on a misconception opens with a wrong answer that it leads to.
        """
        from learnloop.curriculum.teaching import lessons_on

        if not isinstance(id, str) or (id not in self.skills and id not in self.misconceptions):
            raise self._unknown(id, "skill or misconception")
        return lessons_on(self, id, seed)

    def explanations(self, about: str, skill: str) -> list[Explanation]:
        """The written ways to teach this skill, or a misconception as it shows there, one for each model."""
        found: dict[str, Explanation] = {}
        for idea in self.ideas().serving(about, skill):
            for each in idea.explanations[skill]:
                found.setdefault(each.model, each)
        return list(found.values())

    def forms(self, skill_id: str) -> tuple[str, ...]:
        """The forms in which a skill is asked, the usual one first."""
        if skill_id not in self._forms:
            skill = self.skills.get(skill_id)
            self._forms[skill_id] = self.subject.forms(skill) if skill and not skill.listed else ()
        return self._forms[skill_id]

    def sample(self, skill_id: str) -> tuple[Problem, ...]:
        """Some of a skill's own problems, always the same ones, which stand for all of them."""
        if skill_id not in self._samples:
            drawn = (self.problem(skill_id, seed=seed, own=True) for seed in range(SAMPLE_DRAWS))
            self._samples[skill_id] = tuple({each.item or each.text: each for each in drawn}.values())
        return self._samples[skill_id]

    def other_forms(self, skill_id: str) -> tuple[Problem, ...]:
        """As `sample`, for the templates that a skill has beside its own problems."""
        if skill_id not in self._other_forms:
            mixed = skill_id in self.subject.templated and not self.sample(skill_id)[0].template
            drawn = (self.problem(skill_id, seed=seed) for seed in range(4 * SAMPLE_DRAWS * mixed))
            self._other_forms[skill_id] = tuple({each.text: each for each in drawn if each.template}.values())
        return self._other_forms[skill_id]

    def showing(self, rule: str, first: Iterable[str] = ()) -> Iterator[list[Problem]]:
        """For each skill on which a misconception gives a wrong answer, the samples on which it does.

        The `first` skills are tried before the rest, and other forms last, since they are slow to draw.
        """
        skills = [id for id in dict.fromkeys((*first, *self.graph.order)) if id not in self.graph.listed]
        for sample in (self.sample, self.other_forms):
            for skill in skills:
                if found := [each for each in sample(skill) if self.subject.follow(each, (rule,))]:
                    yield found

    def parse(self, text: str) -> Problem:
        """The problem that this text states, with its skill."""
        if not isinstance(text, str):
            raise UnreadableProblem(f"A problem must be text, not {quoted(text)}.")
        if len(text) > MAX_PROBLEM_CHARS:
            raise UnreadableProblem(f"A problem can be at most {MAX_PROBLEM_CHARS:,} characters long.")
        return self.subject.parse(text)

    def parse_with_key(self, text: str, key: str | float) -> Problem:
        """Any problem, given its right answer. Its `text` carries the key, if it cannot be read without."""
        if not isinstance(text, str) or not text.strip():
            raise UnreadableProblem(f"A problem must be text, not {quoted(text)}.")
        key = _key_text(key)
        if not key.strip() or len(key) > MAX_ANSWER_CHARS:
            raise UnreadableProblem(f"A key must have from 1 to {MAX_ANSWER_CHARS} characters.")
        try:
            problem = self.parse(text)
        except UnreadableProblem:
            problem = self.parse(with_key(text, key))
        with suppress(UnreadableAnswer):
            if self.mark(problem, key) is not Mark.WRONG:
                return problem
        raise UnreadableProblem(
            f"The key {quoted(key)} does not fit {quoted(problem.text)}, whose answer is {problem.answer}."
        )

    def mark(self, problem: Problem, answer: str) -> Mark:
        """Judge an answer as it was typed."""
        if len(answer) > MAX_ANSWER_CHARS:
            raise UnreadableAnswer(f"An answer can be at most {MAX_ANSWER_CHARS} characters long.")
        if not answer.strip():
            raise UnreadableAnswer("The answer is blank.")
        asked = problem.text, problem.answer, answer
        if (mark := self._marks.get(asked)) is None:
            if len(self._marks) >= MARKS_KEPT:
                self._marks.clear()
            mark = self._marks[asked] = self.subject.mark(problem, answer)
        return mark

    def is_fair_in_text(self, problem: Problem) -> bool:
        """Whether it can be answered from its text alone, with no screen or paper to draw on."""
        blocks = self.subject.question_blocks(problem)
        return all(block.is_fair_in_text for block in blocks if isinstance(block, Figure))

    def remark(self, problem: Problem, answer: str) -> str | None:
        """For the child: what is amiss in a wrong answer whose working is sound, such as its unit."""
        return self.subject.remark(problem, answer)

    def current_id(self, skill_id: str) -> str:
        """Today's id of a skill that may have been renamed."""
        return skill_id if skill_id in self.skills else self._renamed.get(skill_id, skill_id)

    def find(self, wanted: str) -> tuple[str, ...]:
        """The ids of the skills that a parent means by an id, a skill's name, a topic or a strand."""
        key = wanted.strip().casefold()
        skills = self.skills.values()
        found = (
            [skill.id for skill in skills if key == skill.topic.casefold()]
            or [skill.id for skill in skills if key == skill.strand.casefold()]
            or [skill.id for skill in skills if key in (skill.id.casefold(), skill.name.casefold())]
            or [skill.id for skill in skills if key in f"{skill.topic}\n{skill.name}".casefold()]
        )
        if not key or not found:
            raise self._unknown(wanted, "skill or topic")
        return tuple(found)

    def _unknown(self, wanted: object, kind: str) -> UnknownSkill:
        names = [*self.skills, *dict.fromkeys(skill.topic for skill in self.skills.values())]
        close = get_close_matches(str(wanted)[:100], names, n=1)
        advice = f"; did you mean {quoted(close[0])}?" if close else "."
        return UnknownSkill(f"The {self.name} curriculum has no {kind} called {quoted(wanted)}{advice}")


def _key_text(key: object) -> str:
    if isinstance(key, bool) or not isinstance(key, str | Real) or key != key:
        raise UnreadableProblem(f"A key must be text or a number, not {quoted(key)}.")
    # Python refuses to write out a number with thousands of digits.
    with suppress(ValueError):
        return str(key)
    return ""
