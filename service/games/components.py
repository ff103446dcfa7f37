"""The titles, and the sets of components that players have stored for them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.record.canon import Json, digest
from engine.table.title.definition import Title
from service.errors import Invalid, NotFound
from service.limits.quotas import SETS
from service.responses import StoredSet
from service.store import Store


class ComponentSets:
    def __init__(self, store: Store, titles: Mapping[str, Title[Any]]) -> None:
        self._components = store.components
        self._counts = store.counts
        self._titles = titles

    def title(self, id: str) -> Title[Any]:
        if id not in self._titles:
            raise Invalid("unknown-title", f"The titles are {', '.join(self._titles)}.")
        return self._titles[id]

    def add(self, player: str, title: str, files: Mapping[str, str]) -> StoredSet:
        if (component_format := self.title(title).component_format) is None:
            raise Invalid("unknown-title", "That title has no components.")
        components = component_format.read({name: text.encode() for name, text in files.items()})
        if not self._components.has(hash := digest(components).hex()):
            SETS.check(self._counts, player)
            self._components.put(components)
            SETS.spend(self._counts, player)
        name = components["settings"]["name"]
        return StoredSet(hash, title, name, components["stand_ins"])

    def stored(self, digest: str) -> Json:
        if not self._components.has(digest):
            raise NotFound("no-such-components", "No stored set has that digest.")
        return self._components.get(digest)

    def for_game(self, title: Title[Any], digest: str | None) -> Json:
        if digest is None:
            return title.stand_ins()
        try:
            if title.component_format and self._components.has(digest):
                msgspec.convert(
                    components := self._components.get(digest), title.component_format.shape
                )
                return components
        except msgspec.ValidationError:
            pass  # It is another title's.
        message = f"No stored set for {title.name} has that digest. Upload it first."
        raise Invalid("unknown-components", message)
