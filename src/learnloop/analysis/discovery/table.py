"""What the searches found, as one table."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

import pandas as pd

from learnloop.analysis import columns
from learnloop.analysis.discovery.answers import Answer, read_answers
from learnloop.analysis.discovery.groups import find_groups
from learnloop.analysis.discovery.procedures import Procedure, find_procedures
from learnloop.analysis.discovery.recurring import Recurring, given_often
from learnloop.analysis.frames import Whose, named_learners
from learnloop.subjects.adopted.rules import rule_id
from learnloop.subjects.maths.programs.describing import describe
from learnloop.subjects.maths.programs.program import to_data
from learnloop.text import count_of, listed, quoted

FINDINGS: columns.Columns = {
    "id": columns.TEXT,
    "kind": columns.TEXT,
    "description": columns.TEXT,
    "learners": "int64",
    "answers": "int64",
    "prevalence": "float64",
    "predicted": "Int64",
    "held_out": "Int64",
    "examples": "object",
    "who": "object",
    "evidence": "object",
    "rule": columns.TEXT,
}
EXAMPLES, ANSWERS_NAMED = 3, 5
QUESTION_CHARS = 90


def discover(engine: Whose, *, executor: Executor | None = None) -> pd.DataFrame:
    """One row for each recurring mistake that no rule explains, the most widely shared first.

    `evidence` lists the ids of the attempts that show it, and `Engine.adopt` takes a row.
    The work is done in this process unless an `executor` is given.

    The `kind` is a `procedure` (a faulty way of working, for which one learner is enough), an `answer` that
    three or more give to one question, or a `group` of such answers from the same learners. Only a learner's
    first meeting with a problem counts, and answers that were filed as slips are searched too. `prevalence`
    is the share of all answers that follow the mistake, where it would show. `rule` is the mistake as JSON.

    A procedure is a formula for each part of the answer, or the written method with up to two changes. It is
    found on half of the problems. On the other half it must make the answers likelier than slips would, and
    give at least 35% of its learners' answers exactly: it `predicted` so many of those `held_out`. Each test
    is set to raise a false alarm in about one log in a hundred. In a large log, procedures are proposed from
    those who err most, up to about 12,000 wrong answers to one shape of problem, and are then tested on
    everybody.
    """
    named = named_learners(engine)
    answers = read_answers([learner for _, learner in named], executor)
    rows = sorted(
        _rows(answers, [name for name, _ in named], executor),
        key=lambda row: (-row["learners"], -row["answers"], row["description"]),
    )
    return columns.frame(FINDINGS, rows)


def _rows(answers: list[Answer], names: list[str], executor: Executor | None) -> Iterator[dict[str, Any]]:
    if not answers:
        return
    for procedure in find_procedures(answers, executor):
        yield _procedure(procedure) | _evidence(procedure.answers, names)
        for answer in procedure.explained:
            answer.reading = answer.reading._replace(unexplained=False)
    often, items = given_often(answers)
    grouped: set[int] = set()
    for members, held in find_groups(often, answers, items):
        grouped.update(map(id, members))
        yield _recurring(members) | _evidence(held, names)
    for each in often:
        if id(each) not in grouped and each.beats_luck(items):
            yield _recurring([each]) | _evidence(each.answers, names)


def _procedure(found: Procedure) -> dict[str, Any]:
    asked, given = _commonest(found.answers)[0]
    return _rule({"procedure": to_data(found.program)}) | {
        "kind": "procedure",
        "description": f"{describe(found.program)} So {asked} is answered {given}.",
        "prevalence": found.prevalence,
        "predicted": found.predicted,
        "held_out": found.held_out,
    }


def _recurring(group: list[Recurring]) -> dict[str, Any]:
    group = sorted(group, key=lambda each: -len(each.answers))
    said = [
        f"{quoted(each.written)} to {quoted(each.tries[0].reading.asked, QUESTION_CHARS)}" for each in group
    ]
    if len(said) > ANSWERS_NAMED:
        said[ANSWERS_NAMED:] = [f"answers to {count_of(len(said) - ANSWERS_NAMED, 'more question')}"]
    return _rule({"answers": dict(sorted((each.item, each.written) for each in group))}) | {
        "kind": "group" if len(group) > 1 else "answer",
        "description": f"{'These go together:' if len(group) > 1 else 'Answers'} {listed(said)}.",
        "prevalence": sum(len(each.answers) for each in group) / sum(len(each.tries) for each in group),
        "predicted": None,
        "held_out": None,
    }


def _commonest(answers: Sequence[Answer]) -> list[tuple[str, str]]:
    counts = Counter((answer.reading.asked, answer.reading.written) for answer in answers)
    return [example for example, _ in counts.most_common(EXAMPLES)]


def _rule(data: dict[str, Any]) -> dict[str, str]:
    text = json.dumps(data)
    return {"id": rule_id(text), "rule": text}


def _evidence(answers: Sequence[Answer], names: list[str]) -> dict[str, Any]:
    who = sorted({answer.learner for answer in answers})
    ids = [id for answer in answers for id in answer.ids]
    return {
        "learners": len(who),
        "answers": len(ids),
        "examples": [f"{asked} -> {given}" for asked, given in _commonest(answers)],
        "who": [names[index] for index in who],
        "evidence": ids,
    }
