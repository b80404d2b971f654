"""The skills that a curriculum's files declare, and the faults in their graph."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from learnloop.curriculum.tables import StopReading, Table, suggestion
from learnloop.curriculum.values import Skill
from learnloop.text import printable, quoted

# All of school mathematics is about 1,500 skills.
MAX_SKILLS = 5000
MAX_ID_CHARS = 100
HIGHEST_GRADE = 12
# Each costs a pass over the graph, and fixing a few usually fixes the rest.
MAX_CYCLES = 10
# How many variants of each template are tried: by `curriculum check`, on loading, and on loading one that
# has been checked already.
THOROUGH, BRIEF, TRUSTED = 300, 10, 0


@dataclass(frozen=True, slots=True)
class Outline:
    """What the loader has read, for a subject that has keys of its own to read."""

    files: Sequence[Table]
    skills: Mapping[str, Skill]
    tables: Sequence[tuple[Skill, Table]]
    """Every [[skill]], even one whose id is faulty, so that its other faults are found too."""
    trials: int = BRIEF
    in_templates: Collection[str] = ()
    """The misconceptions that templates give answers for, so that the subject need not."""
    all_ids: Collection[str] = ()
    """Where `skills` leaves out those that have only templates, the ids of all."""


def read_outline(files: Sequence[Table], trials: int) -> Outline:
    tables: list[tuple[Skill, Table]] = []
    strands = _read_strands(files[0])
    for file in files:
        topic, also_called = file.text("topic"), file.texts("also_called")
        tables += [(_read_skill(table, topic, also_called, strands), table) for table in file.tables("skill")]
    topics = {skill.topic for skill, _ in tables}
    for topic in (each for each in strands if each not in topics):
        cause = f"no skill has the topic {quoted(topic)}{suggestion(topic, topics)}"
        files[0].fault(cause, "strands", strands[topic], warning=True)
    if not any(file.data.get("skill") or ("skill" not in file.data and file.has("skill")) for file in files):
        files[0].fault("the curriculum has no skills; start each with the heading [[skill]]")
    if len(tables) > MAX_SKILLS:
        files[0].fault(f"a curriculum can have at most {MAX_SKILLS:,} skills")
        raise StopReading
    owners: dict[str, Table] = {}
    skills = {skill.id: skill for skill, table in tables if claim_id(skill.id, table, owners)}
    for skill, table in tables:
        for old in skill.formerly:
            claim_id(old, table, owners, "formerly")
        for at, need in enumerate(skill.requires):
            if need not in skills:
                named = (id for id, each in skills.items() if each.name.casefold() == need.casefold())
                advice = suggestion(next(named, need), skills)
                table.fault(
                    f"{table.label} has an unknown prerequisite {quoted(need)}{advice}", "requires", at
                )
            elif skills[need].grade > skill.grade:
                cause = f"{table.label} requires {quoted(need)}, which is in a later grade"
                table.fault(cause, "requires", at, warning=True)
    _report_cycles(skills, owners)
    return Outline(files, skills, tables, trials)


def is_a_name(text: str) -> bool:
    """Short, and on one line. It may have the unseen joiners that emoji and Persian are written with."""
    return len(text) <= MAX_ID_CHARS and (text.isprintable() or printable(text) == text)


def claim_id(id: str, table: Table, owners: dict[str, Table], key: str = "id") -> bool:
    """Give the id to this table, unless it is faulty or taken."""
    if not is_a_name(id):
        table.fault(f"an id must be one line of at most {MAX_ID_CHARS} characters", key)
    elif id in owners:
        table.fault(f"duplicate id {quoted(id)}, first used in {owners[id].place()}", key)
    elif id:
        owners[id] = table
        return True
    return False


def _read_strands(main: Table) -> dict[str, str]:
    """By topic. A topic that is in none is in the main strand."""
    table, found = main.table("strands", '{ geometry = ["shapes", "angles"] }'), dict[str, str]()
    for strand in table.data:
        for topic in table.texts(strand):
            if found.setdefault(topic, strand) != strand:
                table.fault(
                    f"the topic {quoted(topic)} is already in the strand {quoted(found[topic])}", strand
                )
    return found


def _read_skill(table: Table, topic: str, also_called: tuple[str, ...], strands: Mapping[str, str]) -> Skill:
    """One [[skill]], without the keys that its subject reads.

    - `id`, `name`, `grade`: required. Grades run from 0 (kindergarten) to 12.
    - `requires`: the ids of its prerequisites.
    - `lesson`: a few sentences, shown before a worked example.
    - `topic`, `standards`: the group that a parent would name, and codes such as `2.MD.C.7`.
    - `fluency`: `true` for facts that should come to be recalled, not worked out.
    - `also_called`: a parent's other words for the skill, such as `["regrouping"]`, for `focus`, `goal` and
      `pause`. In `"# times table"`, `#` stands for any number, and picks out the problems that hold it.
    - `metric`: `false` for work on feet, pounds or gallons, which is left out for a learner who uses only
      metric units.
    - `formerly`: earlier ids, so that a renamed skill keeps its results.
    - `problems`: the settings of a subject that makes its own problems.
    """
    table.require("id", "name", "grade")
    if id := table.text("id"):
        table.label = f"skill {quoted(id)}"
    return Skill(
        id=id,
        name=table.text("name"),
        grade=read_grade(table),
        requires=tuple(dict.fromkeys(table.texts("requires"))),
        standards=table.texts("standards"),
        topic=(topic := table.text("topic", topic)),
        strand=strands.get(topic, ""),
        fluency=table.flag("fluency"),
        formerly=table.texts("formerly"),
        also_called=(*also_called, *table.texts("also_called")),
        settings=table.value("problems", dict, {}, "a table, such as { digits = 2 }"),
    )


def read_grade(table: Table) -> int:
    wanted = f"a whole number from 0 (kindergarten) to {HIGHEST_GRADE}"
    grade = table.value("grade", int, 0, wanted)
    if not 0 <= grade <= HIGHEST_GRADE:
        table.fault(f"'grade' must be {wanted}", "grade")
    return grade


def _report_cycles(skills: Mapping[str, Skill], tables: Mapping[str, Table]) -> None:
    needs = {id: [need for need in skill.requires if need in skills] for id, skill in skills.items()}
    for _ in range(MAX_CYCLES):
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            cycle: list[str] = error.args[1][::-1]
        else:
            return
        names = [quoted(id) for id in cycle]
        way = " requires ".join(names if len(names) < 12 else [*names[:9], "...", names[-1]])
        tables[cycle[0]].fault(f"the prerequisites form a cycle: {way}", "requires")
        needs[cycle[0]].remove(cycle[1])
