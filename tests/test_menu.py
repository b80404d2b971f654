"""`learnloop --help`."""

import pkgutil
import re

from learnloop.cli import commands


def test_a_parents_commands_come_first_and_fit_a_small_window(cli):
    top = cli("--help").out.split("More for parents")[0]
    first = ["serve", "practice", "status", "teach", "worksheet", "report", "demo"]
    assert re.findall(r"^  (\w+)  ", top, re.M) == first
    assert top.count("\n") <= 16


def test_every_command_is_listed(cli):
    written = {module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__)}
    assert written <= set(re.findall(r"\w+", cli("--help").out))


def test_a_long_paragraph_of_help_is_wrapped_afresh(cli, monkeypatch):
    monkeypatch.setattr("typer.rich_utils.MAX_WIDTH", 80)
    paragraph = re.search(r"Other lines that are read.*?\n *\n", cli("homework", "--help").out, re.S)[0]
    assert min(len(line.rstrip()) for line in paragraph.strip().splitlines()[:-1]) > 65
