"""Run learnloop from a checkout, on a machine that has only Python and pip.

    python run.py practice Sam --grade 2    any learnloop command
    python run.py serve                     practice in a browser, or with --lan on a tablet
    python run.py test                      the tests

The first run makes a private environment in .venv and installs into it.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What a command needs beyond the library itself.
EXTRAS = {"test": "[test]", "serve": "[web]", "mcp": "[mcp]"}


def install(extras):
    """Install the checkout, unless that has been done for these very requirements."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    receipt = ENVIRONMENT / f"installed{extras}.txt"
    if receipt.exists() and receipt.read_text() == wanted:
        return
    print("Setting up in .venv. This is done once, and takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"]
    # Compiling all of pandas and SciPy is much of the wait, and Python compiles what is used by itself.
    command += [] if sys.dont_write_bytecode else ["--no-compile"]
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit("The set-up failed; pip's message above says why.")
    receipt.write_text(wanted)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("learnloop needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install(EXTRAS.get(arguments[0], "") if arguments else "")
    module = ["pytest", "-n", "auto", *arguments[1:]] if testing else ["learnloop", *arguments]
    # So that messages and pages name commands in the form that works here.
    typed = {} if testing else {"LEARNLOOP_TYPED": f"{sys.orig_argv[0]}\n{sys.argv[0]}"}
    program = subprocess.Popen([PYTHON, "-m", *module], cwd=ROOT if testing else None, env=os.environ | typed)
    # Ctrl-C reaches the program too, which closes its session properly.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: program.terminate())
    sys.exit(program.wait())


if __name__ == "__main__":
    main(sys.argv[1:])
