from .blocks import Block, Blocks, Steps, Work, WorkStep, prose, words_only
from .data import blocks_from_data, blocks_to_data, json_schema
from .dictation import Dictation
from .figure import GAP, Answerable, Figure, Picture
from .inputs import Input, InputKind
from .keypads import KEYPADS, keypad_for
from .looks import Look, alike
from .pictures.area import Area
from .pictures.array import Array
from .pictures.bar_model import BarModel, Segment
from .pictures.clock import Clock
from .pictures.coins import Coins
from .pictures.counters import Counters, Pile
from .pictures.fraction_bars import Bar, FractionBars
from .pictures.number_line import Hop, NumberLine, Point
from .pictures.place_value import PlaceRow, PlaceValue
from .pictures.ruler import Ruler
from .pictures.table import Table
from .words import Choices, Image, Option, Preformatted, Text, verbatim
from .written import Columns, Division, DivisionStep, Equation, Term, Written

__all__ = [
    "GAP",
    "KEYPADS",
    "Answerable",
    "Area",
    "Array",
    "Bar",
    "BarModel",
    "Block",
    "Blocks",
    "Choices",
    "Clock",
    "Coins",
    "Columns",
    "Counters",
    "Dictation",
    "Division",
    "DivisionStep",
    "Equation",
    "Figure",
    "FractionBars",
    "Hop",
    "Image",
    "Input",
    "InputKind",
    "Look",
    "NumberLine",
    "Option",
    "Picture",
    "Pile",
    "PlaceRow",
    "PlaceValue",
    "Point",
    "Preformatted",
    "Ruler",
    "Segment",
    "Steps",
    "Table",
    "Term",
    "Text",
    "Work",
    "WorkStep",
    "Written",
    "alike",
    "blocks_from_data",
    "blocks_to_data",
    "json_schema",
    "keypad_for",
    "prose",
    "verbatim",
    "words_only",
]
