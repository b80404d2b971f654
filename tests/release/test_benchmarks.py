import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = sorted((ROOT / "benchmarks").glob("*.py"))


def test_the_figures_name_every_benchmark_and_no_other():
    pages = [ROOT / "data" / "README.md", *(ROOT / "docs" / "figures").glob("*.md")]
    named = {name for page in pages for name in re.findall(r"benchmarks/(\w+\.py)", page.read_text("utf-8"))}
    runnable = {script.name for script in SCRIPTS if '"__main__"' in script.read_text("utf-8")}
    assert runnable <= named <= {script.name for script in SCRIPTS}


@pytest.mark.slow
def test_every_benchmark_finds_what_it_imports():
    imports = "import " + ", ".join(script.stem for script in SCRIPTS)
    done = subprocess.run(
        [sys.executable, "-c", imports], cwd=ROOT / "benchmarks", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
