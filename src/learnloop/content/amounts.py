"""What the pictures of number share in reading an author's settings."""

from collections.abc import Collection, Mapping

from learnloop.text import listed, quoted

MAX_LABEL = 12


class Unfit(ValueError):
    """Settings that give no picture. The message follows the key's name."""


def entries(given: object) -> list[str]:
    """A list, in which one entry alone needs no brackets."""
    listing = given if isinstance(given, list) else [given]
    return [str(each).strip() for each in listing if each is not None]


def label_and_rest(entry: str) -> tuple[str, str]:
    """Of "Ana: 5"."""
    label, _, rest = entry.rpartition(":")
    if len(label.strip()) > MAX_LABEL:
        raise Unfit(f"has a label of over {MAX_LABEL} characters")
    return label.strip(), rest.strip()


def settings(given: object, known: Collection[str]) -> Mapping[str, object]:
    """A value that is no table stands for the first of the `known` keys."""
    table = given if isinstance(given, dict) else {next(iter(known)): given}
    if unknown := [key for key in table if key not in known]:
        raise Unfit(f"has an unknown key {quoted(unknown[0])} (it takes {listed(list(known))})")
    return {key: value for key, value in table.items() if value is not None}
