"""Fitting the weights of `state.chance`, on the grounds that a replay gave for each answer.

On a curriculum's own skills, the child either follows a suspected rule or works as well as they can:

    usual   = others' log-odds + constant + history + belief + the skill's tables, within the belief's bounds
    problem = usual - difficulty + its features' table, and no less than a guess among its choices
    chance  = logistic(problem + the item's tables) x (1 - chance of following a suspected rule)

Each input has its weight in `informed`. *History* is the sum of the weighted terms, and *belief* is the
log-odds going by the skill's belief alone. A fitted model also weighs how the child's eight latest skills
went, and their share of unexplained answers. The bounds keep a mastered skill at 0.75 or more, and a stuck
one at 0.45 or less. Following a rule is a second regression, on how often the child has used it, whether on
this skill, and how persistent it is in others.

`fit` replays each learner, and fits both regressions on the inputs that each prediction had. A replay sees
only the table: no lessons, working or parent's directions. A model that was fitted on a skill without its
curriculum, as every file from the first release was, keeps its own estimate for that skill, within the
belief's bounds.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import Bounds, minimize
from scipy.special import expit

from learnloop.analysis.model.training import course
from learnloop.analysis.model.training.rows import Floats
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.analysis.model.training.tables import DECIMALS, NEGLIGIBLE, by_code
from learnloop.curriculum.course import Curriculum
from learnloop.errors import CurriculumError
from learnloop.state.chance import Grounds, Inputs
from learnloop.state.proficiency.model import Model
from learnloop.state.proficiency.parameters import RISING

# Ridge penalties, by table: one over the variance that its entries are expected to have. Those of the
# default's tables were chosen by cross-validation on its training pupils.
SHRINKAGE = {"skill": 2.0, "first tries": 8.0, "feature": 4.0, "item": 2.0, "rule": 2.0, "after": 4.0}
# For the terms: worth some tens of attempts, so that a tiny log still gives a sane model.
PULL = 10.0
# Items differ far more in some logs than in others, so their penalty is eased this many times over.
EASINGS = 3
# Most generated problems are met only once or twice, and their features must speak for them.
LEAST_ANSWERS_AN_ITEM = 3


class Answers(NamedTuple):
    """The columns of `chance.Grounds` for many answers, and whether each went as is being predicted."""

    designs: list[sparse.csr_array]
    """On the skill, the problem and the item. No weight is in two of them."""
    numbers: Floats
    happened: Floats

    def through(self, values: Floats) -> tuple[Floats, list[Any]]:
        """As `chance.forecast`. Gives the log-odds, and for each design the answers on which it tells."""
        skill, problem, item = self.designs
        skill_offset, item_offset, least, most, blind = self.numbers
        usual = skill @ values + skill_offset
        own = np.clip(usual, least, most) + problem @ values
        tells = [(own > blind) & (least < usual) & (usual < most), own > blind, True]
        return np.maximum(own, blind) + item @ values + item_offset, tells


def fit_informed(
    shards: Shards, model: Model, curriculum: Curriculum, start: Mapping[str, float], held: Iterable[str] = ()
) -> dict[str, float]:
    """The weights are pulled toward `start`. The terms and tables that are `held` stay as they are there."""
    weights, held = dict(start), set(held)
    of_habits, of_work, features = shards.total(_replay, model, curriculum, curriculum.stamp)
    if of_habits:
        weights |= _fitted(shards, "habits", sorted(of_habits), start, held)
    if of_work:
        # Nothing can be learned of a feature that all of a skill's rows have, or all lack.
        held |= {name for name, values in Counter(name for name, _ in features).items() if values == 1}
        items = (name for name in of_work if name.startswith("item:"))
        held |= {name for name in items if of_work[name] < LEAST_ANSWERS_AN_ITEM}
        weights |= _fitted(shards, "work", sorted(of_work), start, held)
    return {name: round(value, DECIMALS) for name, value in weights.items() if abs(value) >= NEGLIGIBLE}


def _replay(
    shard: Shard, model: Model, curriculum: Curriculum, stamp: str
) -> tuple[Counter[str], Counter[str], Counter[tuple[str, float]]]:
    """Keeps the grounds of both regressions. Gives how often each input was met, and each feature's value."""
    if stamp != curriculum.stamp:
        raise CurriculumError("A worker has another version of the curriculum.")
    habits: list[tuple[Grounds, bool]] = []
    work: list[tuple[Grounds, bool]] = []
    for each in course.replayed(model, shard["course"], curriculum):
        if each.grounds and each.unaided:
            for (_, inputs), followed in zip(each.grounds.suspects, each.followed, strict=True):
                habits.append((Grounds(inputs, {}, {}, 0.0, 0.0, -np.inf, np.inf, -np.inf, []), followed))
            # The rest of the model is of how the child does when no suspected rule is followed.
            if not any(each.followed):
                work.append((each.grounds, each.correct))
    features = Counter(pair for grounds, _ in work for pair in grounds.on_problem.items())
    return _keep(shard, "habits", habits), _keep(shard, "work", work), features


def _keep(shard: Shard, kind: str, answers: list[tuple[Grounds, bool]]) -> Counter[str]:
    found = [grounds for grounds, _ in answers]
    parts = [[getattr(each, part) for each in found] for part in ("on_skill", "on_problem", "on_item")]
    met = Counter(name for part in parts for inputs in part for name in inputs)
    columns = {name: place for place, name in enumerate(met)}
    numbers = [(each.skill_offset, each.item_offset, each.least, each.most, each.blind) for each in found]
    happened = np.array([did for _, did in answers], dtype=float)
    designs = [_design(part, columns) for part in parts]
    shard[f"replayed {kind}"] = list(met), Answers(designs, np.reshape(numbers, (-1, 5)).T, happened)
    return met


def _design(rows: Sequence[Inputs], columns: Mapping[str, int]) -> sparse.csr_array:
    values = np.array([value for inputs in rows for value in inputs.values()], dtype=float)
    places = np.array([columns[name] for inputs in rows for name in inputs], dtype=np.intp)
    return sparse.csr_array((values, places, np.cumsum([0, *map(len, rows)])), (len(rows), len(columns)))


def _widen(shard: Shard, kind: str, names: list[str]) -> None:
    """From columns for the shard's own inputs to columns for all."""
    own, answers = shard[f"replayed {kind}"]
    spread = by_code(pd.Index(names).get_indexer(pd.Index(own, dtype=object)), len(names))
    shard[kind] = answers._replace(designs=[design @ spread for design in answers.designs])


def _information(shard: Shard, kind: str, values: Floats) -> Floats:
    answers: Answers = shard[kind]
    log_odds, tells = answers.through(values)
    noise = expit(log_odds) * expit(-log_odds)
    parts = [each.power(2).T @ (noise * on) for each, on in zip(answers.designs, tells, strict=True)]
    return np.asarray(sum(parts))


def _loss(shard: Shard, kind: str, values: Floats) -> tuple[float, Floats]:
    answers: Answers = shard[kind]
    log_odds, tells = answers.through(values)
    error = expit(log_odds) - answers.happened
    slope = np.sum([each.T @ (error * on) for each, on in zip(answers.designs, tells, strict=True)], 0)
    return float(np.sum(np.logaddexp(0, log_odds) - answers.happened * log_odds)), slope


def _fitted(
    shards: Shards, kind: str, names: list[str], start: Mapping[str, float], held: set[str]
) -> dict[str, float]:
    shards.run(_widen, kind, names)
    kinds = np.array([name.partition(":")[0] for name in names])
    values = prior = np.array([start.get(name, 0.0) for name in names])
    penalty = np.array([SHRINKAGE.get(each, PULL) for each in kinds])
    fixed = np.array([not held.isdisjoint(both) for both in zip(kinds.tolist(), names, strict=True)])
    lowest = np.where(fixed, prior, np.where(np.isin(kinds, RISING), 0.0, -np.inf))
    highest = np.where(fixed, prior, np.inf)
    items = (kinds == "item") & ~fixed

    def cost(scaled: Floats, scale: Floats) -> tuple[float, Floats]:
        loss, slope = shards.total(_loss, kind, scaled / scale)
        away = scaled / scale - prior
        return float(loss + penalty @ away**2 / 2), (slope + penalty * away) / scale

    information = shards.total(_information, kind, values)
    for _ in range(1 + EASINGS * items.any()):
        # In units of each weight's own precision, the search takes few steps.
        scale = np.sqrt(information + penalty)
        bounds = Bounds(lowest * scale, highest * scale)
        values = minimize(cost, values * scale, (scale,), jac=True, bounds=bounds, tol=1e-7).x / scale
        information = shards.total(_information, kind, values)
        # MacKay's update, with the starting penalty counted as one entry.
        settled = np.sum(1 - penalty[items] / (information + penalty)[items])
        eased = (settled + 1) / (np.sum((values - prior)[items] ** 2) + 1 / SHRINKAGE["item"])
        penalty[items] = min(eased, SHRINKAGE["item"])
    return dict(zip(names, values.tolist(), strict=True))
