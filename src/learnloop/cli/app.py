"""The `learnloop` program. A command's module is imported only when that command is wanted."""

import gc
import io
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from learnloop._version import __version__
from learnloop.errors import LearnloopError
from learnloop.text import printable_lines

# Each module `learnloop.cli.<name>` has a function `command`, or a Typer `app` of subcommands.
COMMANDS = {
    "Practise": ("practice", "record", "worksheet", "answers", "diagnose", "demo"),
    "See progress": ("status", "report", "why", "brief", "history", "learners"),
    "Steer": ("focus", "pause", "resume", "known", "profile"),
    "Correct": ("void", "helped", "withdraw"),
    "Look after the data": ("import", "export", "check", "backup", "rebuild", "erase"),
    "Author and analyse": ("curriculum", "fit", "evaluate", "simulate"),
}
_PANELS = {name: panel for panel, names in COMMANDS.items() for name in names}
_MODULES = {"import": "import_"}
# A child's answer can start with a minus sign, which is then no option.
_TAKE_ANSWERS = ("record", "diagnose", "answers")


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_PANELS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _PANELS:
            return None
        module = import_module(f"learnloop.cli.{_MODULES.get(cmd_name, cmd_name)}")
        holder = typer.Typer(add_completion=False)
        if hasattr(module, "app"):
            holder.add_typer(module.app, name=cmd_name, rich_help_panel=_PANELS[cmd_name])
        else:
            settings = {"ignore_unknown_options": cmd_name in _TAKE_ANSWERS}
            holder.command(cmd_name, rich_help_panel=_PANELS[cmd_name], context_settings=settings)(
                module.command
            )
        return typer.main.get_group(holder).commands[cmd_name]


app = typer.Typer(cls=LazyCommands, name="learnloop", no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"learnloop {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Practice that notices why a child is wrong, and plans what comes next."""


def main() -> None:
    # Importing makes many objects and no garbage; collecting less often takes a tenth off the launch.
    gc.set_threshold(300_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 shows "?" for what it lacks, rather than failing.
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="learnloop")
    except LearnloopError as error:
        print(printable_lines(str(error)), file=sys.stderr)
        sys.exit(1)
