"""Finding the child's level in each strand."""

from collections import Counter
from collections.abc import Iterator, Mapping

from learnloop.planning import guards, in_hand
from learnloop.planning.context import PlanningContext
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task


def placement(context: PlanningContext, near: Mapping[str, int]) -> Iterator[Task]:
    """Each topic's hard step, and then, while a level is in doubt, the skill that could go either way.

    Nothing is asked that builds on what the child probably cannot do.
    """
    beliefs, reason = context.beliefs, "Finding the right level to start at: {skill}."
    if sum(turn.purpose == Purpose.PLACE for turn in context.turns) >= context.settings.most_placing:
        return
    stuck = any(map(beliefs.stuck, context.record.ladders))
    if stuck and not context.has_room(context.settings.check_share, Purpose.PLACE):
        # There are many topics to try, and a lesson on what is stuck must not wait for them all.
        return
    ids = hard_steps = [id for id in guards.untried_hard_steps(context) if id in near]
    if unplaced := _unplaced(context):
        strand = context.graph.strand
        untried = (id for id in near if id in beliefs.unfinished and id not in context.record.skills)
        doubtful = (id for id in untried if strand.get(id, "") in unplaced)
        # The main strand comes first, since the others start from it.
        ids = [*ids, *sorted(doubtful, key=lambda id: (id in strand, beliefs.all_known[id]))]
    beyond: set[str] = set()
    for id in near if ids else ():
        needs = context.curriculum.skills[id].requires
        if (
            id in beliefs.blocked_by_misconception
            or not in_hand.probably_known(context, id)
            or not beyond.isdisjoint(needs)
        ):
            beyond.add(id)
    for id in (_or_nearest_below(context, id, beyond) if id in hard_steps else id for id in ids):
        if id not in context.asked and id not in beyond and in_hand.needs_no_introduction(context, id):
            yield Task(id, Purpose.PLACE, reason)


def _or_nearest_below(context: PlanningContext, step: str, beyond: set[str]) -> str:
    """Where a topic's hard step must wait, the hardest one of its grade that need not."""
    skills = context.curriculum.skills
    own = [id for id in context.graph.grades[skills[step].grade] if skills[id].topic == skills[step].topic]
    found = next((id for id in reversed(own) if id not in beyond), step)
    return found if found in guards.allowed(context) and found not in context.record.skills else step


def _unplaced(context: PlanningContext) -> set[str]:
    """A small strand may never settle, so it gets only a few questions."""
    strand, settings = context.graph.strand, context.settings
    tried = Counter(map(strand.get, context.record.skills))
    open_strands = {"", *(name for name in set(strand.values()) if tried[name] < settings.to_place_a_strand)}
    return {name for name in open_strands if context.beliefs.level_in(name).spread > settings.placed}
