"""`learnloop words`: this week's spelling list."""

import re
import sys
from datetime import date
from os.path import isfile
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli.commands.goal import coming_day
from learnloop.cli.common import Db, Json, Name, open_engine, print_json, repeated_options, say
from learnloop.cli.text_file import text_of
from learnloop.errors import InvalidInput
from learnloop.program import program
from learnloop.reports import word_lists
from learnloop.reports.words import shell_word
from learnloop.text import quoted

if TYPE_CHECKING:
    from learnloop import WordList
    from learnloop.formats.word_lists.reading import TypedList


def command(
    name: Name,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD]...",
            help="Words, each with a sentence if you like: 'their: It is their dog.' Or a file, or -.",
        ),
    ] = None,
    file: Annotated[
        str | None, typer.Option("--file", metavar="FILE", help="A file of words, or - for standard input.")
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="DATE", help="The day of the test, such as Friday or '14 March'.")
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Add to the list, in place of replacing it.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="End the list.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what is taken as a word, and save nothing.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Save without asking you to check the words.")
    ] = False,
    curriculum: Annotated[str, typer.Option(help="A spelling curriculum of your own.")] = "spelling",
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Set this week's spelling words, which come first in spelling practice. With none, show the list.

    Give the list as the school sent it: numbered, in columns, with commas, or as a CSV file with the
    columns word and sentence. "ice cream" is one entry, usual(ly) and child/children are two each, and
    titles and notes are passed over. Where most words start with a capital, only days, months and
    well-known names keep theirs. A list can have 500 entries, each of up to 45 letters in six words, with a
    sentence of 240 characters. Its text can have 5,000 lines.

    A word that is missed comes back after two other problems, up to three times a day. After the list ends,
    at most four of its words come back in a session. Sounds are from the CMU Pronouncing Dictionary, which
    is American, so a spelling that sounds right only in another accent may go unnamed.
    """
    from learnloop.cli.terminal.word_check import checked, show_reading
    from learnloop.formats.word_lists.reading import merged

    (given, remarks), is_sure = _given(words or [], file)
    if clear and (given or by or add or dry_run):
        raise InvalidInput("--clear ends the list, so give no words or other options with it.")
    if dry_run and not given:
        raise InvalidInput("--dry-run shows how a list is read, so give its words or its file.")
    with open_engine(db, curriculum) as engine:
        learner = engine.learner(name)
        found, today = learner.words(), clock.now().astimezone(clock.zone(learner.timezone)).date()
        if by is not None and not (given or found.words):
            raise InvalidInput("There is no list yet; give its words before --by.")
        day = None if by is None else coming_day(by, learner.timezone)
        if dry_run:
            read = {"words": [each._asdict() for each in given], "warnings": remarks}
            if as_json:
                print_json(read)
            else:
                show_reading(given, remarks)
            return
        if not (is_sure or yes or as_json) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            given, remarks = checked(merged(given), remarks), []
            if not given:
                say(word_lists.NOT_SAVED)
                return
        if given or clear or by is not None:
            keep = add or not (given or clear)
            day = day or (found.by if keep and found.by and found.by >= today else None)
            kept = [(each.word, each.sentence) for each in found.words if keep]
            found = learner.set_words(merged([*kept, *given]), by=day)
        options = repeated_options(learner, curriculum, db)
    if as_json:
        print_json(found.to_dict() | {"warnings": [*remarks, *found.warnings]})
    elif not found.words:
        say(word_lists.ENDED if clear else f"{learner.name} has no spelling list at present.")
    else:
        _show(learner.name, found, today)
        for remark in (*remarks, *found.warnings):
            say(remark, "yellow")
        say(f"\nTo practise: {program()} practice {shell_word(name)}{options}")


def _given(words: list[str], file: str | None) -> tuple["TypedList", bool]:
    """What was read, and whether that is beyond doubt."""
    from learnloop.formats.word_lists.reading import MAX_LIST_CHARS, TypedList, is_plain, read_list
    from learnloop.subjects.spelling.lists import misspelt

    if file is None and len(words) == 1 and (words[0] == "-" or _is_a_path(words[0])):
        file, words = words[0], []
    texts = [*([] if file is None else [text_of(file, MAX_LIST_CHARS + 1, "list")]), *words]
    given = TypedList([], [])
    for text in texts:
        entries, remarks = read_list(text)
        given.entries.extend(entries)
        given.remarks.extend(remarks or ([] if entries else [f"There is no word in {quoted(text)}."]))
    if texts and not given.entries:
        raise InvalidInput(word_lists.NO_WORDS)
    return given, is_plain(" ".join(texts), given.entries) and not misspelt(word for word, _ in given.entries)


def _is_a_path(text: str) -> bool:
    """No word could be week3.txt or lists/3. But child/children is two, unless there is such a file."""
    if re.fullmatch(r"[a-zA-Z'’]+(?:/[a-zA-Z'’]+)+", text):
        return isfile(text)  # noqa: PTH113 (Path's can raise)
    return bool(re.fullmatch(r".*\w\.[a-zA-Z]{2,4}|\S*[/\\]\S*", text))


def _show(name: str, found: "WordList", today: date) -> None:
    say(f"{word_lists.heading(name, found, today)}:")
    width, begun = max(len(each.word) for each in found.words), any(e.status != "new" for e in found.words)
    for each in found.words:
        status = f"{word_lists.STATUS[each.status]:18}" if begun else ""
        say(f"  {each.word:{width}}  {status}{each.sentence}".rstrip())
