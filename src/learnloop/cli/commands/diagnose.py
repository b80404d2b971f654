"""`learnloop diagnose`: explain one answer."""

import json
from typing import Annotated, Any

import typer

from learnloop.cli.common import CurriculumOption, Json, or_published, print_json, say
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.tracing import WrongStep
from learnloop.diagnosis.causes import SLIP, Diagnosis
from learnloop.errors import InvalidInput
from learnloop.text import mid_sentence

ProblemText = Annotated[str, typer.Argument(metavar="PROBLEM", help="Such as '52 - 38'.")]
AnswerText = Annotated[str, typer.Argument(metavar="ANSWER", help="What the child wrote.")]
KeyText = Annotated[str | None, typer.Option("--key", help="The right answer, for any word problem.")]
WorkingText = Annotated[
    str | None,
    typer.Option(
        "--working", metavar="JSON", help="""What they wrote on the way: '{"borrows": [12, ""]}'."""
    ),
]

CAUSES_SHOWN = 3


def command(
    problem: ProblemText,
    answer: AnswerText,
    curriculum: CurriculumOption = None,
    as_json: Json = False,
    key: KeyText = None,
    working: WorkingText = None,
) -> None:
    """Explain one answer, with no learner and no database."""
    from learnloop.engine.one_answer import diagnose
    from learnloop.explaining.feedback import feedback_message
    from learnloop.formats.question_banks.opening import open_curriculum
    from learnloop.state.values import json_ready

    course = open_curriculum(or_published(curriculum))
    read = course.parse(problem) if key is None else course.parse_with_key(problem, key)
    diagnosis = diagnose(read, answer, working=_decoded(working), curriculum=course)
    remark = None if diagnosis.correct else course.remark(read, answer)
    if as_json:
        print_json(
            {"problem": read.text, "right_answer": read.answer, "remark": remark, **json_ready(diagnosis)}
        )
        return
    if remark:
        say(f"Wrong: the answer is {read.answer}. {remark}")
    else:
        say_causes(course, diagnosis, read.answer)
    if working and not diagnosis.correct:
        _say_step(diagnosis.wrong_step)
    if not diagnosis.correct:
        say(f"\nFor the child: {feedback_message(course, read, answer, diagnosis)}")


def _decoded(working: str | None) -> Any:
    try:
        return None if working is None else json.loads(working)
    except (ValueError, RecursionError):
        raise InvalidInput('The working must be JSON, such as {"borrows": [12, ""]}.') from None


def _say_step(step: WrongStep | None) -> None:
    from learnloop.render import to_text

    if step is None:
        say("\nThe working is right as far as it goes.")
        return
    where = "the final answer" if step.row == "answer" else step.where
    say(f"\nThe first wrong step is in {where}{', where a number fact slipped' * step.fact_slip}:\n")
    say(to_text((step.figure,)))


def say_causes(course: Curriculum, diagnosis: Diagnosis, right_answer: str) -> None:
    if diagnosis.correct:
        say("Right.", "green")
    elif diagnosis.wrong_form:
        say(f"The right value, but not in the form asked for, which is {right_answer}.")
    elif not diagnosis.candidates:
        say(f"Wrong: the answer is {right_answer}. No mistake that we know explains it.")
    else:
        say(f"Wrong: the answer is {right_answer}. Possible causes:")
        for candidate in diagnosis.candidates[:CAUSES_SHOWN]:
            cause = "Just a slip"
            if candidate.ids != SLIP:
                first, *others = (course.misconceptions[id].name for id in candidate.ids)
                extras = [*map(mid_sentence, others), *["makes a slip"] * candidate.with_slip]
                cause = f"{', and '.join([first, *extras])} ({', '.join(candidate.ids)})"
            say(f"  {min(max(candidate.probability, 0.01), 0.99):4.0%}  {cause}")
