"""English spelling: how a word changes when it takes an ending."""

from learnloop.subjects.spelling.subject import Spelling

__all__ = ["Spelling"]
