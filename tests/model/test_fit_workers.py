"""`fit` gives the same model wherever its replay runs."""

from pathlib import Path

import pandas as pd
import pytest

from learnloop import fit
from learnloop.analysis.model.training import course, jobs
from learnloop.engine.store.workers import open_executor

WORK = [("65 - 27", "38", "42"), ("52 - 26", "26", "34"), ("37 + 25", "62", "52"), ("7 * 8", "56", "54")]
LOG = pd.DataFrame(
    [
        (pupil, text, wrong if (pupil + at) % 3 == 0 else right)
        for pupil in range(9)
        for at, (text, right, wrong) in enumerate(WORK)
    ],
    columns=["learner", "problem", "answer"],
)


def saved(model):
    model.save("model.json")
    return Path("model.json").read_text()


@pytest.mark.slow
@pytest.mark.usefixtures("real_clock")
def test_a_dask_cluster_gives_the_same_model(monkeypatch):
    distributed = pytest.importorskip("distributed")
    alone = saved(fit(LOG))
    monkeypatch.setattr(jobs, "REPLAYED_ROWS_A_JOB", 10)
    # Only the worker, which is another process, can replay now.
    monkeypatch.setattr(course, "foresee", None)
    with (
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        open_executor(scheduler=cluster.scheduler_address) as executor,
    ):
        assert saved(fit(LOG, executor=executor)) == alone
