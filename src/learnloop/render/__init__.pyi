from .html import STYLE, to_html
from .speech import describe, to_speech
from .svg import to_svg
from .text import to_text

__all__ = ["STYLE", "describe", "to_html", "to_speech", "to_svg", "to_text"]
