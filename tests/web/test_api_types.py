"""TypeScript types are generated from the OpenAPI document, and a program that has them runs a session."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from learnloop.engine.store.credentials import Kind

TOOLS = Path(__file__).resolve().parents[2] / ".ci" / "node_modules" / ".bin"


def run(*words):
    ran = subprocess.run(words, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.mark.slow
def test_generated_types_run_a_session(app, live, site):
    if not (TOOLS / "openapi-typescript").exists():
        pytest.skip("openapi-typescript is not installed; .ci/lint-js installs it")
    Path("openapi.json").write_text(json.dumps(app.openapi()))
    Path("package.json").write_text('{"type": "module"}')
    shutil.copy(Path(__file__).with_name("session.ts"), ".")
    run(TOOLS / "openapi-typescript", "openapi.json", "--output", "api.ts")
    run(
        TOOLS / "tsc",
        "--strict",
        "--target",
        "es2022",
        "--module",
        "nodenext",
        "--skipLibCheck",
        "session.ts",
    )
    printed = run("node", "session.js", live, site.credentials.issue(Kind.TOKEN, "test")[1])
    assert printed.split() == ["true", "true"]
    assert site.courses.engine("young").learner(id="sam").state().correct == 2
