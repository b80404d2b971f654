"""The command reference, from the commands' own help."""

import inspect

import typer

from learnloop.cli.app import app


def commands(group=None, prefix="learnloop"):
    """Every command, with its full name."""
    group = group or typer.main.get_command(app)
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def page():
    lines = ["# Command reference", ""]
    lines += ["`learnloop --version` shows the version, and `--install-completion` sets up shell completion."]
    for name, command in commands():
        shown = [param for param in command.params if not getattr(param, "hidden", False)]
        arguments = [param for param in shown if param.param_type_name == "argument"]
        labels = {param.name: (param.metavar or param.name).upper() for param in arguments}
        usage = [labels[param.name] if param.required else f"[{labels[param.name]}]" for param in arguments]
        lines += ["", f"## {' '.join([name, *usage])}", "", inspect.cleandoc(command.help or ""), ""]
        lines += ["| Argument or option | Meaning |", "|---|---|"]
        for param in shown:
            label = labels.get(param.name) or ", ".join([*param.opts, *param.secondary_opts])
            plain_default = isinstance(param.default, int | float | str) and not isinstance(
                param.default, bool
            )
            meaning = f"{param.help or ''}{f' Default: {param.default}.' if plain_default else ''}"
            lines.append(f"| `{label}` | {meaning.replace('|', '/')} |")
    return "\n".join(lines) + "\n"
