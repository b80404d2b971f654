"""Curricula that live in the database, so that every worker and every backup has them.

A group's is called `GROUP:NAME` in the log, so two groups may choose one name and share nothing by it.
"""

import os
import re
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.faults import Fault
from learnloop.curriculum.loader import bundled_name
from learnloop.curriculum.outline import TRUSTED
from learnloop.errors import Conflict, CurriculumError, InvalidInput
from learnloop.log import curricula
from learnloop.log.codec import checked_label, is_label
from learnloop.log.location import Location, locate
from learnloop.log.names import clean_group
from learnloop.log.store import Store
from learnloop.text import count_of, quoted

MAX_NAME_CHARS = 40
# For each group, and for the owner. A curriculum is a whole course, and a class has a handful.
MAX_CURRICULA = 100
# With no dot or slash, it cannot be mistaken for a file's name.
_NAME = re.compile(rf"\w[\w-]{{0,{MAX_NAME_CHARS - 1}}}")


class Address(NamedTuple):
    group: str
    """Empty for the database's owner."""
    name: str

    @classmethod
    def of(cls, text: str) -> "Address":
        group, _, name = text.rpartition(":")
        return cls(group, name.casefold())

    def __str__(self) -> str:
        return f"{self.group}:{self.name}" if self.group else self.name

    @property
    def is_possible(self) -> bool:
        return bool(_NAME.fullmatch(self.name)) and is_label(str(self)) and not bundled_name(self.name)


class Edition(NamedTuple):
    """A published curriculum as it stood when it was read."""

    curriculum: Curriculum
    digest: str


def addresses(store: Store, groups: Iterable[str] | None = None) -> list[Address]:
    return [Address(*each) for each in curricula.listed(store, groups)]


def digest(store: Store, address: Address) -> str | None:
    """None if there is no such curriculum."""
    return curricula.digest(store, *address) if address.is_possible else None


def source(store: Store, address: Address) -> tuple[str, str] | None:
    """Its format and its text, as they were sent."""
    found = curricula.text(store, *address) if address.is_possible else None
    return found and found[:2]


def load(store: Store, address: Address) -> Edition | None:
    if not (found := address.is_possible and curricula.text(store, *address)):
        return None
    from learnloop.formats.question_banks.uploads import Upload, read_upload

    format, body, digest = found
    try:
        return Edition(read_upload(Upload(str(address), format, body), TRUSTED).accepted(), digest)
    except CurriculumError as error:
        raise CurriculumError(f"{quoted(str(address))} must be published again: {error}") from None


def named(given: object, location: Location | None = None) -> Edition | None:
    """What a user means by a name that is neither bundled nor a path. No database is made to find out."""
    if not isinstance(given, str) or not Address.of(given).is_possible or os.path.exists(given):  # noqa: PTH110 (Path's can raise)
        return None
    with closing(Store(location or locate(None), create=False)) as store:
        return load(store, Address.of(given))


def publish(store: Store, address: Address, format: str, body: str) -> list[Fault]:
    """Check it, and store it unless a fault is more than a warning."""
    from learnloop.formats.question_banks.uploads import Upload, faults_in

    if bundled_name(address.name):
        raise Conflict(f"{quoted(address.name)} is a bundled curriculum; choose another name.")
    if not _NAME.fullmatch(address.name):
        raise InvalidInput(
            f"A curriculum's name is 1 to {MAX_NAME_CHARS} letters, digits, '-' or '_', "
            f"not {quoted(address.name)}."
        )
    clean_group(address.group)
    faults = faults_in(Upload(checked_label("curriculum", str(address)), format, body))
    if all(fault.warning for fault in faults):
        with store.database.writing():
            store.database.take_turn()
            if len({address, *addresses(store, [address.group])}) > MAX_CURRICULA:
                raise InvalidInput(
                    f"At most {MAX_CURRICULA} curricula can be published; update or delete one."
                )
            curricula.put(store, *address, format, body)
    return faults


def delete(store: Store, address: Address, *, force: bool) -> bool:
    """False if there is no such curriculum. No answer is deleted, so publishing it again undoes this."""
    with store.database.writing():
        store.database.take_turn()
        if digest(store, address) is None:
            return False
        if not force and (users := curricula.learners_in(store, str(address))):
            raise Conflict(
                f"{quoted(address.name)} has been practised by {count_of(users, 'learner')}. "
                "To delete it all the same, add ?force=true; their answers are kept."
            )
        curricula.remove(store, *address)
    return True
