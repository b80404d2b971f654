"""`learnloop practice`: a session for the child, and then a summary for the parent."""

from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from learnloop import clock
from learnloop.cli.common import CurriculumOption, Db, ModelOption, Name, parse_grade
from learnloop.cli.terminal.screen import Screen
from learnloop.cli.terminal.waiting import patiently
from learnloop.errors import Conflict, InvalidInput, UnknownLearner

if TYPE_CHECKING:
    from learnloop import Engine, Learner, Summary


def _llm_option(name: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Wording by an LLM (optional)")


def command(
    name: Name,
    grade: Annotated[
        str | None, typer.Option(metavar="G", help="The school grade, such as 2, K or 'Year 3'.")
    ] = None,
    problems: Annotated[int | None, typer.Option(metavar="N", help="How many problems. Default: 12.")] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Stop after about this long. No clock is shown.")
    ] = None,
    success: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="The share of right answers to aim for; 0.9 is gentle but slow."),
    ] = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
    llm_url: Annotated[str | None, _llm_option("--llm-url", "An OpenAI-compatible server.", "URL")] = None,
    llm_model: Annotated[str | None, _llm_option("--llm-model", "The model's name there.", "NAME")] = None,
    no_llm: Annotated[bool, _llm_option("--no-llm", "Use the built-in wording, whatever is set.")] = False,
) -> None:
    """Practise. A new name adds a learner. The child can type ? for a hint, skip, or quit.

    They can also type "show me how" for a lesson, and "together" or "steps" when help with a problem's steps
    is offered. Answers that are piped in, one a line, get no second try and no steps.
    """
    from learnloop import Engine, Tutor, configured_phraser
    from learnloop.cli.terminal.session import TerminalSession

    if problems is not None and problems < 1:
        raise InvalidInput(f"--problems must be 1 or more, not {problems}.")
    if minutes is not None and not 0 < minutes < float("inf"):
        raise InvalidInput(f"--minutes must be a number above 0, not {minutes:g}.")
    school_grade = parse_grade(grade)
    # 85 can only mean 85%.
    tutor = Tutor() if success is None else Tutor(success / 100 if 50 <= success <= 100 else success)
    phraser = None if no_llm else configured_phraser(llm_url, llm_model)
    if phraser:
        phraser.warm_up()
    screen = Screen()
    with Engine(
        db, curriculum=curriculum, model=model, planner=tutor, phraser=phraser, create=False
    ) as engine:
        learner = patiently(lambda: _greeted(engine, name, school_grade, screen))
        # A pipe holds one answer a line, written without seeing the feedback.
        start = partial(
            learner.start_session,
            problems=problems,
            minutes=minutes,
            tries=2 if screen.live else 1,
            text_only=True,
        )
        session = patiently(start)
        TerminalSession(session, engine.curriculum, screen).run()
        _sum_up(patiently(session.finish), screen)
        if trouble := engine.phraser_trouble:
            screen.show(f"\nThe built-in wording was used in place of the LLM's. {trouble}", "dim")


def _greeted(engine: "Engine", name: str, grade: int | None, screen: Screen) -> "Learner":
    try:
        learner = engine.learner(name)
    except UnknownLearner:
        alike = get_close_matches(name, [other.name for other in engine.learners()], n=1)
        try:
            learner = engine.add_learner(name, grade=grade, timezone=clock.machine_zone())
        except Conflict:
            # Another terminal has just added them.
            learner = engine.learner(name)
        screen.show(
            f"Welcome, {learner.name}! Some of these may be too easy or too hard. That's fine.", "bold"
        )
        if alike:
            screen.show(f"({learner.name} is a new learner. If you meant {alike[0]}, quit and start again.)")
        return learner
    if grade not in (None, learner.grade):
        learner.set_profile(grade=grade)
        screen.show(f"({learner.name} is now in {f'grade {grade}' if grade else 'kindergarten'}.)")
    screen.show(f"Hello again, {learner.name}!", "bold")
    return learner


def _sum_up(summary: "Summary", screen: Screen) -> None:
    opening, _, gains = summary.for_child.partition("\n")
    screen.show(f"\n{opening}", "bold")
    if gains:
        screen.show(gains)
    screen.show("\n--- For the parent ---", "cyan")
    screen.show(summary.tally)
    for heading, lines in summary.sections.items():
        screen.show(heading, "bold")
        screen.show("\n".join(f"- {line}" for line in lines), indent="  ")
