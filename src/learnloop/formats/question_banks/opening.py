"""Opening any curriculum that a user names, a spreadsheet of questions included."""

from pathlib import Path

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.loader import Reading, assemble, load_curriculum, read_curriculum

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".gz", ".zip")


def open_curriculum(name_or_path: Curriculum | str | Path | None = None) -> Curriculum:
    """A bundled curriculum by name, one in TOML or in a spreadsheet of questions, or one that is open."""
    if isinstance(name_or_path, Curriculum):
        return name_or_path
    sheet = _sheet(name_or_path)
    return _read_sheet(sheet).accepted() if sheet else load_curriculum(name_or_path)


def check_curriculum(name_or_path: str | Path | None) -> Reading:
    """Like `open_curriculum`, but faults are listed rather than raised."""
    sheet = _sheet(name_or_path)
    return _read_sheet(sheet) if sheet else read_curriculum(name_or_path)


def _sheet(wanted: object) -> Path | None:
    if not isinstance(wanted, str | Path):
        return None
    name = str(wanted).casefold()
    # Notepad and TextEdit add .txt to a file's name unasked.
    return Path(wanted) if name.endswith(SHEET_SUFFIXES) and not name.endswith(".toml.txt") else None


def _read_sheet(path: Path) -> Reading:
    from learnloop.formats.question_banks.sheet import read_question_sheet

    document, faults = read_question_sheet(path)
    return assemble([document], path, faults)
