"""The API reference, from the public names and their docstrings."""

import dataclasses
import enum
import inspect
import re

import learnloop
import learnloop.analysis

# Called by other parts of the package, and not for users.
INTERNAL = {"Model.predict", "Model.spread", "Model.update", "Model.stamp", "Curriculum.current_id"}
INTERNAL |= {
    "Curriculum.sample",
    "Curriculum.showing",
    "Curriculum.other_forms",
    "Curriculum.parse_with_key",
    "Curriculum.remark",
}
INTERNAL |= {"Curriculum.explanations", "Curriculum.as_part", "Curriculum.opened_as"}
INTERNAL |= {"Model.informed", "Model.knows", "Model.log_odds", "Model.norms", "Model.rates"}


def public_names():
    for module in (learnloop, learnloop.analysis):
        for name in sorted(module.__all__, key=str.casefold):
            value = getattr(module, name)
            if callable(value):
                yield f"{module.__name__}.{name}", value


def plain(annotation):
    """A type or signature without quotes and module paths."""
    text = re.sub(r"ForwardRef\('([^']*)'[^)]*\)", r"\1", str(annotation))
    text = re.sub(r"<class '([\w.]+)'>|<enum '(\w+)'>", lambda found: found[1] or found[2], text)
    text = re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Za-z])(?![a-z]+')", "", text)
    text = re.sub(r"Annotated\[[\w |]+, [\w.]*_EveryKind\]", "Block", text)
    text = re.sub(r"(?<=[:>] )'([^']*)'", r"\1", text).replace("~_", "")
    return re.sub(r"(Optional|Union)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]", with_bars, text)


def with_bars(union):
    """As Python 3.14 writes every union, so that the page is the same on each version."""
    parts = re.split(r", (?![^\[]*\])", union[2]) + ["None"] * (union[1] == "Optional")
    return " | ".join(parts).replace("NoneType", "None")


def signature(function):
    found = inspect.signature(function)
    parameters = [param for name, param in found.parameters.items() if name != "self" and name[0] != "_"]
    return found.replace(parameters=parameters)


def members(cls):
    """The public methods and properties that a class of ours defines or inherits from another of ours."""
    for owner in reversed(cls.__mro__):
        if owner.__module__.startswith("learnloop"):
            for name, member in vars(owner).items():
                if name[0] == "_" or f"{cls.__name__}.{name}" in INTERNAL:
                    continue
                if isinstance(member, property):
                    yield name, member
                elif inspect.isroutine(getattr(cls, name)):
                    yield name, getattr(cls, name)


def fields(cls):
    found = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    return [field for field in found if field.name[0] != "_"]


def field_notes(cls):
    return dict(re.findall(r'^    (\w+):[^\n]*\n    """(.*?)"""', inspect.getsource(cls), re.M | re.S))


def values(cls):
    """An enum's values: in one line, or a line each if the source explains any of them."""
    notes = dict(re.findall(r'^    (\w+) = [^\n]*\n    """(.*?)"""', inspect.getsource(cls), re.M | re.S))
    if not notes:
        return [f"One of {', '.join(f'`{member.value}`' for member in cls)}."]
    return [f"- `{member.value}` {' '.join(notes.get(member.name, '').split())}" for member in cls]


def page():
    lines = ["# API reference", ""]
    lines += [
        "These names are public and keep working in later releases. Every other module and name is private."
    ]
    for name, value in public_names():
        lines += ["", f"## {name}", ""]
        if not inspect.isclass(value) or name == "learnloop.Engine":
            lines += [f"`{name.rpartition('.')[2]}{plain(signature(value))}`", ""]
        summary = inspect.cleandoc(value.__doc__ or "")
        if summary and not summary.startswith(f"{value.__name__}("):
            lines += [summary, ""]
        if not inspect.isclass(value):
            continue
        if issubclass(value, enum.Enum):
            lines += values(value)
            continue
        notes = field_notes(value)
        for field in fields(value):
            lines.append(
                f"- `{field.name}: {plain(field.type)}` {' '.join(notes.get(field.name, '').split())}"
            )
        for member_name, member in members(value):
            call = "" if isinstance(member, property) else plain(signature(member))
            lines.append(f"- `{member_name}{call}` {' '.join((member.__doc__ or '').split())}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).rstrip() + "\n"
