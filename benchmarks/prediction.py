"""`Learner.predict` with the bundled default, on real pupils who were left out of its fit.

Usage: python benchmarks/prediction.py [FOLDER]
"""

from datetime import UTC, datetime, timedelta

import pandas as pd
from public_data import folder_given, read_pupils
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from learnloop import Engine
from learnloop.analysis.model.training import course

START = datetime(2026, 3, 2, 16, tzinfo=UTC)
# What an app may tell the engine: how many grades to add to the usual one, if any is given, and times.
TOLD = {"nothing": (None, False), "grade, times": (0, True), "grade + 2": (2, False)}
LATEST = 3


def predictions(pupils, older, timed):
    """For each answer: the chance given, and whether a mistake that the pupil had made would show again."""
    found = {}
    with Engine(":memory:") as engine:
        subject = engine.curriculum.subject
        for name, rows in pupils.groupby("learner"):
            grade = None if older is None else int(rows["grade"].iloc[0]) + older
            learner, shown = engine.add_learner(name, grade=grade), set()
            for minute, row in enumerate(rows.itertuples()):
                at = START + timedelta(minutes=minute) if timed else None
                problem = engine.curriculum.parse(row.problem)
                again = any(subject.follow(problem, (rule,)) for rule in shown)
                found[row.Index] = (learner.predict(problem, at=at).p_correct, again)
                diagnosis = learner.record(
                    problem, row.answer, at=at, seconds=30 if timed else None
                ).diagnosis
                if diagnosis.kind == "misconception":
                    shown.update(diagnosis.candidates[0].ids)
    return pupils.join(pd.DataFrame.from_dict(found, orient="index", columns=["chance", "again"]))


def regression_chances(pupils):
    """On the skill, and on the pupil's share right so far: overall, on the skill, and lately."""

    def share(by, window=None):
        earlier = pupils.groupby(by)["correct"].shift().groupby([pupils[name] for name in by])
        right, tried = (
            earlier.transform(lambda each, how=how: each.rolling(window or len(each), 0).agg(how))
            for how in ("sum", "count")
        )
        return (right + 1) / (tried + 2)

    inputs = pd.get_dummies(pupils["skill"]).assign(
        overall=share(["learner"]), on_skill=share(["learner", "skill"]), lately=share(["learner"], LATEST)
    )
    test = pupils["split"] == "test"
    fitted = LogisticRegression(max_iter=1000).fit(inputs[~test], pupils["correct"][~test])
    return fitted.predict_proba(inputs[test])[:, 1]


def regression_auc(pupils):
    return roc_auc_score(pupils["correct"][pupils["split"] == "test"], regression_chances(pupils))


def main():
    pupils = read_pupils(folder_given(__doc__))
    pupils = course.marked(pupils, course.opened(None)).astype({"correct": int})
    test = pupils[pupils["split"] == "test"]
    auc = test.groupby("topic").agg(pupils=("learner", "nunique"), answers=("learner", "size"))
    auc["regression"] = pupils.groupby("topic").apply(regression_auc, include_groups=False)
    again = {}
    for name, told in TOLD.items():
        found = predictions(test, *told)
        auc[name] = {
            topic: roc_auc_score(rows["correct"], rows["chance"]) for topic, rows in found.groupby("topic")
        }
        found = found[found["again"]]
        groups = pd.concat([found, found.assign(topic="all")]).groupby("topic")
        again[name] = groups.agg(
            answers=("chance", "size"), seen=("correct", "mean"), given=("chance", "mean")
        )
    print("AUC\n", auc.round(3).to_string(), sep="")
    print(
        "\nShare right where a rule already shown would show\n", pd.concat(again, axis=1).round(3).to_string()
    )


if __name__ == "__main__":
    main()
