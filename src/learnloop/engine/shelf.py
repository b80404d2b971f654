"""The ledgers that an engine has open: one for each learner, and only so many with a memory in hand."""

import threading
from collections import OrderedDict
from weakref import WeakValueDictionary

from learnloop.engine.ledger import Ledger
from learnloop.log.journal import Journal
from learnloop.state.fold import Fold

# Several classes at work at once. A memory takes up to a few hundred kilobytes.
MAX_MEMORIES = 256


class Shelf:
    def __init__(self, fold: Fold) -> None:
        self._fold = fold
        self._lock = threading.Lock()
        self._open: WeakValueDictionary[int, Ledger] = WeakValueDictionary()
        self._in_hand: OrderedDict[Ledger, None] = OrderedDict()

    def ledger(self, journal: Journal, source: str) -> Ledger:
        with self._lock:
            ledger = self._open.get(journal.learner_id)
            if ledger is None:
                ledger = self._open[journal.learner_id] = Ledger(journal, self._fold, source, self._used)
            return ledger

    def take_all(self) -> list[Ledger]:
        with self._lock:
            ledgers = list(self._in_hand)
            self._in_hand.clear()
            return ledgers

    def _used(self, ledger: Ledger) -> None:
        with self._lock:
            self._in_hand[ledger] = None
            self._in_hand.move_to_end(ledger)
            if len(self._in_hand) > MAX_MEMORIES:
                self._in_hand.popitem(last=False)[0].release()
