import csv

import pytest

from learnloop.curriculum.loader import load_curriculum

SEEDS = 12


@pytest.fixture(scope="session")
def maths():
    return load_curriculum("maths")


@pytest.fixture(scope="session")
def generated(maths):
    """A few problems of every skill."""
    return {skill: [maths.problem(skill, seed=seed) for seed in range(SEEDS)] for skill in maths.skills}


@pytest.fixture(scope="session")
def problems(generated):
    return list(dict.fromkeys(problem for found in generated.values() for problem in found))


@pytest.fixture(scope="session")
def shared_rows(shared):
    def read(name):
        with (shared / "misconceptions" / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t" if name.endswith(".tsv") else ","))

    return read
