"""`learnloop homework`: mark and log a sheet from school."""

from contextlib import closing
from datetime import date, datetime, timedelta, tzinfo
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli.common import (
    At,
    CurriculumOption,
    Db,
    Json,
    ModelOption,
    Name,
    open_engine,
    parse_time,
    print_json,
    repeated_options,
    say,
)
from learnloop.cli.correcting import say_how_to_undo
from learnloop.cli.text_file import text_of
from learnloop.errors import InvalidInput
from learnloop.explaining.working import as_asked
from learnloop.program import program
from learnloop.reports import marking
from learnloop.reports.words import followed, shell_word, short_date, shortened
from learnloop.text import count_of, printable

if TYPE_CHECKING:
    from learnloop.curriculum.course import Curriculum
    from learnloop.engine.intake.homework import Homework, HomeworkLine

# A line of a terminal or two.
_SHOWN_CHARS = 160


def command(
    name: Name,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A text file, or - for standard input.")],
    at: At = None,
    replace: Annotated[bool, typer.Option("--replace", help="This text corrects an earlier sheet.")] = False,
    sheet_id: Annotated[
        str | None, typer.Option("--sheet", metavar="ID", help="With --replace, the sheet that is meant.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Mark the sheet, but save nothing.")] = False,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Mark and log a sheet typed as text, with a problem and its answer on each line: 52 - 38 = 26.

    End a word problem's line with its right answer, like \\[key: 14]. The same text on one day counts once.

    Other lines that are read: 6x7 42; 38 ÷ 7 = 5 r 3; Half of 18 = 9; 45 < 54; Order: 3, 1, 2 = 1, 2, 3; Is
    51 prime? no; 45 minutes after 3:30 = 4:15; 320 cm = 3 m 20 cm; lettered choices; and several problems
    on a line. Put square brackets round what was written in a gap. Of a chain of working, the last answer
    is marked. An answer can stand on the next line, or under a column sum.

    Titles and printed examples are passed over. An instruction, such as "Round to the nearest ten",
    "Estimate" or "Write each in simplest form", holds until the next heading. Any usual rounding is a right
    estimate, and one that is out by more than a third is wrong. A line that is not wholly understood is
    named, and not marked. A sheet can have 1,000 lines of 2,000 characters, 4,000 problems and a million
    characters. A sheet that only another subject can mark goes to that one, unless you give --curriculum.

    Any other text, another day, or a time over 30 minutes from the sheet's is new work. With --replace,
    give the whole sheet: it takes the place of the one most like it among the last 20, or on the day --at,
    and lines that it lacks are taken off. With --sheet as well, --at moves it to that day. A sheet is one
    session, and adds no minutes. A voided answer stays voided when its sheet is replaced.
    """
    from learnloop.engine.courses import Courses
    from learnloop.engine.intake.homework import MAX_SHEET_CHARS, record_homework, subject_of

    if sheet_id and not replace:
        raise InvalidInput("--sheet names the sheet to correct, so it needs --replace.")
    with closing(Courses(open_engine(db, curriculum, model))) as courses:
        own, text = courses.main.curriculum.name, text_of(file, MAX_SHEET_CHARS + 1, "sheet")
        subject = subject_of(courses, own, text)
        if subject != own and curriculum:
            raise InvalidInput(f"This looks like {subject}, not {own}; give --curriculum {subject}.")
        learner = courses.engine(subject).learner(name)
        where = clock.zone(learner.timezone)
        sheet = record_homework(
            learner, text, at=_time_or_day(at, where), dry_run=dry_run, replace=sheet_id or replace
        )
    if as_json:
        print_json(sheet.to_dict())
    else:
        if subject != own:
            say(f"This is {subject}, so it is marked as {subject}.")
        _show_lines(learner.curriculum, sheet)
    if all(line.correct is None for line in sheet.lines):
        raise InvalidInput("No line could be marked, so nothing was saved.")
    if not as_json:
        _summarise(learner.name, sheet, dry_run)
        _say_which_sheet(name, sheet, where, replace, dry_run, repeated_options(learner, curriculum, db))


def _time_or_day(typed: str | None, where: tzinfo) -> datetime | date | None:
    """A bare date stays one, so that it finds a sheet of any hour."""
    if (at := parse_time(typed, where)) is None:
        return None
    day = at.astimezone(where).date()
    return day if ":" not in str(typed) and abs(at - clock.on_date(day, where)) < timedelta(minutes=1) else at


def _show_lines(curriculum: "Curriculum", sheet: "Homework") -> None:
    for heading in sheet.headings:
        say(f"Heading: {_short(heading)}", "dim")
    numbered = any(line.label for line in sheet.lines)
    for place, line in enumerate(sheet.lines, 1):
        label = line.label if numbered else str(place)
        lead = f"{label:>3}. " if label else " " * 5
        if line.correct is None:
            say(f"{lead}Not marked. Line {line.number} says: {_short(line.text)}", "yellow")
            say(f"     {line.trouble}", "yellow")
        else:
            notes = filter(None, ("corrected" * bool(line.replaces), marking.standing(line.status)))
            said = _as_marked(curriculum, line) + "".join(f" [{note}]" for note in notes)
            say(lead + said, None if line.correct else "red")
    for removed in sheet.removed:
        say(f"Taken off the sheet: {_short(removed)}", "yellow")


def _as_marked(curriculum: "Curriculum", line: "HomeworkLine") -> str:
    if line.problem and line.diagnosis:
        said = marking.verdict(curriculum, line.problem, line.answer, line.diagnosis)
        return printable(followed(as_asked(line.problem), said))
    return followed(_short(line.text), f"you marked it {'right' if line.correct else 'wrong'}")


def _short(text: str) -> str:
    return printable(shortened(text, _SHOWN_CHARS))


def _summarise(name: str, sheet: "Homework", dry_run: bool) -> None:
    say(f"{name}: {marking.homework_score(sheet)}.", "bold")
    if changes := marking.homework_changes(sheet):
        say(f"{'This was a dry run. It would save' if dry_run else 'Saved'} {changes}.")
    else:
        say(marking.NOTHING_NEW)
    if left := marking.unmarked(sheet):
        again = "run it again" if dry_run and sheet.new else "run it again with --replace"
        say(f"{left}. Fix the sheet and {again}.")


def _say_which_sheet(
    name: str, sheet: "Homework", where: tzinfo, replace: bool, dry_run: bool, options: str
) -> None:
    def told(at: datetime) -> str:
        return f"{short_date(at.astimezone(where).date())}, {at.astimezone(where):%H:%M}"

    if replace:
        say(f"This is the sheet of {told(sheet.at)}.")
    elif any(line.status == "differs" for line in sheet.lines):
        say("To put this text in the place of the saved sheet, add --replace.")
    elif not sheet.new and not any(line.new for line in sheet.lines):
        say(marking.DONE_AGAIN)
    day = sheet.at.astimezone(where).date()
    alike = [each for each in sheet.earlier if each.shared and each.at.astimezone(where).date() == day]
    if sheet.new and alike:
        other = alike[0]
        say(f"The sheet of {told(other.at)} has {count_of(other.shared, 'problem')} in common. Both count.")
        first = "" if dry_run else f"run '{program()} void {shell_word(name)} --session{options}', and then "
        say(f"If this only corrects that one, {first}add --replace --sheet {other.id}", "dim")
    if sheet.correction:
        say_how_to_undo(name, sheet.correction, options)
