"""`learnloop simulate`: compare teachers on simulated children."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.common import CurriculumOption, Json, console, print_json, say

if TYPE_CHECKING:
    from learnloop.simulation.comparison import Row


class Family(StrEnum):
    SUDDEN = "sudden"
    GRADUAL = "gradual"
    BUGGY = "buggy"


def command(
    family: Annotated[
        list[Family] | None, typer.Option(help="How the children learn; may be repeated. Default: all three.")
    ] = None,
    children: Annotated[int, typer.Option(min=2, max=10_000, help="Children in each family.")] = 6,
    weeks: Annotated[int, typer.Option(min=1, max=52, help="Weeks of practice, five days each.")] = 6,
    minutes: Annotated[float, typer.Option(min=1, max=45, help="Minutes of practice a day.")] = 10,
    success: Annotated[
        float | None, typer.Option(help="The share of right answers that learnloop aims for.")
    ] = None,
    curriculum: CurriculumOption = None,
    as_json: Json = False,
) -> None:
    """Teach simulated children with learnloop and with tuned baselines, and test them two weeks later."""
    from rich.progress import track

    from learnloop.formats.questions import open_curriculum
    from learnloop.planning.planner import Tutor
    from learnloop.simulation.comparison import RULES, compare, tuned
    from learnloop.simulation.trial import Course

    subject, course = open_curriculum(curriculum), Course(weeks, minutes)
    tutor = Tutor() if success is None else Tutor(success)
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
