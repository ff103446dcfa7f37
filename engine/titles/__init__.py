"""The titles. Each folder here is one, and offers it as `title.TITLE`."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from engine.table.title.definition import Title

TITLES: dict[str, Title[Any]] = {
    folder.name: import_module(f"{__name__}.{folder.name}.title").TITLE
    for folder in iter_modules(__path__)
    if folder.ispkg
}
