"""Writes index.json from the pictures' own classes."""

import json
from dataclasses import is_dataclass
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import iter_modules

from learnloop.content import pictures
from learnloop.content.figure import Answerable, Picture


def index_text() -> str:
    entries: list[dict[str, object]] = []
    for _, module, _ in iter_modules(pictures.__path__):
        for name, each in getmembers(import_module(f"{pictures.__name__}.{module}"), isclass):
            if each.__module__.endswith(f".{module}") and issubclass(each, Picture) and is_dataclass(each):
                mistakes = [one._asdict() for one in each.mistakes] if issubclass(each, Answerable) else []
                entries.append({"module": module, "name": name, "keys": each.keys, "mistakes": mistakes})
    return json.dumps(sorted(entries, key=lambda entry: str(entry["name"])), indent=1) + "\n"


if __name__ == "__main__":
    pictures.INDEX.write_text(index_text(), encoding="utf-8")
