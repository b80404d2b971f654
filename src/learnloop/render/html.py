"""Blocks as HTML. It has no script and no style attribute, so it suits a strict content security policy."""

import re
from collections.abc import Iterable

from learnloop.content import Block, Choices, Image, Preformatted, Steps, Text
from learnloop.content.drawing import FONT, INK, LINE, PALE, SOFT, safe
from learnloop.content.figure import WIDEST
from learnloop.render.svg import to_svg

STYLE = f"""\
.ll-blocks {{ display: flex; flex-direction: column; align-items: flex-start; gap: .45em; min-width: 0;
  color: {INK}; font-family: {FONT}; line-height: 1.3; }}
.ll-blocks > * {{ margin: 0; max-width: 100%; }}
.ll-text {{ white-space: pre-line; }}
.ll-lead {{ font-weight: 600; }}
.ll-question {{ font-size: 1.1em; }}
.ll-figure {{ height: auto; flex: none; }}
.ll-image {{ max-height: 14em; object-fit: contain; }}
.ll-preformatted {{ font: .85em/1.2 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
  white-space: pre; overflow-x: auto; }}
.ll-wrapped {{ white-space: pre-wrap; }}
.ll-steps {{ padding-left: 1.4em; }}
.ll-steps li::marker {{ color: {SOFT}; font-size: .85em; }}
.ll-choices {{ display: flex; flex-wrap: wrap; gap: .35em; padding: 0; list-style: none; }}
.ll-choices li {{ padding: .15em .7em; border: 1px solid {LINE}; border-radius: 1em; background: {PALE}; }}
"""
# A mixed number or a remainder that is split over two lines reads as two numbers.
_INSIDE_A_NUMBER = re.compile("(?<=[0-9]) (?=[0-9]+/[0-9]|R [0-9])|(?<=[0-9] R) ")


def to_html(blocks: Iterable[Block]) -> str:
    """One element that holds them all, with every text escaped. `STYLE` is the CSS that goes with it.

    Figures are inline SVG. It has no script or style attribute and loads nothing, but an image needs `img-src
    data:` in a content security policy.
    """
    return f'<div class="ll-blocks">{"".join(map(_element, blocks))}</div>'


def _unbroken(text: str) -> str:
    return _INSIDE_A_NUMBER.sub("&nbsp;", safe(text))


def _element(block: Block) -> str:
    match block:
        case Text(text, role):
            return f'<p class="ll-text ll-{safe(role)}">{_unbroken(text)}</p>'
        case Preformatted(text):
            # A line that no terminal could hold is a paragraph, and no part of a drawing.
            wrapped = " ll-wrapped" * (max(map(len, text.split("\n"))) > WIDEST)
            return f'<pre class="ll-preformatted{wrapped}">{safe(text)}</pre>'
        case Steps([only]):
            return _element(Text(only.text))
        case Steps(steps):
            return (
                f'<ol class="ll-steps">{"".join(f"<li>{_unbroken(step.text)}</li>" for step in steps)}</ol>'
            )
        case Choices(options):
            items = (f"<li><b>{safe(option.label)})</b> {safe(option.text)}</li>" for option in options)
            return f'<ul class="ll-choices">{"".join(items)}</ul>'
        case Image(source, description) if source.startswith("data:image/"):
            return f'<img class="ll-image" src="{safe(source)}" alt="{safe(description)}">'
        case Image(_, description):
            # Any other address would make the child's browser call out to it.
            return _element(Text(description))
    return to_svg(block)
