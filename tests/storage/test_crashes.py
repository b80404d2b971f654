import os
import subprocess
import sys
from pathlib import Path

import pytest

TRIALS = Path(__file__).parents[2] / "benchmarks" / "crashes.py"


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_kills_while_recording_importing_and_migrating_lose_nothing():
    ran = subprocess.run([sys.executable, TRIALS, "--kills", "12"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "12 kills: nothing lost" in ran.stdout
