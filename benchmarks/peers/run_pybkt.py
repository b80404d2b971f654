"""pyBKT with forgetting, fitted on `train` and scored on `test`. Prints one line of JSON.

pyBKT needs numpy<2, so this runs in an environment of its own; see docs/figures/prediction.md.
Usage: python run_pybkt.py ATTEMPTS.csv.gz
"""

import json
import sys
import time

import pandas as pd
from pyBKT.models import Model
from sklearn.metrics import log_loss, roc_auc_score


def main(path):
    attempts = pd.read_csv(path)
    started = time.process_time()
    # BKT takes one skill a row, so each combination counts as a skill. pyBKT reads names as patterns.
    rows = pd.DataFrame(
        {
            "order_id": attempts.index,
            "user_id": attempts["learner"],
            "skill_name": [f"k{code}k" for code in pd.factorize(attempts["skill"])[0]],
            "correct": attempts["correct"],
        }
    )
    train, test = rows[attempts["split"] == "train"], rows[attempts["split"] == "test"]
    model = Model(seed=0, num_fits=1, parallel=False)
    model.fit(data=train.copy(), forgets=True)
    known = test[test["skill_name"].isin(train["skill_name"])]
    predicted = model.predict(data=known.copy()).set_index("order_id")["correct_predictions"]
    predicted = predicted.reindex(test["order_id"]).fillna(train["correct"].mean()).clip(1e-4, 1 - 1e-4)
    seconds = time.process_time() - started
    auc, loss = roc_auc_score(test["correct"], predicted), log_loss(test["correct"], predicted)
    print(json.dumps({"auc": auc, "log_loss": loss, "seconds": seconds}))


if __name__ == "__main__":
    main(sys.argv[1])
