"""What a console shows for a character that it lacks, since "15 ? 3" would be another question."""

import codecs

STAND_INS = "learnloop-stand-ins"
_SIGNS = {"÷": "/", "×": "x", "°": " deg", "²": "^2", "³": "^3", "¢": "c", "£": "GBP ", "€": "EUR "}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_SIGNS.get(each, "?") for each in error.object[error.start : error.end]), error.end


codecs.register_error(STAND_INS, _stand_in)
