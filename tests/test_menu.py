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
