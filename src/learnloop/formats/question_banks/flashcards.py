"""Flashcards without headings, as Anki and Quizlet export them: a front and a back on each line."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from learnloop.formats.files import is_workbook, open_text
from learnloop.formats.question_banks.card_text import as_text, gap_cards, has_gaps, needs_its_picture
from learnloop.formats.question_banks.columns import is_faulty_header
from learnloop.formats.tables import workbook
from learnloop.formats.tables.delimited import numbered_lines, split_rows
from learnloop.formats.tables.table import HEADER_WITHIN_LINES, Header, Row

# Anki's manual, "Text Files", lists the `#key:value` lines that may stand at the top.
_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|(?:guid|notetype|deck|tags) column):(.*)", re.IGNORECASE
)
_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
_SPECIAL_COLUMNS = ("guid column", "notetype column", "deck column", "tags column")
# Commas are in all sorts of files, so it takes a few lines of exactly two cells to look like cards.
CARDS_TO_BE_SURE = 3

Rows = Iterator[tuple[int, list[str]]]


def read_cards(path: Path) -> Iterator[Row]:
    """Each card as a row of a question sheet; none if the file does not look like cards.

    Flashcards need no headings: a text file has a front and a back on each line, as Anki and Quizlet export
    it. With a separator other than a tab, it needs three cards or more, and exactly two columns. Anki's
    `#separator`, `#html` and `#deck column` lines are followed: each deck is a skill, and markup becomes
    plain text. Each number in a cloze note makes a card with a gap to fill. Pictures and sounds are not read,
    and a card that needs one is left out with a warning.

    Either half of the back `little / tiny` is right, `(a) kitten` is right with or without the "a", and
    commas may be left out. A front that asks for a formula, a list or a number of things needs the whole
    back. Two cards with one front take either back.
    """
    if is_workbook(path):
        for sheet, rows in workbook.sheets(path):
            top = list(islice(rows, HEADER_WITHIN_LINES))
            if _are_cards([cells for _, cells in top], is_usual=False):
                yield from _cards((row for part in (top, rows) for row in part), {}, sheet)
        return
    with open_text(path) as text:
        top_lines = list(islice(numbered_lines(path, text), HEADER_WITHIN_LINES))
    stated = {found[1].lower(): found[2] for _, line in top_lines if (found := _DIRECTIVE.match(line))}
    named = stated.get("separator", "")
    given = _SEPARATORS.get(named.strip().lower(), named[:1].strip('"'))
    for separator in [given] if given else ["\t", ";", ",", "|"]:
        lines = (line for line in top_lines if not _is_comment(line[1]))
        if given or _are_cards([cells for _, cells in split_rows(lines, separator)], separator == "\t"):
            with open_text(path) as text:
                lines = (line for line in numbered_lines(path, text) if not _is_comment(line[1]))
                yield from _cards(split_rows(lines, separator), stated, None)
            return


def _is_comment(line: str) -> bool:
    """Anki puts quotes round a card that starts with #. Quizlet does not, but its cards have a tab."""
    return line.startswith(("#", "```")) and ("\t" not in line.strip() or bool(_DIRECTIVE.match(line)))


def _is_a_card(fields: list[str]) -> bool:
    return len(fields) > 1 or any(map(has_gaps, fields))


def _are_cards(rows: list[list[str]], is_usual: bool) -> bool:
    filled = [cells for row in rows if _is_a_card(cells := [cell.strip() for cell in row if cell.strip()])]
    if not filled or is_faulty_header(filled[0]):
        return False
    return is_usual or (len(filled) >= CARDS_TO_BE_SURE and all(len(cells) == 2 for cells in filled))


def _cards(rows: Rows, stated: dict[str, str], sheet: str | None) -> Iterator[Row]:
    numbers = {key: stated.get(key, "").strip() for key in _SPECIAL_COLUMNS}
    special = {key: int(number) - 1 for key, number in numbers.items() if re.fullmatch(r"[1-9]\d?", number)}
    is_html = stated.get("html", "").strip().lower() == "true"
    header, started = Header(["front", "back", "skill"], sheet), False
    for line, cells in rows:
        fields = [cell.strip() for at, cell in enumerate(cells) if at not in special.values()]
        fields = [field for field in fields if field] if not stated else fields
        # Above the first card, a line of one cell is a title.
        started = started or _is_a_card(fields)
        if not started or not any(fields) or fields == ["\x1a"]:
            continue
        front, back, *_ = *fields, ""
        if is_html:
            front, back = "" if needs_its_picture(front) else as_text(front), as_text(back)
        deck = dict(enumerate(cells)).get(special.get("deck column", -1), stated.get("deck", ""))
        for sides in gap_cards(front) if has_gaps(front) else [(front, back)]:
            yield Row(line, [*sides, deck.strip().replace("::", ": ")], header)
