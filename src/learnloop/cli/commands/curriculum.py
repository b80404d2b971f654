"""`learnloop curriculum`: start, check and draw a curriculum."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from learnloop.cli.common import Json, or_published, print_json, say
from learnloop.program import program
from learnloop.text import count_of

app = typer.Typer(help="Start, check and draw a curriculum.", no_args_is_help=True)

Which = Annotated[
    str,
    typer.Argument(
        metavar="CURRICULUM", help="A TOML file, a folder, a spreadsheet, or maths, spelling or measures."
    ),
]


@app.command()
def new(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The folder, or the .toml file, to make.")],
    sheet: Annotated[
        Path | None,
        typer.Option("--from", metavar="SHEET", help="A .csv or .xlsx with the columns question and answer."),
    ] = None,
) -> None:
    """Write a small curriculum to edit, or make one from a spreadsheet of questions."""
    from learnloop.formats.question_banks.new_curriculum import write_curriculum

    say(f"Wrote {write_curriculum(path, sheet)}. Change it in any text editor, then run:")
    shown = f'"{path}"' if " " in str(path) else str(path)
    # A bare "spelling" would mean the bundled curriculum.
    shown = f"./{shown}" if shown.isalpha() else shown
    say(f"  {program()} curriculum check {shown}")
    say(f"  {program()} practice NAME --curriculum {shown}")


@app.command()
def check(curriculum: Which, json: Json = False) -> None:
    """List every fault with its file, line and cause. Exits with 1 if any is more than a warning."""
    from learnloop.curriculum.drawing import size_of, standards_of, uncovered
    from learnloop.curriculum.loader import RESERVED
    from learnloop.curriculum.tables import MAX_FAULTS
    from learnloop.formats.question_banks.opening import check_curriculum

    reading = check_curriculum(curriculum)
    if curriculum in RESERVED and Path(curriculum).exists():
        print(f"This is the bundled {curriculum}. For the one here, write ./{curriculum}.", file=sys.stderr)
    warnings = sum(fault.warning for fault in reading.faults)
    tally = f"{count_of(len(reading.faults) - warnings, 'fault')}, {count_of(warnings, 'warning')}"
    if json:
        data = {"ok": reading.curriculum is not None, "faults": list(map(asdict, reading.faults))}
        if reading.curriculum and (described := reading.curriculum.coverage.standards):
            data["standards"] = {"described": len(described), "not_covered": uncovered(reading.curriculum)}
        print_json(data)
    else:
        for fault in reading.faults:
            say(f"{'warning' if fault.warning else 'fault'}: {fault}", "yellow" if fault.warning else "red")
        if len(reading.faults) >= MAX_FAULTS:
            say("There may be more: fix these and check again.")
        if reading.curriculum:
            say(f"{reading.curriculum.title} is ready to use: {size_of(reading.curriculum)}, {tally}.")
            if covered := standards_of(reading.curriculum):
                say(covered)
    if reading.curriculum is None:
        print(f"The curriculum cannot be used yet: {tally}.", file=sys.stderr)
        raise typer.Exit(1)


@app.command()
def show(
    curriculum: Which = "maths",
    skill: Annotated[
        str | None,
        typer.Option(help="Preview only this skill or topic, with its hints, steps and explanations."),
    ] = None,
    variants: Annotated[int, typer.Option(min=0, max=100, help="How many to preview of each template.")] = 3,
    lessons: Annotated[bool, typer.Option("--lessons", help="Preview the lessons instead.")] = False,
    seed: Annotated[int, typer.Option(help="Another number gives the lessons other examples.")] = 0,
    json: Json = False,
) -> None:
    """Draw the skills, each under one that it builds on, and preview their templates."""
    from learnloop.curriculum.drawing import as_data, draw
    from learnloop.curriculum.previews import lesson_previews, preview_lines, previews
    from learnloop.formats.question_banks.opening import open_curriculum

    opened = open_curriculum(or_published(curriculum))
    if lessons:
        is_id = skill in opened.skills or skill in opened.misconceptions
        ids = tuple(opened.skills) if skill is None else (skill,) if is_id else opened.find(skill)
        say("\n".join(lesson_previews(opened, ids, seed)).lstrip("\n"))
        return
    templated = (id for id in opened.skills if id in opened.subject.templated and id not in opened.outside)
    shown = previews(opened, templated if skill is None else opened.find(skill), variants)
    if json:
        print_json(as_data(opened) | {"variants": shown})
    else:
        lines = [*(draw(opened) if skill is None else ()), *preview_lines(shown, in_full=skill is not None)]
        say("\n".join(lines).lstrip("\n"))
