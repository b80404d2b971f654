import json
from pathlib import Path

import pytest

from learnloop import Engine, analysis, import_file

ROOT = Path(__file__).parents[2]
NOTEBOOKS = {
    "one_child": "misconceptions/pupils.csv",
    "a_class": "misconceptions/pupils.csv",
    "a_new_mistake": "children/counting.csv",
    "models": "data/attempts/cloze15.csv.gz",
}


def run(name, path=None):
    """The number of plots that the notebook shows."""
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    if path:
        [parameters] = [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ())]
        parameters.source += f"\npath = {str(path)!r}"
    # In the test's own folder, since a notebook must find the samples from anywhere.
    nbclient.NotebookClient(notebook, timeout=180).execute(cwd=Path.cwd())
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    return sum("image/png" in output.get("data", ()) for output in outputs)


def test_notebooks_are_kept_without_outputs_which_might_hold_childrens_data():
    paths = sorted((ROOT / "notebooks").glob("*.ipynb"))
    assert {path.stem for path in paths} == set(NOTEBOOKS)
    for path in paths:
        assert not any(cell.get("outputs") for cell in json.loads(path.read_text("utf-8"))["cells"])


def test_the_sample_child_still_loses_the_mistake_and_picks_it_up_again():
    with Engine(":memory:") as engine:
        assert not import_file(engine, ROOT / "data" / "simulated_child.csv").left_out
        changes = analysis.misconception_history(engine).query("misconception == 'smaller-from-larger'")
    assert list(changes["status"]) == ["suspected", "confirmed", "resolving", "resolved", "relapsed"]


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_on_the_samples(name):
    assert run(name) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_on_real_data(name, shared):
    assert run(name, shared / NOTEBOOKS[name]) >= 2


@pytest.mark.slow
def test_the_habits_given_to_the_sample_class_are_found():
    with Engine(":memory:") as engine:
        import_file(engine, ROOT / "data" / "simulated_class.csv")
        found = analysis.misconceptions(engine).query("status != 'suspected'")["misconception"].value_counts()
    assert (found["smaller-from-larger"], found["drops-carry"]) == (6, 4)
