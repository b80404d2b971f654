"""Every command, by who uses it, as `learnloop --help` shows them."""

from shutil import get_terminal_size
from textwrap import fill

FIRST = {
    "serve": "Open it in your browser, with no more commands to learn.",
    "practice": "Practise in the terminal, as in: practice Sam --grade 2",
    "status": "See how a child is doing, and what to try at home.",
    "teach": "Give a lesson now, or get a script to teach it yourself.",
    "worksheet": "Make a page of problems to print, with a key.",
    "report": "Make a progress report to print or share.",
    "demo": "Look around first, with simulated children.",
}
OTHERS: dict[str, dict[str, tuple[str, ...]]] = {
    "More for parents": {
        "Enter work": ("homework", "answers", "record", "activity"),
        "Look closer": ("why", "standards", "history", "diagnose"),
        "Steer practice": ("focus", "goal", "words", "pause", "resume", "known", "profile"),
        "Fix the record": ("void", "helped", "withdraw"),
        "Your data": ("backup", "export", "import", "erase", "check", "devices"),
    },
    "For teachers": {"Add a class": ("learners",)},
    "For apps and tutors": {
        "Connect": ("tokens", "mcp", "rebuild"),
        "Tutor's memory": ("brief", "recall", "note", "notes"),
    },
    "For authors and analysts": {
        "Write content": ("curriculum",),
        "Study answers": ("fit", "evaluate", "analyse", "discover", "adopt", "simulate"),
    },
}
COMMANDS = (*FIRST, *(name for tasks in OTHERS.values() for names in tasks.values() for name in names))
_ALSO = {"For teachers": {"With --group": ("worksheet", "status", "teach", "focus", "goal", "report")}}
_LABEL_CHARS, _NARROWEST = 16, 40


def menu(program: str, about: str) -> str:
    width = max(_NARROWEST, get_terminal_size().columns)

    def row(label: str, text: str) -> str:
        first = f"  {label:<{_LABEL_CHARS}}"
        return fill(text, width, initial_indent=first, subsequent_indent=" " * len(first))

    lines = [f"Usage: {program} COMMAND [OPTIONS]", "", fill(about, width), "", "Start here"]
    lines += [row(name, text) for name, text in FIRST.items()]
    for who, tasks in OTHERS.items():
        rows = tasks | _ALSO.get(who, {})
        lines += ["", who, *(row(task, ", ".join(names)) for task, names in rows.items())]
    more = (
        f"'{program} COMMAND --help' explains a command. There are also --version and --install-completion."
    )
    return "\n".join([*lines, "", fill(more, width, break_on_hyphens=False)])
