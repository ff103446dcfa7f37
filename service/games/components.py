"""The titles, and the sets of components that players have stored for them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from threading import Lock
from typing import Any

import msgspec

from engine.record.canon import Json, digest
from engine.table.title.definition import Title
from reports.backdrop import BadPicture, check_header, measured, straightened
from service.errors import Invalid, NotFound
from service.limits.quotas import DECODINGS, PICTURES, SETS
from service.responses import Attachment, StoredSet
from service.store import Store

#: The largest picture takes some 400 MB to straighten, so a process decodes one at a time.
_DECODING = Lock()


class ComponentSets:
    def __init__(self, store: Store, titles: Mapping[str, Title[Any]]) -> None:
        self._components = store.components
        self._pictures = store.pictures
        self._counts = store.counts
        self._titles = titles

    def title(self, id: str) -> Title[Any]:
        if id not in self._titles:
            raise Invalid("unknown-title", f"The titles are {', '.join(self._titles)}.")
        return self._titles[id]

    def add_picture(self, player: str, content: bytes) -> Attachment:
        if not self._pictures.is_from(hash := sha256(content).hexdigest(), player):
            with PICTURES.reserved(self._counts, player, len(content)), _as_invalid():
                check_header(content)
                with self._decoding(player):
                    scan = measured(content)
                self._pictures.put(scan, content, player)
        return Attachment(hash, len(content))

    def add(
        self, player: str, title: str, files: Mapping[str, str], backdrop: str | None = None
    ) -> StoredSet:
        if (component_format := self.title(title).component_format) is None:
            raise Invalid("unknown-title", "That title has no components.")
        if backdrop and not self._pictures.is_from(backdrop, player):
            message = "The picture of the map has not been uploaded. Upload it first."
            raise Invalid("unknown-picture", message)
        scan = self._pictures.scan(backdrop) if backdrop else None
        components = component_format.read({n: text.encode() for n, text in files.items()}, scan)
        if not self._components.has(hash := digest(components).hex()):
            SETS.check(self._counts, player)
            if backdrop:
                self._straighten(player, self.title(title), components, backdrop)
            self._components.put(components)
            SETS.spend(self._counts, player)
        name = components["settings"]["name"]
        return StoredSet(hash, title, name, components["stand_ins"])

    def _straighten(self, player: str, title: Title[Any], components: Json, picture: str) -> None:
        with self._decoding(player), _as_invalid():
            jpeg = straightened(self._pictures.get(picture), title, components)
        with PICTURES.reserved(self._counts, player, len(jpeg)):
            self._pictures.put_backdrop(digest(components).hex(), picture, jpeg)

    @contextmanager
    def _decoding(self, player: str) -> Iterator[None]:
        """It counts even if it fails."""
        DECODINGS.check(self._counts, player)
        DECODINGS.spend(self._counts, player)
        with _DECODING:
            yield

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


@contextmanager
def _as_invalid() -> Iterator[None]:
    try:
        yield
    except BadPicture as error:
        raise Invalid("bad-picture", f"The picture cannot be used. {error}") from error
