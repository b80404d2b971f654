"""`learnloop status` with no name: one line for each child and subject."""

from pathlib import Path
from typing import TYPE_CHECKING

from learnloop import clock
from learnloop.cli.common import open_engine, parse_time, print_json, say
from learnloop.program import program
from learnloop.text import printable, quoted

if TYPE_CHECKING:
    from learnloop.engine.core import Engine
    from learnloop.engine.reports.progress import Progress

NOT_AT_HAND = "give its file with --curriculum to see this"


def show_family(
    db: str | None,
    curriculum: str | None,
    model: Path | None,
    at: str | None,
    as_json: bool,
    group: str | None,
) -> None:
    from learnloop.curriculum.loader import BUNDLED
    from learnloop.engine.reports.queries import distinct_names
    from learnloop.reports.on_track import one_line

    with open_engine(db, curriculum, model) as engine:
        learners, main = engine.learners(group), engine.curriculum.name
        names = dict(zip((each.id for each in learners), distinct_names(learners), strict=True))
        rows = [
            (each.id, subject)
            for each in learners
            for subject in each.curricula() or [main]
            if subject == main or not curriculum
        ]
        found = _progress(engine, main, rows, at)
    # The log has only a curriculum's name, which finds a bundled one and no other.
    for subject in {subject for _, subject in rows if subject in BUNDLED} - {main}:
        with open_engine(db, subject) as engine:
            found |= _progress(engine, subject, rows, at)
    if as_json:
        data = {row: progress.to_dict() for row, progress in found.items()}
        print_json(
            [
                {"learner": names[id], "id": id, "curriculum": subject, "progress": data.get((id, subject))}
                for id, subject in rows
            ]
        )
        return
    labels = [(printable(names[id]), printable(subject)) for id, subject in rows]
    name_chars, subject_chars = (max((len(label[part]) for label in labels), default=0) for part in (0, 1))
    for row, (name, subject) in zip(rows, labels, strict=True):
        line = one_line(found[row]) if row in found else NOT_AT_HAND
        say(f"{name:{name_chars}}  {subject:{subject_chars}}  {line}")
    if group and not learners:
        say(f"Nobody is in the group {quoted(group)}.")
    elif not rows:
        say(f"Nobody has work in {main} yet. Start with: {program()} practice NAME --grade 2")


def _progress(
    engine: "Engine", subject: str, rows: list[tuple[str, str]], at: str | None
) -> dict[tuple[str, str], "Progress"]:
    learners = (engine.learner(id=id) for id, each in rows if each == subject == engine.curriculum.name)
    return {
        (learner.id, subject): learner.progress(
            at=parse_time(at, clock.zone(learner.timezone), end_of_day=True)
        )
        for learner in learners
    }
