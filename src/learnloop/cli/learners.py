"""`learnloop learners`."""

from learnloop.cli.common import Db, Json, open_engine, print_json, say
from learnloop.cli.profile import describe, facts


def command(db: Db = None, json: Json = False) -> None:
    """List the learners, with their grades and time zones."""
    with open_engine(db) as engine:
        learners = engine.learners()
        if json:
            print_json([facts(learner) for learner in learners])
        else:
            say("\n".join(map(describe, learners)) or "No learners yet. Start with: learnloop practice NAME")
