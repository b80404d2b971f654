"""From a curriculum's files, however an editor saved them, to plain data. Nothing in them is executed."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from learnloop.bundled import read_shipped
from learnloop.curriculum.faults import NOT_FILES, Fault, FaultyFile
from learnloop.curriculum.lines import Keys, key_lines
from learnloop.decoding import as_text

MAIN_FILE = "curriculum.toml"
LESSONS_FOLDER = "lessons"
# Room for about 40,000 questions; the largest bundled curriculum is under 1 MB.
MAX_BYTES = 8_000_000
MAX_FILES = 500
# The format itself needs six levels; the rest is for a subject's own settings.
MAX_NESTING = 20

NOT_TEXT = "this is not plain text; save it as a text file in UTF-8"
_TOO_DEEP = f"keys and brackets can be nested at most {MAX_NESTING} deep"
# Caught before parsing, since tomllib takes quadratic time and memory over a long dotted key.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"[\n{{,\[][ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{5 * MAX_NESTING}}}")
_CURLY_QUOTES = str.maketrans(dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'"))
# The marks around text that was copied from a web page or a chat.
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)
_SYNTAX_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_SYNTAX_ADVICE = {
    "Invalid value": "text needs straight double quotes around it",
    "Expected newline": 'text needs straight double quotes around it, and \\" for one inside it',
    "Illegal character '\\n'": "a closing quote is missing",
    "Cannot overwrite": "this key is given twice, or a [[...]] heading is missing above it",
    "Cannot declare": "a heading that comes more than once needs double brackets, as in [[skill]]",
    "Cannot mutate": "these are also given as a list in [ ] above; write them all in one way",
    "Unclosed array": 'a comma or a closing ] is missing, or a quote inside a text needs to be \\"',
    "Unclosed inline": "a comma, a closing } or the quotes around a value are missing",
    "Invalid initial character": "a table in { } runs over several lines, and must be on one",
    "Expected '='": 'the key needs = after it, as in answer = "yes", or has a space in it',
    "Unescaped": "write \\\\ for a backslash, or put the text in single quotes",
}


@dataclass(frozen=True, slots=True)
class Document:
    """One file's data, and the means to say where in the file a value stands."""

    file: str
    data: Mapping[str, Any]
    lines: Callable[[], Mapping[Keys, int]]

    @property
    def is_file(self) -> bool:
        """If not, it may be a stranger's: nothing is read from beside it, and it names no other's code."""
        return self.file not in NOT_FILES


def read_documents(
    path: Path, encoding: str | None = None, trusted: bool = False
) -> tuple[list[Document], list[Fault]]:
    """Every file of the curriculum that can be read, the main one first, and why the others cannot.

    A curriculum is one `.toml` file, or a folder with `curriculum.toml` and any other `.toml` files, which
    are read in name order. A `lessons` folder inside it may hold more `[[idea]]` tables. Files can be in
    UTF-8, UTF-16 or Windows-1252, with any line ends. Curly quotes from a word processor are straightened
    where they stand in for TOML's own.
    """
    return _read(partial(_files, path), path, encoding, trusted)


def read_lesson_documents(
    path: Path, encoding: str | None = None, trusted: bool = False
) -> tuple[list[Document], list[Fault]]:
    """As `read_documents`, for the folder of lessons that a curriculum's folder may have."""
    folder = (path.parent if path.name.casefold() == MAIN_FILE else path) / LESSONS_FOLDER
    return _read(
        lambda: _within_limits(_listed(folder), folder) if folder.is_dir() else [], folder, encoding, trusted
    )


def _read(
    find: Callable[[], list[Path]], path: Path, encoding: str | None, trusted: bool
) -> tuple[list[Document], list[Fault]]:
    documents, faults = [], []
    try:
        files = find()
    except FaultyFile as error:
        return [], [error.fault]
    except OSError as error:
        return [], [Fault(str(path), None, f"cannot be read: {error.strerror}")]
    for file in files:
        try:
            quick = _read_quickly(file) if trusted else None
            documents.append(quick or parse_document(str(file), _text_of(file, encoding)))
        except FaultyFile as error:
            faults.append(error.fault)
        except OSError as error:
            faults.append(Fault(str(file), None, f"cannot be read: {error.strerror}"))
    return documents, faults


def _read_quickly(file: Path) -> Document | None:
    """A file that has been checked needs no tidying. None if it has been damaged since."""
    with suppress(ValueError):
        text = file.read_text(encoding="utf-8")
        return Document(str(file), read_shipped(text), cache(lambda: key_lines(text)))
    return None


def _files(path: Path) -> list[Path]:
    if path.name.casefold() == MAIN_FILE and path.is_file():
        path = path.parent
    if path.is_dir():
        files = _listed(path)
        if not files or files[0].name.casefold() != MAIN_FILE:
            raise FaultyFile(str(path), None, f"the folder has no {MAIN_FILE}")
    elif path.is_file():
        files = [path]
    else:
        raise FaultyFile(str(path), None, "this is neither a file nor a folder")
    return _within_limits(files, path)


def _listed(folder: Path) -> list[Path]:
    # Editors and macOS leave hidden companions, such as "._time.toml", beside the real files.
    files = [
        file
        for file in folder.iterdir()
        if file.suffix.casefold() == ".toml" and file.name[0] not in ".~" and file.is_file()
    ]
    # A subject's package may keep its curriculum at its top.
    files = [file for file in files if file.name != "pyproject.toml"]
    return sorted(
        files, key=lambda file: (file.name.casefold() != MAIN_FILE, file.name.casefold(), file.name)
    )


def _within_limits(files: list[Path], path: Path) -> list[Path]:
    if len(files) > MAX_FILES or sum(file.stat().st_size for file in files) > MAX_BYTES:
        limit = f"{MAX_BYTES // 1_000_000} MB in {MAX_FILES} files"
        raise FaultyFile(str(path), None, f"a curriculum can be at most {limit}")
    return files


def _text_of(file: Path, encoding: str | None) -> str:
    with file.open("rb") as content, as_text(content, encoding) as stream, suppress(UnicodeError):
        text = stream.read()
        if "\0" not in text and not text.startswith("{\\rtf"):
            return tidied(text)
    raise FaultyFile(str(file), None, NOT_TEXT)


def tidied(text: str) -> str:
    """Without what editors add unseen. Each line keeps its number."""
    text = text.replace("\u00a0", " ").rstrip("\x1a")
    fenced = _FENCED.fullmatch(text)
    return unicodedata.normalize("NFC", fenced[1] + fenced[2] if fenced else text)


def parse_document(file: str, text: str) -> Document:
    """The data in TOML text. Curly quotes are straightened where that is all that is wrong."""
    if deep := _DEEP_KEY.search(f"\n{text}"):
        raise FaultyFile(file, text.count("\n", 0, deep.start()) + 1, _TOO_DEEP)
    try:
        return _parse(file, text)
    except FaultyFile as first:
        straight = text.translate(_CURLY_QUOTES)
        if straight == text:
            raise
        try:
            return parse_document(file, straight)
        except FaultyFile as second:
            raise max(first, second, key=lambda error: error.fault.line or 0) from None


def _parse(file: str, text: str) -> Document:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_fault(file, text, str(error)) from None
    except RecursionError:
        raise FaultyFile(file, None, _TOO_DEEP) from None
    except ValueError:
        raise FaultyFile(file, None, "a number has too many digits") from None
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        values = (value for part in level for value in (part.values() if isinstance(part, dict) else part))
        level = [value for value in values if isinstance(value, dict | list)]
    if level:
        raise FaultyFile(file, None, _TOO_DEEP)
    return Document(file, data, cache(lambda: key_lines(text)))


def _syntax_fault(file: str, text: str, message: str) -> FaultyFile:
    place = _SYNTAX_PLACE.search(message)
    line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
    message = _SYNTAX_PLACE.sub("", message)[:100]
    advice = [f"; perhaps {fix}" for start, fix in _SYNTAX_ADVICE.items() if message.startswith(start)]
    return FaultyFile(file, line, f"this is not valid TOML ({message}){''.join(advice)}")
