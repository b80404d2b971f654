"""The command reference, from the commands' own help."""

import inspect
from collections import Counter

import typer

from learnloop.cli.app import app

# An option that this many commands have, with the same meaning, is explained once.
SHARED_BY = 6
TABLE_HEAD = ["| Argument or option | Meaning |", "|---|---|"]


def commands(group=None, prefix="learnloop"):
    """Every command, with its full name."""
    group = group or typer.main.get_command(app)
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def described(param):
    """Its label and its meaning."""
    if param.param_type_name == "argument":
        label = (param.metavar or param.name).upper()
        label = label if param.required or "[" in label else f"[{label}]"
    else:
        label = ", ".join([*param.opts, *param.secondary_opts])
    plain_default = isinstance(param.default, int | float | str) and not isinstance(param.default, bool)
    return label, f"{param.help or ''}{f' Default: {param.default}.' if plain_default else ''}"


def parameters(command):
    return [described(param) for param in command.params if not getattr(param, "hidden", False)]


def table(rows):
    return ["", *TABLE_HEAD, *(f"| `{label}` | {meaning.replace('|', '/')} |" for label, meaning in rows)]


def page():
    uses = Counter(row for _, command in commands() for row in parameters(command))
    shared = [row for row, count in uses.items() if count >= SHARED_BY and row[0].startswith("-")]
    lines = ["# Command reference", ""]
    lines += ["`learnloop --version` shows the version, and `--install-completion` sets up shell completion."]
    lines += ["", "## Shared options", *table(shared)]
    for name, command in commands():
        rows = parameters(command)
        usage = [label for label, _ in rows if not label.startswith("-")]
        # Help text escapes a square bracket, which the terminal would take for markup.
        about = inspect.cleandoc(command.help or "").replace("\\[", "[")
        lines += ["", f"## {' '.join([name, *usage])}", "", about]
        if own := [row for row in rows if row not in shared]:
            lines += table(own)
        if also := [f"`{row[0]}`" for row in rows if row in shared]:
            lines += ["", f"[Shared options](#shared-options): {', '.join(also)}."]
    return "\n".join(lines) + "\n"
