"""`learnloop void`."""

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
    """Take answers out of the evidence, as when a sibling typed them.

    They stay in the history. Voiding the id of a correction undoes that correction.
    """
    correct("void", name, ids, last, session, day, note, db, curriculum)
