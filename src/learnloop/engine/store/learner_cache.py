"""The logs that an engine has open: one for each learner, and only so many with a record in hand."""

import threading
from collections import OrderedDict
from weakref import WeakValueDictionary

from learnloop.engine.store.learner_log import LearnerLog
from learnloop.log.journal import Journal
from learnloop.state.fold import Fold

# Several classes at work at once. A record takes up to a few hundred kilobytes.
MAX_RECORDS = 256


class LearnerCache:
    def __init__(self, fold: Fold) -> None:
        self._fold = fold
        self._lock = threading.Lock()
        self._open: WeakValueDictionary[int, LearnerLog] = WeakValueDictionary()
        self._in_hand: OrderedDict[LearnerLog, None] = OrderedDict()

    def log(self, journal: Journal, source: str) -> LearnerLog:
        with self._lock:
            log = self._open.get(journal.learner_id)
            if log is None:
                log = self._open[journal.learner_id] = LearnerLog(journal, self._fold, source, self._used)
            log.journal.identity = journal.identity
            return log

    def use(self, fold: Fold) -> None:
        with self._lock:
            self._fold = fold
            for log in self._open.values():
                log.fold = fold

    def take_all(self) -> list[LearnerLog]:
        with self._lock:
            logs = list(self._in_hand)
            self._in_hand.clear()
            return logs

    def _used(self, log: LearnerLog) -> None:
        with self._lock:
            self._in_hand[log] = None
            self._in_hand.move_to_end(log)
            if len(self._in_hand) > MAX_RECORDS:
                self._in_hand.popitem(last=False)[0].release()
