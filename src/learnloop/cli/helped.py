"""`learnloop helped`."""

from learnloop.cli.common import CurriculumOption, Db, Name
from learnloop.cli.correcting import Day, Ids, Last, Note, Session, correct


def command(
    name: Name,
    ids: Ids = None,
    last: Last = False,
    session: Session = False,
    day: Day = None,
    note: Note = None,
    db: Db = None,
    curriculum: CurriculumOption = None,
) -> None:
    """Say that answers were given with help, so that they do not count as mastery."""
    correct("helped", name, ids, last, session, day, note, db, curriculum)
