"""A curriculum that came as text from somebody else. It reads no file, and only a bundled subject runs it."""

import json
import os
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

from learnloop.curriculum.documents import NOT_TEXT, parse_document, tidied
from learnloop.curriculum.faults import ROWS, UPLOAD, Fault, FaultyFile
from learnloop.curriculum.loader import Reading, assemble
from learnloop.curriculum.outline import THOROUGH
from learnloop.errors import LearnloopError
from learnloop.formats.question_banks.rows import read_rows
from learnloop.text import BROKEN_CHARACTER, well_formed

# Less than the minute after which most proxies give up on a request.
CHECK_SECONDS = 45


class Upload(NamedTuple):
    name: str
    """What answers are stored under, whatever the text itself says."""
    format: str
    """What `body` holds: "toml", or "rows" as JSON."""
    body: str

    @property
    def place(self) -> str:
        return ROWS if self.format == "rows" else UPLOAD


def read_upload(upload: Upload, trials: int) -> Reading:
    try:
        if well_formed(upload.body) != upload.body:
            raise FaultyFile(upload.place, None, f"the text {BROKEN_CHARACTER}")
        if upload.format == "rows":
            document, faults = read_rows(json.loads(upload.body), upload.name.rpartition(":")[2])
        elif "\0" in upload.body:
            raise FaultyFile(UPLOAD, None, NOT_TEXT)
        else:
            document, faults = parse_document(UPLOAD, tidied(upload.body.removeprefix("\ufeff"))), []
    except FaultyFile as error:
        return Reading(None, [error.fault])
    except LearnloopError as error:
        return Reading(None, [Fault(upload.place, None, str(error).removesuffix("."))])
    return assemble([document], Path(document.file), faults, trials, upload.name)


def faults_in(upload: Upload) -> list[Fault]:
    """What `curriculum check` finds. It runs in a process of its own, since a thread cannot be stopped."""
    try:
        checked = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps(upload).encode(),
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            timeout=CHECK_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        cause = f"checking it took more than {CHECK_SECONDS} seconds; publish it as smaller curricula"
        return [Fault(upload.place, None, cause)]
    return [Fault(*each) for each in json.loads(checked.stdout)]


if __name__ == "__main__":
    found = read_upload(Upload(*json.load(sys.stdin)), THOROUGH).faults
    json.dump(list(map(astuple, found)), sys.stdout)
