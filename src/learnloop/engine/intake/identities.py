"""Which learner each row of a file is about, from the name and the id that it gives.

Names match in any letter case, and a first name and a surname are joined. Where a file also has an id, the id
says who answered, so two children called Alex Ash appear as `Alex Ash (aash1)` and `Alex Ash (aash2)`. Ids
are exact, but e-mail addresses match in any letter case. Children with different names who share an address
stay apart.

New learners are added, with this computer's time zone from the command, or with `timezone` from the library.
If you already have a learner of that name who has no id, the rows go to them, unless the file has two
children of that name. `--namesake` settles whether an export's learner is your learner of the same name.

Without ids, a file that has one name in two classes is refused. `--map class=HEADING` puts the class after
every name, as in `Alex (3A)`. If they are one child, `--map class=` ignores the classes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from itertools import chain

from learnloop.errors import InvalidInput
from learnloop.formats.logs.records import Findings, Record
from learnloop.formats.tables.table import column_key
from learnloop.log.names import Identity, is_own_id, name_key
from learnloop.text import count_of, listed, quoted

# More remarks of one kind than this would not be read.
_REMARKS_SHOWN = 5


class Identities:
    """`known` are the database's learners. `in_file` looks ahead at every name and id in the file."""

    def __init__(
        self, known: Iterable[Identity], in_file: Callable[[], Iterable[tuple[str, str]]], findings: Findings
    ) -> None:
        self._in_file, self._findings = in_file, findings
        self._by_id: dict[str, Identity] = {}
        self._by_name: dict[str, list[Identity]] = defaultdict(list)
        self._found: dict[tuple[str, str], Identity] = {}
        self._new: list[Identity] = []
        self._remarks: dict[str, list[str]] = defaultdict(list)
        for learner in known:
            self._hold(learner)

    def of(self, record: Record) -> Identity:
        """One learner is always one value, however the rows spell them."""
        said = (record.learner, record.learner_id)
        if (found := self._found.get(said)) is None:
            given = Identity(record.learner, record.learner_id or None).cleaned()
            found = self._found[said] = (
                self._with_id(given.name, given.id) if given.id else self._named(given.name)
            )
        return found

    def remark(self) -> None:
        """Call after reading: say where one child may have become two learners, or two children one."""
        first: dict[str, Identity] = {}
        for learner in chain.from_iterable(self._by_name.values()):
            first.setdefault(column_key(learner.name), learner)
        for learner in self._new:
            other = first[column_key(learner.name)]
            if other is learner:
                continue
            if other.name == learner.name:
                ids = listed(
                    [quoted(each.id or each.name) for each in self._by_name[name_key(other.name)]][
                        :_REMARKS_SHOWN
                    ]
                )
                self._remarks["namesakes"].append(
                    f"{quoted(other.name)} is the name of different learners: {ids}."
                )
            elif name_key(other.name) == name_key(learner.name) or not any(map(str.isdigit, learner.name)):
                self._remarks["slips"].append(
                    f"{quoted(learner.name)} is taken as a different learner from {quoted(other.name)}."
                )
        for sentences in self._remarks.values():
            different = list(dict.fromkeys(sentences))
            for sentence in different[:_REMARKS_SHOWN]:
                self._findings.remark(sentence)
            if others := different[_REMARKS_SHOWN:]:
                self._findings.remark(f"The like is true of {count_of(len(others), 'other name')}.")

    def _named(self, name: str) -> Identity:
        namesakes = self._by_name[name_key(name)]
        if found := _known_by_name(namesakes) or self._by_id.get(name):
            return found
        if len(namesakes) > 1:
            raise InvalidInput(f"Several learners are called {quoted(name)}; add a column 'learner id'")
        return namesakes[0] if namesakes else self._add(Identity(name))

    def _with_id(self, name: str, id: str) -> Identity:
        holder = self._by_id.get(id)
        if holder and name != id and name_key(holder.name) != name_key(name):
            # Brothers and sisters often share a parent's address.
            if "@" in id and holder.name != id:
                own = f"{id} ({name_key(name)})"
                return self._by_id.get(own) or self._add(Identity(name, own).cleaned())
            self._remarks["renamed"].append(
                f"{quoted(name)} has the id of {quoted(holder.name)}, so they are taken as one learner."
            )
        return holder or self._from_before_ids(name, id) or self._add(Identity(name, id))

    def _from_before_ids(self, name: str, id: str) -> Identity | None:
        """The learner who has this name and no id, unless the file has two children who could be them."""
        learner = _known_by_name(self._by_name[name_key(name)])
        if learner is None or learner.name == id:
            return learner
        if len(self._ids_in_file[name_key(name)]) > 1:
            return None
        self._remarks["matched"].append(f"The id {quoted(id)} is taken to be your {quoted(learner.name)}.")
        return learner

    @cached_property
    def _ids_in_file(self) -> dict[str, set[str]]:
        ids = defaultdict(set)
        for name, id in self._in_file():
            if id:
                with suppress(InvalidInput):
                    ids[name_key(name)].add(id)
        return ids

    def _add(self, learner: Identity) -> Identity:
        self._new.append(learner)
        return self._hold(learner)

    def _hold(self, learner: Identity) -> Identity:
        if learner.id:
            self._by_id[learner.id] = learner
        self._by_name[name_key(learner.name)].append(learner)
        return learner


def _known_by_name(namesakes: Iterable[Identity]) -> Identity | None:
    return next((each for each in namesakes if not (each.id and is_own_id(each.id))), None)


def labels(learners: Iterable[Identity]) -> dict[Identity, str]:
    """A different text for each learner: the name, with the id after it where the name is shared."""
    different = list(dict.fromkeys(learners))
    bearers = Counter(each.name for each in different)
    return {
        each: f"{each.name} ({each.id})"
        if bearers[each.name] > 1 and each.id and is_own_id(each.id)
        else each.name
        for each in different
    }
