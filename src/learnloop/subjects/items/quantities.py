"""Amounts in the units of science, such as 12 N. Those of school maths are in `amounts`, and convert."""

import re

from learnloop.subjects.amounts.sentences import amount_stated

_NAMES = {
    "N": "newton", "J": "joule", "kJ": "kilojoule", "W": "watt", "kW": "kilowatt", "V": "volt", "K": "kelvin",
    "A": "amp|ampere", "mA": "milliamp", "Ω": "ohm", "Hz": "hertz", "Pa": "pascal", "kPa": "kilopascal",
    "mol": "mole", "m/s": "metres per second|meters per second",
}  # fmt: skip
_SYMBOLS = {
    spelling: symbol.casefold()
    for symbol, names in _NAMES.items()
    for name in names.split("|")
    for spelling in (name, f"{name}s")
}
_NUMBER = r"[-−]?[0-9.](?:[0-9.,/]*[0-9])?"
_RATE = r"(?:[ck]?m|k?g|N|k?J|mol)/(?:s|c?m|k?g|m?[lL]|mol)(?:\^?[23]|[²³])?"
# The space and the capitals tell 6 V from the algebra 6v.
_IN_SCIENCE = re.compile(rf"{_NUMBER} (?:{'|'.join(_NAMES)}|{_RATE})")
_QUANTITY = re.compile(rf"({_NUMBER}) ?(.*)")


def is_in_science_units(answer: str) -> bool:
    return bool(_IN_SCIENCE.fullmatch(answer))


def number_and_unit(text: str) -> tuple[str, str] | None:
    """Of text in small letters. The unit is in one spelling, and empty if there is none."""
    found = _QUANTITY.fullmatch(amount_stated(text))
    return (found[1], _SYMBOLS.get(found[2], found[2].replace("^", ""))) if found else None
