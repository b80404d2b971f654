"""A learner-model engine for adaptive tutoring.

The public names are those in `__all__`, here and in `learnloop.analysis`. Every other module is private.
Each name is imported on first use, so that a program loads only what it needs.
"""

from importlib import import_module
from typing import Any

from learnloop._version import __version__

_HOMES = {
    "analysis.fitting": ("fit",),
    "curriculum.course": ("Curriculum",),
    "curriculum.subject": ("Subject",),
    "curriculum.values": ("Mark", "Misconception", "Problem", "Skill", "WorkStep"),
    "diagnosis.belief": ("MisconceptionStatus",),
    "diagnosis.causes": ("Candidate", "Diagnosis", "Kind"),
    "engine.core": ("Engine",),
    "engine.exporting": ("export_file",),
    "engine.importing": ("import_file",),
    "engine.judging": ("diagnose",),
    "engine.learner": ("Learner",),
    "engine.results": ("Feedback", "Prediction"),
    "errors": (
        "Conflict",
        "CurriculumError",
        "FileError",
        "InvalidInput",
        "LearnloopError",
        "MissingExtra",
        "StorageError",
        "UnknownAttempt",
        "UnknownLearner",
        "UnknownSkill",
        "UnreadableAnswer",
        "UnreadableProblem",
    ),
    "planning.planner": ("Tutor",),
    "planning.steps": ("Lesson", "Purpose", "Step"),
    "state.proficiency": ("Model",),
    "state.progress": ("SkillStatus",),
    "state.values": ("LearnerState", "MisconceptionState", "SkillState"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = ["__version__", *_HOME_OF]


def __getattr__(name: str) -> Any:
    if name == "analysis":
        return import_module("learnloop.analysis")
    if name not in _HOME_OF:
        raise AttributeError(f"module 'learnloop' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"learnloop.{_HOME_OF[name]}"), name)
    return found


def __dir__() -> list[str]:
    return sorted([*__all__, "analysis"])
