"""Logging that a tutor heard a mistake."""

from datetime import datetime

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.mistake_search import called, find_misconceptions
from learnloop.engine.directions.notes import checked_words
from learnloop.engine.intake.recording import label, stamp
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.errors import UnknownSkill
from learnloop.log.events import Suspicion
from learnloop.text import listed, mid_sentence, printable, quoted


def log_suspicion(
    log: LearnerLog, misconception: str, quote: str | None, at: datetime | None, id: str | None
) -> str:
    curriculum = log.fold.curriculum
    rule = _rule_called(curriculum, label(misconception, "A misconception"))
    blank = quote is None or (isinstance(quote, str) and not quote.strip())
    words = None if blank else checked_words(quote, "quote")
    event = Suspicion(
        **stamp(log.source, at, id), curriculum=curriculum.name, misconception=rule, quote=words
    )
    return log.append(event, any_time=at is None).event.id


def _rule_called(curriculum: Curriculum, wanted: str) -> str:
    """A search is wrong too often to be acted on unseen, so it only makes suggestions."""
    if exact := called(curriculum, wanted):
        return exact[0].id
    close = [
        f"{quoted(each.id)} ({printable(mid_sentence(each.name))})"
        for each in find_misconceptions(curriculum, wanted)
    ]
    advice = f"; did you mean {listed(close, 'or')}?" if close else "."
    raise UnknownSkill(f"There is no misconception called {quoted(wanted)} in {curriculum.name}{advice}")
