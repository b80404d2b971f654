"""Item banks: any subject, from questions written in a curriculum's files."""

from learnloop.subjects.items.bank import ItemBank

__all__ = ["ItemBank"]
