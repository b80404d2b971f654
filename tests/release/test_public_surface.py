"""What is public stays public: a line may be added to public_surface.txt, and none may change or go.

To add the new lines: python tests/release/test_public_surface.py
"""

import enum
import inspect
import json
import os
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import learnloop

PINNED = Path(__file__).with_name("public_surface.txt")
GENERATE = Path(__file__).resolve().parents[2] / "docs" / "generate"
REFERENCE = runpy.run_path(str(GENERATE / "api.py")) | runpy.run_path(str(GENERATE / "cli.py"))
SHEET = "learner,problem,answer,date\n" + "".join(
    f"{name},{row},2025-03-0{day}\n"
    for name in ("Sam", "Kim", "Ada", "Bo", "Cy")
    for day, row in enumerate(
        ["52 - 38,26", "61 - 27,46", "43 - 19,36", "3 + 4,7", "5 + 4,9", "6 + 1,"], start=1
    )
)
JSON_COMMANDS = [
    ["import", "sheet.csv"],
    ["diagnose", "52 - 38", "26"],
    ["record", "Sam", "71 - 35", "44"],
    ["status", "Sam"],
    ["why", "Sam", "smaller-from-larger"],
    ["brief", "Sam"],
    ["history", "Sam"],
    ["learners"],
    ["check"],
    ["evaluate", "sheet.csv"],
    ["curriculum", "check", "spelling"],
    ["curriculum", "show", "measures"],
    ["simulate", "--children", "2", "--weeks", "1", "--minutes", "2", "--family", "sudden"],
]
# Mappings whose keys are data, not names of ours.
BY_ID = ("skills", "misconceptions", "lessons", "families", "outline")
# Which blocks turn up depends on the problem. docs/blocks.schema.json pins them all.
BY_SCHEMA = "blocks"


def arguments(name, function):
    yield f"{name}()"
    for position, param in enumerate(REFERENCE["signature"](function).parameters.values()):
        place = "keyword" if param.kind is param.KEYWORD_ONLY else position
        default = "" if param.default is param.empty else f" = {param.default!r}"
        yield f"{name}({place}: {param.name}{default})"


def library():
    for name, value in REFERENCE["public_names"]():
        if not inspect.isclass(value) or value is learnloop.Engine:
            yield from arguments(name, value)
        if inspect.isclass(value):
            yield name
            yield from (f"{name}.{field.name}" for field in REFERENCE["fields"](value))
            if issubclass(value, enum.Enum):
                yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
            for member_name, member in REFERENCE["members"](value):
                if isinstance(member, property):
                    yield f"{name}.{member_name}"
                else:
                    yield from arguments(f"{name}.{member_name}", member)


def flags():
    for name, command in REFERENCE["commands"]():
        yield name
        yield from (f"{name} {flag}" for param in command.params for flag in param.opts)


def keys(data, path):
    if isinstance(data, list):
        for entry in data:
            yield from keys(entry, f"{path}[]")
    elif isinstance(data, dict):
        for key, entry in data.items():
            inner = f"{path}.{'*' if path.endswith(BY_ID) else key}"
            yield inner
            if key != BY_SCHEMA:
                yield from keys(entry, inner)


def json_keys(run, folder):
    (folder / "sheet.csv").write_text(SHEET)
    for words in JSON_COMMANDS:
        name = " ".join(words[:2]) if words[0] == "curriculum" else words[0]
        yield from keys(json.loads(run(*words, "--json")), f"json {name} ")
    with learnloop.Engine(folder / "family.db") as engine:
        yield from keys([step.to_dict() for step in engine.learner("Sam").plan(4)], "json Step ")


def test_the_public_surface_is_as_pinned(cli, tmp_path):
    found = {*library(), *flags(), *json_keys(lambda *words: cli(*words).out, tmp_path)}
    pinned = set(PINNED.read_text(encoding="utf-8").splitlines())
    # An argument that has gained a default can still be given as before.
    kept = found | {re.sub(r" = .*\)$", ")", line) for line in found}
    assert pinned - kept == set(), "these are released, and must keep working"
    assert found - pinned == set(), "these would become public: pin them, or make them private"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:

        def run(*words):
            command = [sys.executable, "-m", "learnloop", *words]
            database = {**os.environ, "LEARNLOOP_DB": str(Path(scratch) / "family.db")}
            return subprocess.run(command, cwd=scratch, env=database, capture_output=True, check=True).stdout

        lines = {*library(), *flags(), *json_keys(run, Path(scratch))}
    lines.update(PINNED.read_text(encoding="utf-8").splitlines() if PINNED.exists() else ())
    PINNED.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
