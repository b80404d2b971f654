"""`learnloop simulate`: compare teachers on simulated children."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.common import CurriculumOption, Json, console, or_published, print_json, say
from learnloop.errors import InvalidInput
from learnloop.text import printable

if TYPE_CHECKING:
    from learnloop.curriculum.course import Curriculum
    from learnloop.planning.settings import Tutor
    from learnloop.simulation.comparison import Row
    from learnloop.simulation.trial import Course


class Family(StrEnum):
    SUDDEN = "sudden"
    GRADUAL = "gradual"
    BUGGY = "buggy"
    SLOW = "slow"
    ROTE = "rote"


class Persona(StrEnum):
    KINDERGARTNER = "kindergartner"
    SLOW_KINDERGARTNER = "slow-kindergartner"
    NEEDS_A_PERSON = "needs-a-person"
    WEAK_AT_FRACTIONS = "weak-at-fractions"
    BORROWING = "borrowing"
    ADDS_ACROSS = "adds-across"
    ALWAYS_RIGHT = "always-right"


def command(
    family: Annotated[
        list[Family] | None, typer.Option(help="How the children learn; may be repeated. Default: all four.")
    ] = None,
    children: Annotated[int, typer.Option(min=2, max=10_000, help="Children in each family.")] = 6,
    weeks: Annotated[int, typer.Option(min=1, max=52, help="Weeks of practice, five days each.")] = 6,
    minutes: Annotated[float, typer.Option(min=1, max=45, help="Minutes of practice a day.")] = 10,
    success: Annotated[
        float | None, typer.Option(help="The share of right answers that learnloop aims for.")
    ] = None,
    transcript: Annotated[
        bool,
        typer.Option("--transcript", help="Show one child's practice day by day, in place of the scores."),
    ] = False,
    child: Annotated[
        Persona | None, typer.Option(help="Whose transcript to show, in maths. Default: one of --family.")
    ] = None,
    curriculum: CurriculumOption = None,
    as_json: Json = False,
) -> None:
    """Teach simulated children with learnloop and with tuned baselines, and test them two weeks later."""
    from rich.progress import track

    from learnloop.formats.question_banks.opening import open_curriculum
    from learnloop.planning.settings import Tutor
    from learnloop.simulation.comparison import RULES, compare, tuned
    from learnloop.simulation.trial import Course

    subject, course = open_curriculum(or_published(curriculum)), Course(weeks, minutes)
    tutor = Tutor() if success is None else Tutor(success)
    if transcript or child:
        if as_json:
            raise InvalidInput("A transcript is for reading, so it has no --json.")
        _transcript(subject, tutor, course, child, (family or list(Family))[0])
        return
    results, notes = {}, console(stderr=True)
    for name in track(family or list(Family), "Simulating", console=notes, disable=not notes.is_terminal):
        baselines = [tuned(subject, name, rule, children, course) for rule in RULES]
        results[name.value] = compare(subject, name, tutor, baselines, children, course)
    if as_json:
        print_json(
            {"simulated": True, "families": {name: list(map(_data, rows)) for name, rows in results.items()}}
        )
        return
    for title, rows in results.items():
        _show(title, rows)
    say("These children are simulated; nothing here shows how real children learn. Margins are 95%.")


def _transcript(
    curriculum: "Curriculum", tutor: "Tutor", course: "Course", persona: Persona | None, family: Family
) -> None:
    from learnloop.simulation.personas import NEEDING_HELP, PERSONAS
    from learnloop.simulation.transcript import follow, lines
    from learnloop.simulation.trial import new_child

    if persona and curriculum.name != "maths":
        raise InvalidInput("--child is for the maths curriculum; leave it out for a child of any curriculum.")
    child = (PERSONAS | NEEDING_HELP)[persona](curriculum, 1) if persona else new_child(curriculum, family, 1)
    say(f"A simulated child in grade {child.grade or 'K'}; nothing here shows how real children learn.\n")
    for line in lines(follow(child, tutor, course)):
        typer.echo(printable(line))


def _data(row: "Row") -> dict[str, object]:
    measures = {name: getattr(row, name)._asdict() for name in row._fields[1:]}
    return {"teacher": row.teacher, **measures}


def _show(family: str, rows: list["Row"]) -> None:
    from rich.table import Table

    headings = ("Teacher", "Skills gained and kept", "Against best baseline", "Right answers")
    table = Table(*headings, title=f"Simulated '{family}' children", box=None, title_justify="left")
    for row in rows:
        table.add_row(
            row.teacher,
            "{:.1f} +/- {:.1f}".format(*row.gained),
            "{:.2f} +/- {:.2f}".format(*row.against_best),
            f"{row.success.value:.0%}",
        )
    console().print(table, "")
