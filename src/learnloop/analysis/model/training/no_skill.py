"""Answers to questions that no skill is about, such as a time of day. A table leaves their skill empty."""

from contextlib import suppress

import pandas as pd

from learnloop.analysis.model.training import course
from learnloop.analysis.model.training.rows import check_table
from learnloop.curriculum.course import NO_SKILL, Curriculum
from learnloop.errors import UnreadableProblem

NONE_HAS_A_SKILL = "No answer is to a question that a skill is about."


def labelled(attempts: pd.DataFrame) -> pd.DataFrame:
    """With `NO_SKILL` for each such answer. Any other empty skill stays empty, since it is a fault."""
    check_table(attempts)
    if "skill" not in attempts or "problem" not in attempts:
        return attempts
    empty = attempts["skill"].isna()
    texts = [text for text in attempts["problem"][empty].dropna().unique() if _has_no_skill(text)]
    if not texts:
        return attempts
    skills = attempts["skill"].astype(object).mask(empty & attempts["problem"].isin(texts), NO_SKILL)
    return attempts.assign(skill=skills)


def marked_without(attempts: pd.DataFrame, curriculum: Curriculum) -> tuple[pd.DataFrame, int]:
    """As `course.marked`, less such answers, and how many they were."""
    marked = course.marked(labelled(attempts), curriculum)
    if "skill" not in marked or not (left_out := marked["skill"].isin([NO_SKILL])).any():
        return marked, 0
    return marked[~left_out], int(left_out.sum())


def _has_no_skill(text: str) -> bool:
    with suppress(UnreadableProblem):
        return course.opened(None).parse(text).skill == NO_SKILL
    return False
