"""`fit` gives the same model however its log is cut, and wherever its work is done."""

import gc
import json
import tempfile
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest

from learnloop import fit
from learnloop.analysis import read_attempts, reading
from learnloop.analysis.model.training import course, sharding
from learnloop.analysis.model.training.rows import Rows
from learnloop.analysis.model.training.shards import FileShard
from learnloop.engine.store.workers import open_executor
from learnloop.errors import FileError, InvalidInput

WORK = [("65 - 27", "38", "42"), ("52 - 26", "26", "34"), ("37 + 25", "62", "52"), ("7 * 8", "56", "54")]
PUPILS, START = 12, pd.Timestamp("2025-03-03 09:00Z")


def mixed_log():
    """The pupils take turns. Half do sums, and all answer another tutor's questions."""
    rng, rows = Random(1), []
    for turn in range(12):
        for pupil in range(PUPILS):
            row = {"learner": f"p{pupil}", "at": START + pd.Timedelta(minutes=turn), "grade": 2 + pupil % 2}
            if pupil % 2 and turn < len(WORK):
                text, right, wrong = WORK[turn]
                row |= {"problem": text, "answer": wrong if (pupil + turn) % 3 == 0 else right}
            else:
                row |= {"skill": rng.choice(["a", "b", "a~~c"]), "item": f"q{rng.randrange(5)}"}
                row["correct"] = int(rng.random() < 0.6)
            rows.append(row)
    return pd.DataFrame(rows)


LOG = mixed_log()


def saved(model):
    model.save("model.json")
    return Path("model.json").read_text()


def numbers(model):
    return pd.json_normalize(json.loads(saved(model))).select_dtypes("number").iloc[0].to_dict()


def in_pieces(log, size):
    return (log.iloc[first : first + size] for first in range(0, len(log), size))


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(sharding, "ROWS_A_SHARD", 48)
    monkeypatch.setattr(sharding, "REPLAYED_ROWS_A_SHARD", 24)


def test_many_shards_learn_what_one_does(request):
    whole = numbers(fit(LOG))
    request.getfixturevalue("small_shards")
    assert {name.split(".")[0] for name in whole} >= {"weights", "tables", "norms", "informed"}
    assert numbers(fit(LOG)) == pytest.approx(whole, abs=2e-4)


@pytest.mark.usefixtures("small_shards")
def test_neither_pieces_nor_an_executor_change_the_model():
    alone = saved(fit(LOG))
    assert saved(fit(in_pieces(LOG, 25))) == alone
    with ThreadPoolExecutor(2) as executor:
        assert saved(fit([LOG.head(0), *in_pieces(LOG, 50)], executor=executor)) == alone


@pytest.mark.usefixtures("small_shards")
def test_a_job_may_be_run_twice():
    class Retrying(ThreadPoolExecutor):
        def submit(self, job, shard):
            job(shard)
            return super().submit(job, shard)

    with Retrying(1) as executor:
        assert saved(fit(LOG, executor=executor)) == saved(fit(LOG))


@pytest.mark.usefixtures("small_shards")
def test_the_command_never_has_more_than_a_piece_or_a_shard_in_hand(cli, monkeypatch):
    LOG.astype({"correct": "Int64"}).to_csv("log.csv", index=False)
    expected, sizes = saved(fit(read_attempts("log.csv"))), []
    make = Rows.__init__

    def watched(self, source, *columns, **named):
        sizes.append(len(source))
        make(self, source, *columns, **named)

    monkeypatch.setattr(Rows, "__init__", watched)
    monkeypatch.setattr(reading, "ROWS_A_PIECE", 30)
    done = cli("fit", "log.csv", "--out", "found.json", "--workers", "1")
    assert "Fitted on 144 attempts by 12 learners" in done.out
    assert Path("found.json").read_text() == expected
    assert max(sizes) <= len(LOG) / 3


def test_a_piece_is_let_go_without_waiting_for_the_garbage_collector():
    given, held = [], []

    def pieces():
        for piece in in_pieces(LOG, 24):
            held.append(sum(each() is not None for each in given))
            given.append(weakref.ref(piece))
            yield piece

    gc.disable()
    try:
        fit(pieces())
    finally:
        gc.enable()
    assert max(held) == 1


def test_what_holds_for_a_whole_log_is_judged_over_all_its_pieces():
    # A later piece shows that the grades are scores, and that not every row is a test row.
    log = LOG.assign(split=np.where(LOG.index < 30, "test", "train"))
    log.loc[len(log) - 1, "grade"] = 9
    assert saved(fit(in_pieces(log, 30))) == saved(fit(LOG[30:].drop(columns="grade")))
    assert saved(fit(in_pieces(LOG.assign(split="test"), 30))) == saved(fit(LOG))


def test_the_working_files_are_removed_even_after_a_bad_row(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    with pytest.raises(InvalidInput, match="In row '143', learner is empty"):
        fit(in_pieces(LOG.assign(learner=LOG["learner"].shift(-1)), 50))
    assert not list(folder.iterdir())


def test_a_worker_that_cannot_reach_the_files_says_what_to_do(tmp_path):
    with pytest.raises(FileError, match=r"TMPDIR .* every worker can reach"):
        FileShard(tmp_path / "on another machine", 0)["course"]


@pytest.mark.slow
@pytest.mark.usefixtures("real_clock", "small_shards")
def test_a_dask_cluster_gives_the_same_model(monkeypatch):
    distributed = pytest.importorskip("distributed")
    alone = saved(fit(LOG))
    # Only the worker, which is another process, can replay now.
    monkeypatch.setattr(course, "foresee", None)
    with (
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        open_executor(scheduler=cluster.scheduler_address) as executor,
    ):
        assert saved(fit(in_pieces(LOG, 50), executor=executor)) == alone


def test_a_file_with_nothing_to_fit_on_says_why(cli):
    Path("log.csv").write_text("learner,skill,correct\nAnn,,1\nBen,,0\n")
    failed = cli("fit", "log.csv", "--out", "model.json")
    assert "no answers to fit on. 2 rows left out, at lines 2-3: the row names no skill" in failed.err
