"""What a learner's name may be, and when two names are the same."""

import unicodedata

from learnloop.errors import InvalidInput
from learnloop.text import printable, quoted

# Room for a full name, an e-mail address or an account's URL.
MAX_NAME_CHARS = 200


def clean_name(name: object) -> str:
    """The name as it is kept and shown."""
    if not isinstance(name, str):
        raise InvalidInput(f"A learner's name must be text, not {quoted(name)}.")
    name = name.strip()
    if len(name) > MAX_NAME_CHARS:
        raise InvalidInput(f"A learner's name can be at most {MAX_NAME_CHARS} characters long.")
    if not name:
        raise InvalidInput("A learner's name cannot be blank.")
    if printable(name) != name:
        raise InvalidInput(f"The name {quoted(name)} has a control character in it.")
    return unicodedata.normalize("NFC", name)


def name_key(name: object) -> str:
    """Equal for names that differ only in letter case, spacing or how an accent was typed."""
    return unicodedata.normalize("NFC", " ".join(clean_name(name).casefold().split()))
