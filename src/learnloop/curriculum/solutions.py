"""A problem set out with an answer, its solution, or the step at which a mistake was made."""

from dataclasses import replace

from learnloop.content import (
    Answerable,
    Block,
    Blocks,
    Columns,
    Division,
    Equation,
    Picture,
    Steps,
    Text,
    WorkStep,
    Written,
    prose,
)
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import GuidedStep
from learnloop.curriculum.values import Problem
from learnloop.text import printable, printable_lines


def with_answer(curriculum: Curriculum, problem: Problem, answer: str) -> Blocks:
    """The problem with the child's answer written under its line, or else after it."""
    subject, typed = curriculum.subject, printable(" ".join(answer.split()))
    written_in = subject.answered_blocks(problem, typed)
    return written_in or (
        *_made_in(subject.question_blocks(problem), typed),
        Text(f"You wrote: {typed}", "question"),
    )


def _made_in(asked: Blocks, typed: str) -> Blocks:
    """An answer that is given on a picture is shown there."""
    return tuple(
        block.answered(answer)
        if isinstance(block, Answerable) and (answer := block.understood(typed))
        else block
        for block in asked
    )


def solution_blocks(curriculum: Curriculum, problem: Problem) -> Blocks:
    """The finished written method, if it has one, and the steps that end on its answer."""
    work = curriculum.subject.work(problem)
    steps = work.steps if work else ()
    if problem.answer and (not steps or problem.answer.casefold() not in steps[-1].text.casefold()):
        steps += (WorkStep("Answer", answer_sentence(problem)),)
    return (work.figure, Steps(steps)) if work and work.figure else (Steps(steps),)


def mistake_shown(curriculum: Curriculum, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
    """The step at which the work went astray. A subject may quote the answer, so the text is made safe."""
    return printable_lines(curriculum.subject.show_mistake(problem, answer, rules))


def steps_after(curriculum: Curriculum, problem: Problem, answer: str, rules: tuple[str, ...]) -> Steps:
    """The way from the step that `mistake_shown` corrects to the answer, with no jump."""
    work = curriculum.subject.work(problem, rules, answer)
    ending = (WorkStep("Answer", answer_sentence(problem)),) if problem.answer else ()
    return Steps(work.rest if work and work.rest else ending)


def answer_sentence(problem: Problem) -> str:
    return f"The answer is {problem.answer}{'' if problem.answer.endswith(('.', '!', '?')) else '.'}"


def solved(curriculum: Curriculum, problem: Problem) -> Blocks:
    """An example has its answer filled in, so that it is not taken for a problem to do."""
    asked = _made_in(curriculum.subject.question_blocks(problem), problem.answer)
    answered = curriculum.subject.answered_blocks(problem, problem.answer)
    return (*answered, *(block for block in asked if isinstance(block, Picture))) if answered else asked


def worked(curriculum: Curriculum, problem: Problem) -> Blocks:
    asked, solution = solved(curriculum, problem), solution_blocks(curriculum, problem)
    if _is_the_same_sum(solution[0], curriculum.subject.question_blocks(problem)):
        pictures = (block for block in asked if not isinstance(block, Written))
        return *pictures, *solution
    return *asked, *solution


def _is_the_same_sum(figure: Block, asked: Blocks) -> bool:
    """Whether the finished figure shows the question, as it does not when decimals lose their points."""
    match figure, next((block for block in asked if isinstance(block, Written)), None):
        case Columns() as finished, Columns() as empty:
            return sorted(finished.numbers) == sorted(empty.numbers)
        case Division() as finished, Division() as unworked:
            return finished.dividend == unworked.dividend
        case Equation(), Equation():
            return True
    return False


def _marked_for(after: Block | None, before: Block) -> Block:
    """Columns as they stand before a step, marked where it will work and not where the last one did."""
    if not isinstance(before, Columns) or before.sign == "*":
        return before
    moves_on = isinstance(after, Columns) and after != before and after.numbers == before.numbers
    return replace(before, marked=after.marked if isinstance(after, Columns) and moves_on else None)


def guided(curriculum: Curriculum, problem: Problem, *, concluded: bool = True) -> tuple[GuidedStep, ...]:
    """The problem's own solution, asked a step at a time. Empty if none of its steps can be asked.

    A step that is only told is shown with the next one that is asked. If it is to be `concluded`, the last
    step goes on to tell the problem's answer.
    """
    question = curriculum.subject.question_blocks(problem)
    steps: list[GuidedStep] = []
    paper: Blocks = ()
    told: Blocks = ()
    for step in curriculum.subject.solution(problem):
        if step.prompt:
            shown = (*(_marked_for(step.figure, each) for each in paper or question), *told)
            steps.append(
                GuidedStep(step.name, step.prompt, step.answer, step.text, step.hint, shown, step.choices)
            )
        told = () if step.prompt else (*told, Text(step.text))
        if step.figure:
            paper = (*(each for each in question if isinstance(each, Text)), step.figure)
    if concluded and steps and steps[-1].answer != problem.answer:
        steps[-1] = replace(steps[-1], told=" ".join([steps[-1].told, *prose(told)]))
    return tuple(steps)
