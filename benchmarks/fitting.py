"""`fit` on real children's problems and answers, scored on pupils who were left out of it.

Usage: python benchmarks/fitting.py [FOLDER] [--folds N] [--tuning] [--topics TOPIC ...]

Without --folds it is `fit` itself, on the pupils of the bundled default's fit, scored on the other third.
With it, each fold is fitted from a start that has seen no pupil. --tuning leaves that third out altogether.
"""

import argparse
from collections import Counter
from dataclasses import replace

import pandas as pd
from diagnosis import same_writing
from make_default_model import FITTED_TOPICS, INFORMED_START
from prediction import regression_chances
from public_data import add_folder, read_pupils
from sklearn.metrics import roc_auc_score

from learnloop import Engine, Model, fit
from learnloop.analysis.model.fitting import fit_in_course
from learnloop.analysis.model.training import course
from learnloop.analysis.model.training.rows import read_rows
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.diagnosis.norms import Norms
from learnloop.state.proficiency.model import parameters_of

MATHS = course.opened(None)


def from_scratch(rows):
    start = replace(parameters_of(Model.default()), informed=INFORMED_START, norms={MATHS.name: Norms()})
    return fit_in_course(Model(start), Shards([Shard(course=read_rows(rows))]), MATHS)


def predicted(model, pupils):
    """Before each answer: the chance that it is right, and the likeliest wrong one."""
    found = {}
    with Engine(":memory:", model=model) as engine:
        for name, rows in pupils.groupby("learner"):
            learner = engine.add_learner(name)
            for row in rows.itertuples():
                expected = learner.predict(row.problem)
                found[row.Index] = (expected.p_correct, next(iter(expected.wrong_answers), ""))
                learner.record(row.problem, row.answer)
    return pd.DataFrame.from_dict(found, orient="index", columns=["chance", "guess"])


def scored(pupils, fitter):
    train, test = (pupils[pupils["split"] == part] for part in ("train", "test"))
    return test.join(predicted(fitter(train), test)).assign(regression=regression_chances(pupils))


def commonest_among_others(errors, everyone):
    """The baseline sees every other pupil, and so more of them than the model does."""
    given = everyone[everyone["correct"] == 0].groupby("problem")["answer"].agg(Counter)
    others = (given[row.problem] - Counter([row.answer]) for row in errors.itertuples())
    return [max(each, key=each.get, default="") for each in others]


def summary(found, everyone):
    errors = found[found["correct"] == 0]
    guesses = {"guessed": errors["guess"], "commonest": commonest_among_others(errors, everyone)}
    return {
        "pupils": found["learner"].nunique(),
        "AUC": roc_auc_score(found["correct"], found["chance"]),
        "regression": roc_auc_score(found["correct"], found["regression"]),
        "errors": len(errors),
        **{
            name: sum(map(same_writing, each, errors["answer"])) / len(errors)
            for name, each in guesses.items()
        },
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder(parser)
    parser.add_argument("--folds", type=int)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--topics", nargs="+", default=FITTED_TOPICS)
    args = parser.parse_args()
    everyone = read_pupils(args.folder).drop(columns="grade")
    for topic in args.topics:
        pupils = course.marked(everyone[everyone["topic"] == topic], MATHS).astype({"correct": int})
        if args.tuning:
            pupils = pupils[pupils["split"] == "train"]
        if args.folds:
            place = pd.Series(pd.factorize(pupils["learner"])[0] % args.folds, pupils.index)
            splits = ((place == fold).map({True: "test", False: "train"}) for fold in range(args.folds))
            found = pd.concat(scored(pupils.assign(split=split), from_scratch) for split in splits)
        else:
            found = scored(pupils, fit)
        print(f"{topic:14}", *(f"{name} {value:.3g} " for name, value in summary(found, pupils).items()))


if __name__ == "__main__":
    main()
