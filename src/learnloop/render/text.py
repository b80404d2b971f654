"""Blocks as ASCII, for a terminal."""

from collections.abc import Iterable
from textwrap import TextWrapper, indent

from learnloop.content import Block, Choices, Figure, Picture, Preformatted, Steps, Text
from learnloop.content.figure import WIDEST
from learnloop.render.speech import describe

MARGIN = "  "


def to_text(blocks: Iterable[Block], width: int | None = None) -> str:
    """Sentences are wrapped to `width`, if one is given. Questions and figures are set in from the margin.

    A picture wider than 70 columns is described in words.
    """

    def sentences(text: str, margin: str = "") -> str:
        if width is None:
            return indent(text, margin)
        wrapper = TextWrapper(width, margin, margin, break_long_words=False, break_on_hyphens=False)
        return "\n".join(map(wrapper.fill, text.split("\n")))

    parts: list[str] = []
    for block in blocks:
        match block:
            case Text(text, role):
                parts += [""] * (role == "lead" and bool(parts))
                parts.append(sentences(text, MARGIN * (role == "question")))
            case Preformatted(text):
                parts.append(indent(text, MARGIN))
            case Steps(steps):
                parts += [sentences(step.text) for step in steps]
            case Choices(options):
                parts += [sentences(f"{option.label}) {option.text}", 2 * MARGIN) for option in options]
            case Figure() if drawn := figure_text(block):
                parts.append(indent(drawn, MARGIN))
            case _:
                parts += [sentences(f"({line})", MARGIN) for line in describe(block).split("\n")]
    return "\n".join(parts)


def figure_text(figure: Figure) -> str:
    """With no margin. Empty for a picture that cannot be drawn, or is too wide."""
    lines = [line.rstrip() for line in figure.ascii()]
    fits = not isinstance(figure, Picture) or all(len(line) <= WIDEST for line in lines)
    return "\n".join(lines) if fits else ""
