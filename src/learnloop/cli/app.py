"""The `learnloop` program. A command's module is imported only when that command is wanted."""

import gc
import io
import re
import sys
from difflib import get_close_matches
from importlib import import_module
from inspect import getdoc
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from learnloop._version import __version__
from learnloop.cli.menu import COMMANDS, menu
from learnloop.cli.signs import STAND_INS
from learnloop.errors import LearnloopError, UnknownLearner
from learnloop.program import program
from learnloop.text import printable_lines, quoted

# Each module `learnloop.cli.commands.<name>` has a function `command`, or a Typer `app` of subcommands.
_MODULES = {"import": "import_"}
# A child's answer can start with a minus sign, which is then no option.
_TAKE_ANSWERS = ("record", "diagnose", "answers")
_NEGATIVE = re.compile(r"-[^-a-zA-Z]")


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        print(menu(program(), self.help or ""))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"learnloop.cli.commands.{_MODULES.get(cmd_name, cmd_name)}")
        holder = typer.Typer(add_completion=False)
        if hasattr(module, "app"):
            holder.add_typer(module.app, name=cmd_name)
        else:
            # Typer keeps a docstring's line breaks, which are at the wrong width for any terminal.
            unwrapped = re.sub(r"(?<!\n)\n(?!\n)", " ", getdoc(module.command) or "")
            holder.command(cmd_name, help=unwrapped)(module.command)
        return typer.main.get_group(holder).commands[cmd_name]

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            typed = args[0][:100].lower()
            close = ["--help"] if typed == "help" else get_close_matches(typed, COMMANDS, n=1)
            ctx.fail(
                f"There is no command {quoted(args[0])}" + "".join(f"; did you mean '{c}'?" for c in close)
            )
        name, command, rest = super().resolve_command(ctx, args)
        if command and name in _TAKE_ANSWERS:
            command.context_settings["ignore_unknown_options"] = any(map(_NEGATIVE.match, rest))
        return name, command, rest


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
            # A console that is not UTF-8 shows a stand-in for what it lacks, rather than failing.
            stream.reconfigure(errors="replace" if stream is sys.stdin else STAND_INS)
    try:
        sys.exit(app(prog_name=program(), standalone_mode=False))
    except typer.TyperException as error:
        _fail(_misuse(error), error.exit_code)
    except typer.Abort:
        _fail("Stopped, and nothing was changed.")
    except UnknownLearner as error:
        advice = f"'{program()} learners' lists them, and '{program()} practice NAME' adds one"
        _fail(_advised(str(error), advice))
    except LearnloopError as error:
        _fail(str(error))


def _misuse(error: typer.TyperException) -> str:
    """A mistyped command line in one sentence, or nothing where the help has been shown in its place."""
    if close := getattr(error, "possibilities", None):
        return f"{error.message}; did you mean {close[0]}?"
    said = " ".join(error.format_message().split())
    if "extra argument" in said:
        return _advised(said, 'put quotes around anything with a space in it, as in "52 - 38"')
    # The parser gives the same fault twice, the second time in a programmer's words.
    said = re.sub(r"Input (should be [^,]*)(?:, unable to parse.*)?", r"it \1", said)
    context = getattr(error, "ctx", None)
    return said and _advised(said, f"see '{context.command_path if context else program()} --help'")


def _advised(sentence: str, advice: str) -> str:
    """A sentence that ends in a question has made a better suggestion already."""
    return sentence if sentence.endswith("?") else f"{sentence.rstrip('.')}; {advice}."


def _fail(sentence: str, code: int = 1) -> NoReturn:
    if sentence:
        print(printable_lines(sentence), file=sys.stderr)
    sys.exit(code)
