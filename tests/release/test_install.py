"""The wheel, and an install from git, each in an empty environment outside the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import learnloop

ROOT = Path(__file__).resolve().parents[2]
SHEET = "learner,problem,answer,date\nSam,52 - 38,26,2025-03-03\nSam,3 + 4,7,2025-03-04\n"


def tool(*words):
    subprocess.run([sys.executable, "-m", *words], check=True)


def from_wheel(python, folder):
    """The wheel is built from the source archive. uv has the dependencies at hand, unpacked."""
    tool("uv", "build", "--quiet", "--python", python, "--out-dir", folder, ROOT)
    tool("uv", "pip", "install", "--quiet", "--python", python, next(folder.glob("*.whl")))


def from_git(python, _):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    # Compiling all of pandas and SciPy would be most of the install's time.
    tool("pip", "--python", python, "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}")


@pytest.mark.slow
@pytest.mark.parametrize("install", [from_wheel, from_git])
def test_a_fresh_install_practises_imports_fits_and_reports(install, tmp_path):
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    install(programs / ("python.exe" if os.name == "nt" else "python"), tmp_path / "dist")
    # No system time zones, and a console that knows only ASCII.
    bare = {**os.environ, "PYTHONTZPATH": "", "PYTHONIOENCODING": "ascii", "TZ": "America/Chicago"}

    def run(*words, stdin="", code=0):
        ran = subprocess.run(
            [programs / "learnloop", *words],
            cwd=tmp_path,
            env=bare,
            input=stdin,
            capture_output=True,
            text=True,
        )
        assert ran.returncode == code and "Traceback" not in ran.stderr, ran.stderr
        return ran.stdout + ran.stderr

    (tmp_path / "sheet.csv").write_text(SHEET)
    assert learnloop.__version__ in run("--version")
    for curriculum in ("maths", "spelling", "measures"):
        assert "1 of 2" in run(
            "practice", "Zoë", "--problems", "2", "--curriculum", curriculum, stdin="1\n1\n"
        )
    run("import", "sheet.csv")
    run("fit", "sheet.csv", "--out", "model.json")
    run("report", "Sam", "--out", "sam.html", "--model", "model.json")
    assert "52 - 38" in (tmp_path / "sam.html").read_text(encoding="utf-8")
    assert "learnloop[postgres]" in run("status", "Sam", "--db", "postgresql://127.0.0.1:1/none", code=1)
    assert "learnloop[dask]" in run("rebuild", "--scheduler", "tcp://127.0.0.1:1", code=1)


@pytest.mark.slow
def test_a_practice_session_loads_no_heavy_library():
    program = (
        "import sys; from learnloop.cli.app import main; sys.argv = ['learnloop', 'practice', 'Sam']\n"
        "try: main()\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], input="1\n", capture_output=True, text=True, check=True
    )
    loaded = set(ran.stderr.split())
    assert "fsrs" in loaded
    assert not loaded & {"pandas", "sklearn", "numpy", "matplotlib", "alembic", "jinja2", "httpx"}
    assert "sqlalchemy.dialects.postgresql" not in loaded


def test_shell_completion_offers_the_commands():
    asking = {
        **os.environ,
        "_LEARNLOOP_COMPLETE": "complete_bash",
        "COMP_WORDS": "learnloop pra",
        "COMP_CWORD": "1",
    }
    program = "import sys; sys.argv = ['learnloop']; from learnloop.cli.app import main; main()"
    ran = subprocess.run([sys.executable, "-c", program], env=asking, capture_output=True, text=True)
    assert ran.stdout.split() == ["practice"]
