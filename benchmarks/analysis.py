"""The analyst's estimates, on simulated logs whose truth is known and on real ones.

Usage: python benchmarks/analysis.py simulated|real [FOLDER]
"""

import argparse
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from random import Random

import numpy as np
import pandas as pd
from public_data import add_folder, log_path
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import learnloop
from learnloop import analysis
from learnloop.planning.lesson_choice import choose_kind
from learnloop.simulation.errors import wrong_answer

# What each kind of lesson truly adds to the chance of a right answer.
EFFECTS = {"worked-example": 0.0, "picture": 0.0, "bridge": 0.15, "spot-the-error": -0.1}
START = datetime(2025, 1, 6, 16, tzinfo=UTC)


def drawn_lessons(seed, learners=40, each=15):
    """Kinds come from the planner's own bandit. Easy matters have pictures, and hard ones a bridge."""
    rng, rows = Random(seed), []
    for learner in range(learners):
        strength, tallies = rng.uniform(-0.15, 0.15), defaultdict(lambda: [0.0, 0.0])
        for _ in range(each):
            about = rng.randrange(20)
            offered = (True, about >= 8, about < 14, about % 4 == 0)
            kinds = [kind for kind, possible in zip(EFFECTS, offered, strict=True) if possible]
            kind, probability = choose_kind(kinds, tallies, rng)
            chance = 0.3 + 0.02 * about + strength + EFFECTS[kind]
            outcome = sum(rng.random() < chance for _ in range(3)) / 3
            tallies[f"on-skill/{kind}"][0] += outcome
            tallies[f"on-skill/{kind}"][1] += 1
            rows.append((learner, about, kind, probability, outcome))
    return pd.DataFrame(rows, columns=["learner", "about", "kind", "probability", "outcome"])


def lessons():
    for learners, each in ((40, 15), (3, 100)):
        runs = []
        for seed in range(200):
            found = analysis.lesson_effects(drawn_lessons(seed, learners, each)).set_index("kind")
            runs.append(found.assign(plain=found["observed"] - found["observed"].iloc[0], truth=EFFECTS))
        runs = pd.concat(runs).drop("worked-example").dropna()
        runs["covered"] = runs["truth"].between(runs["effect_low"], runs["effect_high"])
        runs["margin"] = runs["effect_high"] - runs["effect"]
        print(f"{learners} learners with {each} lessons each, 200 logs")
        print(runs.groupby("kind")[["truth", "plain", "effect", "margin", "covered"]].mean().round(3))


def planner(children=40, days=5):
    """Through the whole engine. The latest lesson on a skill sets the child's chance on it."""
    rng = Random(0)
    with learnloop.Engine(":memory:") as engine:
        for child in range(children):
            learner, strength, taught = engine.add_learner(f"C{child}", grade=2), rng.uniform(-0.1, 0.1), {}
            for day in range(days):
                for minute in range(15):
                    at = START + timedelta(days=day, minutes=minute)
                    step = learner.next(at=at)
                    skill = engine.curriculum.skills[step.problem.skill]
                    if step.lesson and step.lesson.kind in EFFECTS:
                        taught[skill.id] = 0.7 - 0.05 * skill.grade + strength + EFFECTS[step.lesson.kind]
                    right = rng.random() < taught.get(skill.id, 0.9 if skill.grade < 1 else 0.4)
                    given = (
                        step.problem.answer if right else wrong_answer(engine.curriculum, step.problem, rng)
                    )
                    learner.record(step, given, seconds=20, at=at)
        found = analysis.lesson_effects(analysis.lessons(engine))
    print(found.assign(truth=found["kind"].map(EFFECTS)).round(3).to_string(index=False))


def skills():
    """A tutor that stops at three right in a row, with 100 learners and 10 skills."""
    runs = []
    for seed in range(30):
        rng, rows = np.random.default_rng(seed), []
        starts, rates = rng.normal(0, 1, 10), rng.uniform(0, 0.8, 10)
        for learner, ability in enumerate(rng.normal(0, 1, 100)):
            for skill in range(10):
                odds = starts[skill] + ability + rng.normal() + rates[skill] * np.log2(np.arange(1, 16))
                marks = "".join(str(int(right)) for right in rng.random(15) < expit(odds))
                rows += [(learner, skill, int(mark)) for mark in "".join(marks.partition("111")[:2])]
        log = pd.DataFrame(rows, columns=["learner", "skill", "correct"])
        found = analysis.hard_skills(log).sort_values("skill").assign(truth=rates)
        tries = np.log2(log.groupby(["learner", "skill"]).cumcount() + 1).to_frame("tries")
        plain = [
            LogisticRegression().fit(tries.loc[own.index], own["correct"]).coef_.item()
            for _, own in log.groupby("skill")
        ]
        runs.append(found.assign(plain=plain))
    runs = pd.concat(runs)
    runs["covered"] = runs["truth"].between(runs["rate_low"], runs["rate_high"])
    print(runs[["truth", "plain", "rate", "covered"]].mean().round(3).to_dict())


def items():
    """Twenty questions with four choices. The first has a wrong choice as its key."""
    for learners in (30, 100):
        caught = false = 0
        for seed in range(100):
            rng = np.random.default_rng(seed)
            knows = rng.random((learners, 20)) < expit(
                rng.normal(0.5, 1, (learners, 1)) + rng.normal(0, 1, 20)
            )
            choices = pd.DataFrame(np.where(knows, 0, rng.integers(4, size=knows.shape)))
            log = (
                choices.rename_axis("learner")
                .reset_index()
                .melt("learner", var_name="item", value_name="answer")
            )
            log = log.astype({"item": int})
            found = analysis.items(log.assign(correct=log["answer"] == (log["item"] == 0).astype(int)))
            doubted = set(found.loc[found["flag"] == "check the key", "item"])
            caught, false = caught + (0 in doubted), false + len(doubted - {0})
        print(f"{learners} learners: {caught} of 100 wrong keys flagged, and {false} of 1,900 right ones")


def curves(folder):
    for name in ("assist09", "assist17", "algebra05", "cloze15"):
        log = pd.read_csv(log_path(folder, name))
        points = analysis.learning_curves(log).query("learners >= 30")
        found = analysis.items(log)
        within = points["predicted"].between(points["low"], points["high"])
        print(
            f"{name}: {len(log):,} answers; the model is within the range of "
            f"{within.mean():.0%} of {len(points):,} points; "
            f"{(found['learners'] >= 10).sum():,} items judged, {found['flag'].value_counts().to_dict()}"
        )


def keys(folder):
    """Real answers, with one item at a time keyed by its commonest wrong answer."""
    for path in ("misconceptions/pupils.csv", "children/paper-arithmetic.csv"):
        log = pd.read_csv(folder / path, dtype={"answer": str}).dropna(subset="answer")
        log = log.rename(columns={"pupil": "learner", "problem": "item"})
        sound = analysis.items(log).query("learners >= 10")
        caught = []
        for item in sound.loc[sound["share_right"] < 1, "item"]:
            own = log["item"] == item
            key = log.loc[own & (log["correct"] == 0), "answer"].mode()[0]
            found = analysis.items(log.assign(correct=log["correct"].mask(own, (log["answer"] == key) * 1)))
            caught.append(item in set(found.loc[found["flag"] == "check the key", "item"]))
        false = (sound["flag"] == "check the key").sum()
        print(f"{path}: {sum(caught)} of {len(caught)} wrong keys flagged; {false} of {len(sound)} right")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", choices=("simulated", "real"))
    add_folder(parser)
    options = parser.parse_args()
    if options.logs == "real":
        curves(options.folder)
        keys(options.folder)
    else:
        for part in (lessons, planner, skills, items):
            part()
