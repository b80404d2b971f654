"""Each row's place in the tables of log-odds by skill, item or situation.

A design is a matrix such that `design @ values` is what a table adds to each row's log-odds.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from learnloop.analysis.model.training.inputs import Inputs, fact_names
from learnloop.analysis.model.training.rows import Codes, Floats, Rows
from learnloop.state.proficiency.parameters import KEY_JOINER, SITUATIONS
from learnloop.state.proficiency.terms import PLACES

# Smaller values change no estimate by a thousandth, and are left out of the file.
NEGLIGIBLE = 0.002
DECIMALS = 4


class Places(NamedTuple):
    """The rows' places in one of `SITUATIONS`. A key is the number of a fact, or of a pair of facts."""

    codes: Codes
    """For each row, a position in `keys`."""
    keys: Codes
    scale: Floats
    possible_keys: int

    def times_met(self) -> sparse.csr_array:
        """By key, as a matrix of one row, so that it adds to another shard's."""
        places = (np.zeros_like(self.keys), self.keys)
        return sparse.csr_array((np.bincount(self.codes), places), shape=(1, self.possible_keys))

    def design(self, known: Codes) -> sparse.csr_array:
        """With a column for each known key. A row with any other has no entry."""
        columns = pd.Index(known).get_indexer(pd.Index(self.keys))[self.codes]
        has = columns >= 0
        parts = (self.scale[has], columns[has], np.append(0, has.cumsum()))
        return sparse.csr_array(parts, shape=(len(columns), len(known)))


def by_code(codes: Codes, columns: int, scale: Floats | float = 1.0) -> sparse.csr_array:
    parts = (np.ones(len(codes)) * scale, codes, np.arange(len(codes) + 1))
    return sparse.csr_array(parts, shape=(len(codes), columns))


def by_skill(rows: Rows) -> sparse.csr_array:
    """A row with several skills takes their mean."""
    each = rows.by_skill
    parts = (1 / each.counts[each.row], each.skill, np.append(0, each.counts.cumsum()))
    return sparse.csr_array(parts, shape=(len(rows), len(each.names)))


def by_item(rows: Rows) -> sparse.csr_array:
    return by_code(rows.item, len(rows.item_names), (rows.item > 0).astype(float))


def situations(inputs: Inputs, values: Floats) -> dict[str, Places]:
    facts, names, found = inputs.facts(), fact_names(inputs.rows), {}
    for name, (parts, term) in SITUATIONS.items():
        scale = values[:, PLACES[term or "constant"]] * (inputs.rows.item > 0 if "item" in parts else 1)
        sizes = [len(names[part]) for part in parts]
        codes, keys = pd.factorize(np.ravel_multi_index([facts[part] for part in parts], sizes))
        found[name] = Places(codes, keys, scale, int(np.prod(sizes)))
    return found


def situation_names(rows: Rows, name: str, keys: Codes) -> Callable[[Codes | slice], list[str]]:
    """From positions among these keys to what a model file calls them."""
    names = [fact_names(rows)[part] for part in SITUATIONS[name].parts]

    def named(wanted: Codes | slice) -> list[str]:
        codes = np.unravel_index(keys[wanted], [len(each) for each in names])
        words = ([each[code] for code in own.tolist()] for each, own in zip(names, codes, strict=True))
        return list(map(KEY_JOINER.join, zip(*words, strict=True)))

    return named
