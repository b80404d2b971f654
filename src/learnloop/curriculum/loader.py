"""From a name or a path to a `Curriculum`, or to everything that is wrong with it."""

import hashlib
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from learnloop.bundled import PARTS, bundled, course_of
from learnloop.curriculum import standards
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.documents import MAIN_FILE, Document, read_documents, read_lesson_documents
from learnloop.curriculum.faults import Fault, refusal
from learnloop.curriculum.ideas import Ideas
from learnloop.curriculum.outline import (
    BRIEF,
    MAX_ID_CHARS,
    THOROUGH,
    TRUSTED,
    Outline,
    is_a_name,
    read_outline,
)
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.tables import MAX_FAULTS, StopReading, Table, suggestion
from learnloop.errors import CurriculumError
from learnloop.text import listed, quoted

FORMAT = 1
BUNDLED = ("maths", "spelling")
RESERVED = (*BUNDLED, *PARTS)
DEFAULT_SUBJECT = "items"
SUBJECT_GROUP = "learnloop.subjects"
# Reached by name, as a subject is, and only by a curriculum that has templates.
TEMPLATE_READER = "learnloop.subjects.templates.reading:read"
IDEA_READER = "learnloop.subjects.ideas.reading:read"
_OTHER_NAMES = {"math": "maths"}
# An edited copy has at least this many of a bundled curriculum's skills: over half of those that it was first
# released with. They are fixed, so that a course which grows moves nobody's progress.
_SKILLS_OF_A_COPY = {"maths": 83, "spelling": 19, "measures": 11}
_ELSEWHERE = re.compile("unknown prerequisite|unknown misconception|has no skills")


@dataclass(frozen=True, slots=True)
class Reading:
    """A curriculum, unless it has faults that are more than warnings."""

    curriculum: Curriculum | None
    faults: Sequence[Fault]

    def accepted(self) -> Curriculum:
        if self.curriculum is None:
            raise refusal([fault for fault in self.faults if not fault.warning])
        return self.curriculum


def load_curriculum(name_or_path: str | Path | None = None) -> Curriculum:
    """A bundled curriculum by name (`None` is maths), or one in a TOML file or a folder of them."""
    name = bundled_name(name_or_path)
    return _load_bundled(name) if name else read_curriculum(name_or_path, BRIEF).accepted()


def read_curriculum(name_or_path: str | Path | None, trials: int = THOROUGH) -> Reading:
    """Like `load_curriculum`, but faults are listed rather than raised.

    `learnloop curriculum check` lists up to 100 faults, each with its file, line and cause, and exits with 1
    if there is one. It tries 300 variants of each template and 30 of each lesson. Loading your own curriculum
    tries 10 and 1. A draw that has no question or no answer is never asked. These are only warnings:

    - In the course: no `name`; a prerequisite from a later grade; a misconception that no question shows; two
      that no question tells apart.
    - In a question: the same one under two ids; a hint that gives the answer; the right choice always in one
      place.
    - In a template: a condition that under 3% of draws meet; fewer than 10 variants; a wrong formula that
      gives the right answer in over a fifth of them, or never shows; one question with two answers; a formula
      with no value for some draws, as when it divides by zero.
    - In a lesson: no step to do; fewer than three examples; examples that all belong to another skill; a hint
      that gives its step away.
    """
    name = bundled_name(name_or_path)
    if name in PARTS:
        whole = read_curriculum(course_of(name), trials)
        return Reading(whole.curriculum and whole.curriculum.as_part(name), whole.faults)
    path = bundled("curricula") / name if name else _existing(name_or_path)
    documents, faults = read_documents(path, "utf-8" if name else None, trials == TRUSTED)
    if not faults:
        return assemble(documents, path, trials=trials)
    if documents and Path(documents[0].file).name.casefold() == MAIN_FILE:
        # What the readable files refer to, or lack, may be in an unreadable one.
        others = assemble(documents, path).faults
        faults[:0] = [fault for fault in others if not fault.warning and not _ELSEWHERE.search(fault.cause)]
    return Reading(None, faults)


@cache
def _load_bundled(name: str) -> Curriculum:
    if name in PARTS:
        return _load_bundled(course_of(name)).as_part(name)
    curriculum = read_curriculum(name, TRUSTED).accepted()
    # A worker has the same files, and reads them once for all its jobs.
    curriculum.remake = partial(_load_bundled, name)
    return curriculum


def bundled_name(wanted: object) -> str | None:
    """A bare name means the bundled curriculum in any working folder; `./spelling` is a path."""
    if wanted is None:
        return BUNDLED[0]
    name = wanted.strip().casefold() if isinstance(wanted, str) else ""
    return name if name in RESERVED else _OTHER_NAMES.get(name)


def _is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled("curricula").resolve())


def _existing(wanted: object) -> Path:
    if isinstance(wanted, str | os.PathLike) and str(wanted).strip():
        with suppress(OSError, RuntimeError):
            if (path := Path(wanted).expanduser()).exists():
                return path
    advice = (
        suggestion(str(wanted), RESERVED) or f"; give {listed([*RESERVED, 'the path to your own'], 'or')}."
    )
    raise CurriculumError(f"There is no curriculum at {quoted(wanted, 200)}{advice}")


def assemble(
    documents: Sequence[Document],
    path: Path,
    found: Sequence[Fault] = (),
    trials: int = BRIEF,
    published_as: str | None = None,
) -> Reading:
    """Check the data that was read from `path`, and join its skills to their subject.

    The top of the main file takes these keys. Other files take only the last four.

    - `name`: progress is stored under it. Without it, the name of the file or folder is used. A curriculum of
      yours that is named `maths`, `spelling` or `measures` is stored as `my-maths` and so on, unless it is an
      edited copy that still has 83, 19 or 11 of that one's skills.
    - `title`: what people see.
    - `subject`: `items`, unless it is `maths`, `spelling` or a subject in Python.
    - `strands`: groups of topics in which a child's level is found apart, such as
      `{ geometry = ["shapes", "angles"] }`. Every other topic is in the main strand.
    - `grown_from`: the ids of the skills that the course had before you added to it. A family that had
      finished a grade of those is told that it has grown.
    - `format`: 1. A later format is refused with a message.
    - `topic`, `also_called`: as for a skill, for every skill in this file.
    - `lists`: values that any template can draw from. Under the heading `[lists]`, write
      `names = ["Ana", "Ben"]`.
    """
    faults = sorted(found, key=lambda fault: fault.warning)[:MAX_FAULTS]
    files = [Table(document, faults, document.data) for document in documents]
    curriculum = None
    with suppress(StopReading):
        curriculum = _assemble(files, path, faults, trials, published_as)
    if curriculum:
        curriculum.ideas = cache(partial(_ideas, curriculum, documents, path, faults, trials))
        if trials:
            curriculum.ideas()
        curriculum.remake = partial(
            _again, [(each.file, each.data) for each in documents], path, published_as
        )
    order = {document.file: at for at, document in enumerate(documents)}
    faults.sort(key=lambda fault: (order.get(fault.file, len(order)), fault.file, fault.line or 0))
    return Reading(curriculum if all(fault.warning for fault in faults) else None, faults)


def _ideas(
    curriculum: Curriculum, documents: Sequence[Document], path: Path, faults: list[Fault], trials: int
) -> Ideas:
    more: list[Document] = []
    if documents[0].is_file:
        more, unread = read_lesson_documents(path, trusted=trials == TRUSTED and _is_bundled(path))
        faults += unread
    own, others = ([Table(each, faults, each.data) for each in found] for found in (documents, more))
    ideas = Ideas()
    if any("idea" in file.data for file in (*own, *others)):
        with suppress(StopReading):
            ideas = resolve_name(IDEA_READER)(curriculum, [*own, *others], trials)
            for file in others:
                file.finish()
    return ideas


def _again(
    files: Sequence[tuple[str, Mapping[str, Any]]], path: Path, published_as: str | None
) -> Curriculum:
    documents = [Document(file, data, dict) for file, data in files]
    return assemble(documents, path, (), TRUSTED, published_as).accepted()


def _assemble(
    files: Sequence[Table], path: Path, faults: Sequence[Fault], trials: int, published_as: str | None
) -> Curriculum | None:
    def sound() -> bool:
        return all(fault.warning for fault in faults)

    main = files[0]
    for file in files:
        version = file.value("format", int, FORMAT, f"the number {FORMAT}")
        if version != FORMAT:
            cause = "is from a newer learnloop; upgrade to read it" if version > FORMAT else "does not exist"
            file.fault(f"this curriculum format {cause} (this release reads format {FORMAT})", "format")
            return None
    outline = read_outline(files, trials)
    coverage = standards.read_coverage(outline)
    subject_name = main.text("subject", DEFAULT_SUBJECT)
    name = published_as or _name(main, path, outline)
    written = main.text("name")
    title = main.text("title") or written or (name.rpartition(":")[2] if published_as else name)
    kind = _subject_class(subject_name, main)
    if kind is None:
        return None
    has_templates = any("template" in table.data for _, table in outline.tables)
    build = resolve_name(TEMPLATE_READER)(kind, outline) if has_templates else kind.read(outline)
    for _, table in outline.tables:
        # So that a mistyped heading is told of the right one.
        table.unchecked("template")
    for file in files:
        file.unchecked("idea")
        file.finish()
    if not sound():
        return None
    try:
        subject = build()
    except CurriculumError as error:
        _blame(str(error), outline)
        return None
    if not sound():
        return None
    # Lessons and standards change no mark, so an edit to one need not have the log read again.
    content = repr(
        [
            {key: each for key, each in file.data.items() if key not in ("idea", *standards.KEYS)}
            for file in files
        ]
    ).encode()
    curriculum = Curriculum(name, title, subject, hashlib.sha256(content).hexdigest())
    curriculum.coverage = coverage
    return curriculum


def _name(main: Table, path: Path, outline: Outline) -> str:
    """The name under which answers are stored. A bundled name is kept only by an edited copy."""
    path = path.resolve()
    name = main.text("name").casefold()
    if not name:
        named = path.parent if path.name.casefold() == MAIN_FILE else path
        name = (named.name if named.is_dir() else named.stem).casefold()
        cause = (
            f"there is no 'name', so progress is kept under {quoted(name)} and a renamed file starts afresh"
        )
        main.fault(cause, warning=True)
    if not is_a_name(name):
        main.fault(f"the name must be one line of at most {MAX_ID_CHARS} characters", "name")
    if name not in RESERVED or _is_bundled(path):
        return name
    course = _load_bundled(name)
    ours = course.skills.keys() - course.outside
    theirs = {id for skill in outline.skills.values() for id in (skill.id, *skill.formerly)}
    if len(ours & theirs) >= _SKILLS_OF_A_COPY[name]:
        return course.name
    cause = f"{quoted(name)} is a bundled curriculum, so progress in this one is kept apart, as 'my-{name}'"
    main.fault(cause, "name", warning=True)
    return f"my-{name}"


@lru_cache(maxsize=1)
def _subjects_on(*_path: str) -> list[EntryPoint]:
    """Looking through every installed package takes longer than reading a small curriculum."""
    return list(entry_points(group=SUBJECT_GROUP))


def _subject_class(name: str, main: Table) -> type[Subject] | None:
    """A file can only name a subject that is installed; it cannot name a module to import."""
    any_package = main.document.is_file
    installed = {
        each.name: each
        # Of two with one name, the first on the path is taken.
        for each in reversed(_subjects_on(*sys.path))
        if any_package or each.module.startswith("learnloop.")
    }
    if name not in installed:
        advice = suggestion(name, installed) or f" (there are {listed(sorted(installed))})"
        state = "is installed" if any_package else "comes with learnloop"
        main.fault(f"no subject called {quoted(name)} {state}{advice}", "subject")
        return None
    try:
        kind = installed[name].load()
    except Exception as error:
        main.fault(f"the package with the subject {quoted(name)} fails to load: {error!r}", "subject")
        return None
    if isinstance(kind, type) and issubclass(kind, Subject):
        return kind
    main.fault(f"the subject {quoted(name)} is not a subclass of learnloop.Subject", "subject")
    return None


def _blame(message: str, outline: Outline) -> None:
    """Place a subject's complaint at the skill that it names."""
    named = [table for skill, table in outline.tables if quoted(skill.id) in message]
    (named or outline.files)[0].fault(message.rstrip("."), "problems")
