"""A model's numbers, and the versioned JSON file that holds them."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from learnloop.bundled import PARTS
from learnloop.diagnosis.norms import Norms
from learnloop.errors import FileError
from learnloop.state.proficiency.terms import TERMS
from learnloop.state.settings import Rates
from learnloop.state.spacing import USUAL_CURVE, Curve
from learnloop.text import quoted

KIND = "learnloop model"
FORMAT = 2
# A model of 280,000 attempts takes about 1 MB.
MAX_FILE_BYTES = 128 * 2**20
# Fitted values stay below 10; in log-odds, this one is already certainty.
MAX_VALUE = 100.0

JOINER = "~~"
"""Between the skills of one question."""
KEY_JOINER = "\t"
"""Between the parts of a table's key."""


class Situation(NamedTuple):
    """What one table is looked up by. Its values add to the log-odds, or to the weight of `term`."""

    parts: tuple[str, ...]
    term: str | None = None


# "skills" is a question's whole set of skills, and "stage" counts doublings of the attempts on them.
SITUATIONS = {
    "skills": Situation(("skills",)),
    "item": Situation(("item",)),
    "skills_after_skills": Situation(("last_skills", "skills")),
    "item_after_item": Situation(("last_item", "item")),
    "skills_at_stage": Situation(("skills", "stage")),
    "item_if_seen": Situation(("item", "seen")),
    "carry_over": Situation(("last_skills", "skills"), "last_result"),
    "item_discrimination": Situation(("item",), "level"),
    "skill_learning": Situation(("skills",), "skill_level"),
}
# The first two give how often other learners are right, from which surprises are measured.
SINGLE_TABLES = ("usual_skill", "usual_item", "skill")
TABLES = (*SINGLE_TABLES, *SITUATIONS)
# Of the weights for a curriculum's own skills, those that may not be negative.
RISING = ("history", "belief", "ease", "share explained", "after", "rule usage", "rule seen on skill")
# A curve of fsrs for the model's own term on each skill, and one for the cards of a curriculum's items.
CURVES = ("skills", "items")
# Within these, a right answer always speaks for a skill, and the belief can still move.
RATE_BOUNDS = {
    "guess": (0.01, 0.45),
    "slip": (0.01, 0.3),
    "learned_by_try": (0.005, 0.45),
    "forgetting": (0.01, 20.0),
}


@dataclass(frozen=True)
class Parameters:
    timed: bool
    """False if fitted on a log with no times: such a model ignores time."""
    usual: float
    """The log-odds that a typical learner gets a typical question right."""
    weights: dict[str, float]
    tables: dict[str, dict[str, float]] = field(default_factory=dict)
    informed: dict[str, float] = field(default_factory=dict)
    """The weights of `state.chance`, for a curriculum's own skills."""
    norms: dict[str, Norms] = field(default_factory=dict)
    rates: dict[str, Rates] = field(default_factory=dict)
    """These two are by the name of a curriculum."""
    fsrs: dict[str, list[float]] = field(default_factory=dict)
    """The parameters of those `CURVES` that were fitted."""

    def to_json(self) -> str:
        data = {"kind": KIND, "format": FORMAT, **vars(self)}
        return json.dumps(data, indent=1, sort_keys=True, default=asdict) + "\n"


def curve_of(parameters: Parameters, name: str) -> Curve:
    return Curve(parameters.fsrs[name]) if name in parameters.fsrs else USUAL_CURVE


def write_parameters(parameters: Parameters, path: Path) -> None:
    text = parameters.to_json()
    if len(text) > MAX_FILE_BYTES:
        raise FileError(f"The model is larger than {MAX_FILE_BYTES >> 20} MB; fit it on fewer items.")
    # Written beside its place and then moved, so that a failure leaves an earlier model whole.
    draft = path.parent / f".learnloop-{os.urandom(6).hex()}.tmp"
    try:
        try:
            draft.write_bytes(text.encode("ascii"))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise FileError(f"Cannot write the model {quoted(path, 200)}: {_cause(error)}.") from None


def read_parameters(path: Path) -> Parameters:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        return _checked(_decoded(content))
    except (OSError, ValueError) as error:
        raise FileError(f"Cannot read the model {quoted(path, 200)}: {_cause(error)}.") from None


def _cause(error: Exception) -> str:
    return error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)


def _decoded(content: bytes) -> Any:
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES >> 20} MB")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise ValueError(f"it is damaged{where}, or is not the JSON that 'learnloop fit' writes") from None


def _checked(data: Any) -> Parameters:
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise ValueError(f"its 'kind' is not '{KIND}', so it is not a file that 'learnloop fit' writes")
    if type(data.get("format")) not in (int, float) or not data["format"] >= 1:
        raise ValueError("'format' must be a number from 1 up")
    if data["format"] > FORMAT:
        raise ValueError(f"it has format {quoted(data['format'])}, from a newer release; upgrade learnloop")
    if not isinstance(data.get("timed"), bool):
        raise ValueError("'timed' must be true or false")

    weights = _numbers(data.get("weights"), "weights")
    if odd := sorted(weights.keys() ^ TERMS.keys()):
        raise ValueError(f"the weight {quoted(odd[0])} is {'missing' if odd[0] in TERMS else 'unknown'}")
    informed = _numbers(data.get("informed", {}), "informed")
    negative = [name for name, at_least_zero in TERMS.items() if at_least_zero and weights[name] < 0]
    falling = [name for name, weight in informed.items() if weight < 0 and name.partition(":")[0] in RISING]
    if negative := negative + falling:
        raise ValueError(f"the weight {quoted(negative[0])} must not be negative")

    if not isinstance(data.get("tables"), dict):
        raise ValueError("'tables' is missing")
    tables = {name: _numbers(table, name) for name, table in data["tables"].items()}
    for name, table in tables.items():
        if name not in TABLES:
            raise ValueError(f"the table {quoted(name)} is unknown")
        term = SITUATIONS[name].term if name in SITUATIONS else None
        if term and min(table.values(), default=0.0) < -weights[term]:
            raise ValueError(f"the table {quoted(name)} would make the weight {quoted(term)} negative")
    norms = {name: _norms(each) for name, each in _table(data.get("norms", {}), "norms").items()}
    rates = {name: _rates(each) for name, each in _table(data.get("rates", {}), "rates").items()}
    fsrs = {name: _fsrs(name, each) for name, each in _table(data.get("fsrs", {}), "fsrs").items()}
    usual = _number(data.get("usual"), "usual")
    for name, part in PARTS.items():
        # A model may have been fitted while the part was a curriculum of its own.
        if name in norms:
            norms[part.course] = norms.pop(name).under(norms.get(part.course, Norms()))
        if name in rates:
            rates.setdefault(part.course, rates.pop(name))
    return Parameters(data["timed"], usual, weights, tables, informed, norms, rates, fsrs)


def _rates(data: Any) -> Rates:
    rates = _numbers(data, "rates")
    for name, value in rates.items():
        if name not in RATE_BOUNDS:
            raise ValueError(f"the rate {quoted(name)} is unknown")
        least, most = RATE_BOUNDS[name]
        if not least <= value <= most:
            raise ValueError(f"the rate {quoted(name)} must be from {least:g} to {most:g}")
    return Rates(**rates)


def _fsrs(name: str, data: Any) -> list[float]:
    if name not in CURVES:
        raise ValueError(f"the curve {quoted(name)} is unknown")
    parameters = [_number(each, name) for each in data] if isinstance(data, list) else []
    try:
        Curve(parameters)
    except ValueError:
        raise ValueError(f"the curve {quoted(name)} must be 21 parameters that fsrs accepts") from None
    return parameters


def _norms(data: Any) -> Norms:
    def by_two_names(name: str) -> dict[str, dict[str, float]]:
        return {key: _positive(each, key) for key, each in _table(data.get(name, {}), name).items()}

    prevalence = _positive(_table(data, "norms").get("prevalence", {}), "prevalence", below=1.0)
    return Norms(prevalence, by_two_names("together"), by_two_names("wrong_answers"))


def _positive(table: Any, name: str, below: float = MAX_VALUE) -> dict[str, float]:
    numbers = _numbers(table, name)
    for key, value in numbers.items():
        if not 0 < value < below:
            raise ValueError(f"in {quoted(name)}, {quoted(key)} must be above 0 and below {below:g}")
    return numbers


def _table(table: Any, name: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"{quoted(name)} must be a table of numbers")
    return table


def _numbers(table: Any, name: str) -> dict[str, float]:
    return {key: _number(value, key) for key, value in _table(table, name).items()}


def _number(value: Any, name: str) -> float:
    if type(value) not in (int, float) or not -MAX_VALUE <= value <= MAX_VALUE:
        raise ValueError(f"{quoted(name)} must be a number from -{MAX_VALUE:g} to {MAX_VALUE:g}")
    return float(value)
