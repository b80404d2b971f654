"""A belief and the answers behind it, as sentences for a parent."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from learnloop.reports.charts import mark_of
from learnloop.text import printable

if TYPE_CHECKING:
    from learnloop.explaining.trace import Trace, TraceEntry
    from learnloop.state.values import SkillState

SUSPICIONS_SHOWN = 3
_MEANINGS = {
    "suspected": "It may be a habit, or just chance.",
    "confirmed": "It has come up too often to be chance.",
    "resolving": "It has stopped for now, and will be checked after a gap of some days.",
    "resolved": "It stayed away after a gap of some days.",
    "relapsed": "It went away, and has come back.",
    "learning": "It is mastered once different problems have gone well, unaided, on more than one day.",
    "secure": "It is going well, and is mastered once that has held on another day.",
    "stuck": "Ten or more tries have passed since it last went well, and it is probably not known yet.",
    "mastered": "It has gone well, unaided, on more than one day.",
}
_UNTRIED = {
    "inferred": "It is taken as known because other work went well, and will be checked later.",
    "told": "It is taken as known because you said so, and will be checked.",
}


def belief_in_words(trace: "Trace", skill: "SkillState | None") -> Iterator[str]:
    status = mark_of(skill) if skill and skill.attempts else trace.status
    yield f"Status: {status}."
    if skill and not skill.attempts:
        yield _UNTRIED.get(skill.basis, "It has not been tried yet.")
    elif skill and skill.secure and skill.slow:
        yield "The answers are right, but most are still worked out. It is mastered once they come quickly."
    elif trace.suspicions and not trace.entries:
        yield "No answer has tested it yet, and only answers can confirm it."
    elif status in _MEANINGS:
        yield _MEANINGS[status]
    elif not trace.entries:
        yield "No answer has looked like it."
    if skill:
        likely = f"{percent(skill.p_low)} to {percent(skill.p_high)}"
        yield f"The chance of a right answer now is about {percent(skill.p_correct)} (likely {likely})."
    if trace.hard_step:
        yield trace.hard_step
    for each in trace.suspicions[-SUSPICIONS_SHOWN:]:
        said = f': "{each.quote}"' if each.quote else "."
        yield printable(f'On {each.at:%Y-%m-%d}, "{each.source}" reported hearing it{said}')


def percent(chance: float) -> str:
    return f"{min(chance, 0.99):.0%}"


def chance_heading(trace: "Trace") -> str:
    """What the figure beside each answer is the chance of."""
    return "Chance right" if trace.kind == "skill" else "How likely"


def telling_entries(trace: "Trace", latest: int | None) -> list["TraceEntry"]:
    """The latest answers, and any earlier one that changed the status. None gives them all."""
    first = 0 if latest is None else len(trace.entries) - latest
    return [entry for place, entry in enumerate(trace.entries) if entry.changed or place >= first]
