"""A curriculum's standards in a parent's words, and the activities for what needs real things or talk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from learnloop.curriculum.outline import Outline, claim_id, read_grade
from learnloop.curriculum.tables import Table, suggestion
from learnloop.text import quoted

# The keys of a file that are read here. None of them changes a mark.
KEYS = ("standards", "activity", "grown_from")


@dataclass(frozen=True, slots=True)
class Standard:
    code: str
    grade: int
    domain: str
    words: str
    skills: tuple[str, ...]
    """Those that show it: of the skills that name it, those of its own grade if there are any."""
    activities: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Activity:
    """Something for a parent and child to do, and tick off. It moves no belief."""

    id: str
    name: str
    standards: tuple[str, ...]
    fetch: tuple[str, ...]
    steps: tuple[str, ...]
    done_when: str


@dataclass(frozen=True, slots=True)
class Coverage:
    """What a curriculum sets out to cover."""

    standards: Mapping[str, Standard] = field(default_factory=dict)
    activities: Mapping[str, Activity] = field(default_factory=dict)
    grown_from: frozenset[str] = frozenset()
    """The skills that it had before it grew."""


def read_coverage(outline: Outline) -> Coverage:
    """The [[standards]] and [[activity]] tables of every file.

    Describe your standards in a parent's words, and the report shows where the child stands on each. A
    standard is shown by the skills that list its code: those of its own grade, if there are any.
    `curriculum check` names those that have nothing. An activity is for what needs real things or talk.
    `domain`, `fetch` and `done_when` are optional.

    ```toml
    [[standards]]
    grade = 2
    domain = "Measures and data"
    words = { "2.MD.C.7" = "Read a clock to five minutes", "2.MD.D.9" = "Measure things and plot them" }

    [[activity]]
    id = "plot-lengths"
    name = "Measure pencils and plot them"
    standards = ["2.MD.D.9"]
    fetch = ["8 pencils", "a ruler"]
    steps = ["Let your child measure each pencil.", "Draw a line, and put a cross above it for each length."]
    done_when = "There is one cross in the right place for each pencil."
    ```
    """
    described = _read_standards(outline.files)
    owners: dict[str, Table] = {}
    tables = (table for file in outline.files for table in file.tables("activity"))
    read = [(_read_activity(table, described), table) for table in tables]
    activities = {each.id: each for each, table in read if claim_id(each.id, table, owners)}
    tagged: dict[str, list[str]] = {}
    for id, skill in outline.skills.items():
        for code in skill.standards:
            tagged.setdefault(code, []).append(id)
    standards = {}
    for code, (grade, domain, words) in described.items():
        skills = tagged.get(code, [])
        skills = [id for id in skills if outline.skills[id].grade == grade] or skills
        doing = (id for id, each in activities.items() if code in each.standards)
        standards[code] = Standard(code, grade, domain, words, tuple(skills), tuple(doing))
    earlier = set(outline.files[0].texts("grown_from"))
    kept = (id for id, skill in outline.skills.items() if not earlier.isdisjoint((id, *skill.formerly)))
    return Coverage(standards, activities, frozenset(kept))


def _read_standards(files: Sequence[Table]) -> dict[str, tuple[int, str, str]]:
    found: dict[str, tuple[int, str, str]] = {}
    for group in (table for file in files for table in file.tables("standards")):
        group.label = "this group of standards"
        group.require("grade", "words")
        grade = read_grade(group)
        domain, words = group.text("domain"), group.table("words", '{ "2.MD.C.7" = "Tell the time" }')
        for code, text in words.data.items():
            if isinstance(text, dict):
                words.fault('a code with points in it needs quotes, as in "2.MD.C.7" = "Tell the time"', code)
            elif code in found:
                words.fault(f"the standard {quoted(code)} is described twice", code)
            else:
                found[code] = grade, domain, words.text(code) or code
    return found


def _read_activity(table: Table, described: Mapping[str, object]) -> Activity:
    table.require("id", "name", "standards", "steps")
    codes = table.texts("standards")
    for at, code in enumerate(codes):
        if code not in described:
            advice = suggestion(code, described) or "; describe it under the heading [[standards]]"
            table.fault(f"unknown standard {quoted(code)}{advice}", "standards", at)
    return Activity(
        table.text("id"),
        table.text("name"),
        codes,
        table.texts("fetch"),
        table.texts("steps"),
        table.text("done_when"),
    )
