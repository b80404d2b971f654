"""Writing a new curriculum file: a commented starter, or a spreadsheet's questions."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import tomli_w

from learnloop.bundled import bundled
from learnloop.curriculum.documents import MAIN_FILE
from learnloop.curriculum.loader import FORMAT, RESERVED, assemble
from learnloop.errors import FileError
from learnloop.formats.question_banks.opening import SHEET_SUFFIXES
from learnloop.formats.question_banks.sheet import id_for, read_question_sheet
from learnloop.text import quoted


def write_curriculum(path: Path, sheet: Path | None = None) -> Path:
    """Make the file `path`, or a folder if it does not end in .toml, and return the file."""
    if path.suffix.casefold() in SHEET_SUFFIXES:
        raise FileError(
            f"Name the new curriculum, then the spreadsheet: new NAME --from {quoted(path, 200)}."
        )
    file = path if path.suffix.casefold() == ".toml" else path / MAIN_FILE
    title = file.resolve().parent.name if file.name == MAIN_FILE else file.stem
    name = f"my-{id_for(title)}" if id_for(title) in RESERVED else id_for(title)
    head = {"format": FORMAT, "name": name, "title": title[:1].upper() + title[1:]}
    if sheet:
        document, faults = read_question_sheet(sheet)
        assemble([document], sheet, faults).accepted()
        body = "\n".join(
            text for key in ("misconception", "skill") for text in _under(key, document.data.get(key, ()))
        )
    else:
        body = (bundled("curricula") / "starter.toml").read_text(encoding="utf-8")
    note = "# Progress is stored under the name, so keep it once a child has started.\n"
    try:
        _create(file, f"{note}{tomli_w.dumps(head)}\n{body}")
    except FileExistsError as error:
        raise FileError(f"{quoted(error.filename, 200)} already exists; choose another name.") from None
    except OSError as error:
        raise FileError(f"Cannot write {quoted(file, 200)}: {str(error.strerror).lower()}.") from None
    return file


def _under(heading: str, tables: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """Each under its own heading. tomli_w puts short ones in a list, which no heading can add to."""
    for table in tables:
        plain = tomli_w.dumps({key: value for key, value in table.items() if key not in ("wrong", "item")})
        wrong = (f"wrong.{tomli_w.dumps({id: texts})}" for id, texts in table.get("wrong", {}).items())
        yield f"[[{heading}]]\n{plain}{''.join(wrong)}"
        yield from _under(f"{heading}.item", table.get("item", ()))


def _create(file: Path, text: str) -> None:
    """A failure leaves nothing behind, not even the folders that were made for the file."""
    with ExitStack() as undo:
        for folder in reversed(file.parents):
            if not folder.is_dir():
                folder.mkdir()
                undo.callback(folder.rmdir)
        with file.open("x", encoding="utf-8") as out:
            undo.callback(file.unlink)
            out.write(text)
        undo.pop_all()
