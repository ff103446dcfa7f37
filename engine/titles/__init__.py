"""The titles. Each folder here is one, and offers it as `title.TITLE`."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from engine.table.title.definition import Title


class _Titles(Mapping[str, Title[Any]]):
    """Imports each when it is first asked for, so that a command starts with only its own."""

    def __init__(self) -> None:
        self._ids = [folder.name for folder in iter_modules(__path__) if folder.ispkg]

    def __getitem__(self, id: str) -> Title[Any]:
        if id not in self:
            raise KeyError(id)
        title: Title[Any] = import_module(f"{__name__}.{id}.title").TITLE
        return title

    def __contains__(self, id: object) -> bool:
        return id in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


TITLES: Mapping[str, Title[Any]] = _Titles()
