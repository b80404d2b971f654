"""Opening users' files: gzipped or not, in whatever encoding they were saved, within stated limits."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from learnloop.errors import FileError, InvalidInput
from learnloop.text import quoted

MEGABYTE = 2**20
# Above the largest public tutor logs, which are 5 to 6 GB of text.
MAX_BYTES = 8192 * MEGABYTE
# Logs shrink 5 to 100 times when packed. Small files may shrink further and do no harm.
MAX_PACKING_RATIO = 250
HARMLESS_BYTES = 64 * MEGABYTE

Progress = Callable[[int, int], None]
"""Told how many bytes have been read, and of how many."""

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "is an old .xls or a password-protected workbook; save it as .xlsx or .csv",
    b"SQLite format 3": "is a database; use 'learnloop export' to make a file from it",
    b"%PDF": "is a PDF; save the table as .csv or .xlsx",
    b"\xfd7zXZ": "is packed with xz; unpack it first",
    b"BZh91AY": "is packed with bzip2; unpack it first",
}


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Deciding byte by byte needs no pass over the whole file, and copes with two files joined into one.
codecs.register_error("learnloop.cp1252", _as_windows_text)


def users_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InvalidInput(f"The file must be given as a path, not {quoted(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for "~x")


def name_of(path: Path) -> str:
    """The file as messages name it."""
    return quoted(path.name or path, 80)


def check_unpacked_size(path: Path, unpacked: int, packed: int) -> None:
    if unpacked > MAX_BYTES:
        raise FileError(f"{name_of(path)} holds more than {MAX_BYTES // 2**30} GB; split it into parts.")
    if unpacked > max(HARMLESS_BYTES, packed * MAX_PACKING_RATIO):
        raise FileError(f"{name_of(path)} unpacks to more than {MAX_PACKING_RATIO} times its size.")


class _Metered(io.RawIOBase):
    """The unpacked bytes of a file, counted as they are read."""

    def __init__(self, path: Path, stored: io.BufferedReader, progress: Progress | None) -> None:
        self._path, self._stored, self._progress = path, stored, progress
        self._size = path.stat().st_size
        self._content = gzip.GzipFile(fileobj=stored) if stored.peek(2).startswith(b"\x1f\x8b") else stored
        self._given = 0
        check_unpacked_size(path, self._size, self._size)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._content.readinto(buffer)
        self._given += count
        check_unpacked_size(self._path, self._given, self._stored.tell())
        if self._progress:
            self._progress(self._stored.tell(), self._size)
        return count


@contextmanager
def open_bytes(path: Path, progress: Progress | None = None) -> Iterator[io.BufferedReader]:
    """The file's content, unpacked if it is gzipped. A failure to read it becomes a `FileError`."""
    try:
        if not path.exists():
            raise FileError(f"There is no file at {quoted(path, 200)}.")
        if not path.is_file():
            raise FileError(f"{name_of(path)} is {'a folder' if path.is_dir() else 'no ordinary file'}.")
        with path.open("rb") as stored:
            yield io.BufferedReader(_Metered(path, stored, progress), 2**16)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise FileError(f"{name_of(path)} is a gzip file that is damaged or cut short.") from None
    except OSError as error:
        raise FileError(f"Cannot read {name_of(path)}: {error.strerror or error}.") from None


def is_workbook(path: Path) -> bool:
    with open_bytes(path) as content:
        return content.read(4) == b"PK\x03\x04"


@contextmanager
def open_text(path: Path, encoding: str | None = None, progress: Progress | None = None) -> Iterator[TextIO]:
    """The file's text, with every kind of line end as "\\n"."""
    with open_bytes(path, progress) as content:
        found = _encoding_of(path, content.peek(1024)[:1024])
        chosen = encoding or found
        try:
            yield _decoder(content, chosen, "learnloop.cp1252" if not encoding and "-8" in found else None)
        except UnicodeError:
            raise FileError(f"{name_of(path)} is not valid {chosen} text; save it again as UTF-8.") from None


def _decoder(content: BinaryIO, encoding: str, errors: str | None) -> TextIO:
    try:
        return io.TextIOWrapper(content, encoding, errors)
    except LookupError:
        raise InvalidInput(f"{quoted(encoding)} is not an encoding; use a name like cp1251.") from None


def _encoding_of(path: Path, start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    for mark, what in _OTHER_FILES.items():
        if start.startswith(mark):
            raise FileError(f"{name_of(path)} {what}.")
    # Latin text in UTF-16 has a zero in every other byte.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    if sum(byte < ord("\t") for byte in start) > max(2, len(start) / 50):
        raise FileError(f"{name_of(path)} is not text or a spreadsheet.")
    return "utf-8"
