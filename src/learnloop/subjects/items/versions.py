"""A skill's items: its own, and those of each version that asks about money in another currency."""

from collections.abc import Collection
from dataclasses import replace
from typing import get_args

from learnloop.curriculum.tables import Table
from learnloop.curriculum.values import Currency
from learnloop.subjects.items import checks
from learnloop.subjects.items.reading import Shared, read_item, read_shared
from learnloop.text import listed


def read_items(table: Table, skill: str, rules: Collection[str]) -> list[checks.Placed]:
    """Every item of a skill, in every currency.

    A skill on money can have a `[[skill.version]]` for each other currency. It has `currency` (`"dollars"`,
    `"pounds"` or `"euros"`), its own items, and may have a `lesson` and any key that questions share. A
    learner with that currency is asked those items in place of the skill's own, and keeps their progress if
    the currency is changed.
    """
    shared = read_shared(table, rules)
    placed, currencies = _read_version(table, skill, shared, rules), list(get_args(Currency))
    for version in table.tables("version"):
        version.require("currency", "item")
        currency, lesson = version.text("currency"), version.text("lesson")
        if currency and currency not in currencies:
            version.fault(f"'currency' must be {listed(currencies, 'or')}", "currency")
        found = _read_version(version, skill, read_shared(version, rules, shared), rules)
        placed += [(replace(item, currency=currency, lesson=lesson), inner) for item, inner in found]
    return placed


def _read_version(table: Table, skill: str, shared: Shared, rules: Collection[str]) -> list[checks.Placed]:
    found = []
    for inner in table.tables("item"):
        if item := read_item(inner, skill, shared, rules):
            found.append((item, inner))
    checks.check_letters([item for item, _ in found], table)
    return found
