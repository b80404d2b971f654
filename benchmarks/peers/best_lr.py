"""Best-LR, from the description in Gervet et al. (2020), with its features built by whole columns.

A logistic regression on the item, its skills, and the logarithms of the learner's earlier attempts and
right answers: in all, on the item, and on each of its skills, with separate weights for every skill.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression


def _earlier(rows, *keys):
    correct = rows.groupby(list(keys))["correct"]
    return np.log1p(correct.cumcount().to_numpy()), np.log1p((correct.cumsum() - rows["correct"]).to_numpy())


def predict(attempts):
    """Fit on the `train` rows, and give the chance of a right answer for each `test` row."""
    rows = attempts.reset_index(drop=True)
    by_skill = rows[["learner", "correct"]].assign(skill=rows["skill"].str.split("~~")).explode("skill")
    where = (by_skill.index.to_numpy(), pd.factorize(by_skill["skill"])[0])
    per_skill = (np.ones(len(by_skill)), *_earlier(by_skill.reset_index(drop=True), "learner", "skill"))
    features = sparse.hstack(
        [
            sparse.csr_matrix((np.ones(len(rows)), (rows.index, pd.factorize(rows["item"])[0]))),
            *(sparse.csr_matrix((values, where)) for values in per_skill),
            sparse.csr_matrix(np.c_[*_earlier(rows, "learner"), *_earlier(rows, "learner", "item")]),
        ],
        format="csr",
    )
    train = (rows["split"] == "train").to_numpy()
    regression = LogisticRegression(max_iter=1000).fit(features[train], rows["correct"][train])
    return regression.predict_proba(features[~train])[:, 1]
