"""A parent's script, as text and as a page to print."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import TextWrapper, indent

from learnloop.engine.learner import Learner, check_learner
from learnloop.explaining.script import Script, ScriptCheck
from learnloop.render import STYLE, to_html, to_text
from learnloop.reports.publishing import StrPath, page_path, publish, render

MANNER = "Let them do the moving and the talking. Stop after ten minutes, however far you have got."
CHECK = "Put the things away, and let them try these alone."


def write_script(learner: Learner, path: StrPath, topic: str | None = None) -> Path:
    """Write `learner.script(topic)` as one page to print. Returns its path."""
    check_learner(learner)
    target = page_path(path)
    publish(learner, {target: render("script.html", **script_values(learner.name, learner.script(topic)))})
    return target


def script_values(who: str, script: Script, pupils: str = "") -> dict[str, object]:
    """What the template script.html is filled with. `pupils` names those of a class whom it is for."""
    checks = [(to_html(each.blocks), _key(each)) for each in script.checks]
    return {
        "who": who,
        "pupils": pupils,
        "script": script,
        "checks": checks,
        "manner": MANNER,
        "check": CHECK,
        "block_style": STYLE,
    }


def script_lines(who: str, script: Script, width: int, pupils: str = "") -> Iterator[str]:
    def wrapped(text: str, first: str = "  ") -> str:
        return TextWrapper(width, first, " " * len(first), break_on_hyphens=False).fill(text)

    yield f"Ten minutes with {who}: {script.name}"
    yield from [wrapped(f"For {pupils}.")] * bool(pupils)
    if script.doing or script.examples:
        yield "\nWhat is happening"
        yield from [wrapped(script.doing)] * bool(script.doing)
        for each in script.examples:
            yield wrapped(
                f"{each.problem}   wrote {each.answer}" + f" instead of {each.right}" * bool(each.right)
            )
    if script.why:
        yield from ("\nWhy children find it hard", wrapped(script.why))
    yield from ("\nFetch", wrapped("; ".join(script.fetch)), "\nDo and say", wrapped(MANNER))
    for number, step in enumerate(script.steps, 1):
        parts = [
            step.do,
            step.say and f'Say: "{step.say}"',
            step.expect and f"Expect: {step.expect}",
            step.otherwise and "If not: " * bool(step.expect) + step.otherwise,
        ]
        for at, part in enumerate(filter(None, parts)):
            yield wrapped(part, "     " if at else f"{number:>3}. ")
    if script.checks:
        yield from ("\nCheck", wrapped(CHECK))
    for check in script.checks:
        yield from ("", indent(to_text(check.blocks, width - 2), "  "), wrapped(_key(check), "    "))


def _key(check: ScriptCheck) -> str:
    still = f" If they answer {check.by_the_mistake}, the mistake is still there." * bool(
        check.by_the_mistake
    )
    return f"Answer: {check.answer.removesuffix('.')}.{still}"
