"""Blocks as words for a voice or a screen reader. No picture is described by the answer that it asks for."""

from collections.abc import Iterable

from learnloop.content import Block, Choices, Image, Picture, Preformatted, Steps, Text
from learnloop.content.spoken import sentence
from learnloop.text import listed


def to_speech(blocks: Iterable[Block], *, pictures: bool = False) -> str:
    """What to read aloud. Pictures are passed over, unless the listener cannot see them."""
    silent = () if pictures else (Picture, Image, Preformatted)
    blocks = tuple(blocks)
    # A subject that gives only text may have its whole question in one preformatted block.
    heard = [block for block in blocks if not isinstance(block, silent)] or blocks
    return " ".join(" ".join(map(describe, heard)).split())


def describe(block: Block) -> str:
    """One block in words, with a line for each of its rows."""
    match block:
        case Text(text) | Preformatted(text):
            return sentence(text)
        case Steps(steps):
            return "\n".join(sentence(step.text) for step in steps)
        case Choices(options):
            return f"{listed([sentence(option.text) for option in options], 'or')}?"
        case Image(_, description):
            return description
    return "\n".join(block.spoken())
