"""Where the public data is, and how to read it. None of it is shipped; data/README.md credits its makers.

Every benchmark that needs it takes the same FOLDER, which holds `data/attempts`, `data/exports`,
`misconceptions` and `children`.
"""

import argparse
import csv
from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).resolve().parents[2] / "shared"
FILES = ("misconceptions/pupils", "children/paper-arithmetic", "children/mental-sums", "children/counting")
# The files give no pupil's grade. Each here is a usual one for the ages that the source states, if it does.
SETS = {
    "decimals-bss2021": ("decimals", 6),
    "fractions-sp2013": ("fractions", 6),
    "fractions-sts2011": ("fractions", 6),
    "whole-matmat": ("online sums", 3),
    "majic-2015": ("whole numbers", 1),
    "majic-2016": ("whole numbers", 2),
    "zenith-2013": ("whole numbers", 4),
    "abacus-2011": ("mental sums", 3),
    "abacus-2012": ("mental sums", 3),
    "next-number": ("counting", 0),
    "plus-one": ("counting", 0),
}


def add_folder(parser):
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER, help="holds the public data")


def folder_given(description):
    """For a benchmark that takes nothing else."""
    parser = argparse.ArgumentParser(description=description)
    add_folder(parser)
    return parser.parse_args().folder


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def log_path(folder, name):
    return folder / "data" / "attempts" / f"{name}.csv.gz"


def read_pupils(folder):
    """Real children's answers to arithmetic problems, as a table that `fit` and `evaluate` take.

    There is one learner for each pupil and paper, since the same children sat two of them a year apart.
    Every third pupil of each file has the split `test`, and is kept out of all fitting.
    """
    tables = []
    for name in FILES:
        rows = pd.read_csv(folder / f"{name}.csv", dtype={"answer": str})
        rows[["topic", "grade"]] = [SETS[each] for each in rows["set"]]
        rows["learner"] = rows["topic"] + " " + rows["grade"].astype(str) + " " + rows["pupil"].astype(str)
        rows["split"] = (rows["pupil"].rank(method="dense") % 3 == 0).map({True: "test", False: "train"})
        tables.append(rows[["learner", "topic", "grade", "problem", "answer", "split"]])
    return pd.concat(tables, ignore_index=True)
