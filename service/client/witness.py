"""Questions put to a witness itself, and not through the host. No token goes with them."""

from typing import Any

from msgspec import ValidationError, convert

from engine.record.entries import Created, Entry, Witness
from engine.record.shares import LastShare
from engine.table.verify.trust import named
from service.client import Trouble
from service.client.home import GameFolder
from service.client.objections import FalseWitness, object_to
from service.client.remote import Remote

_SECONDS = 8


def key_of(url: str) -> str | None:
    key = _ask(url, "/v1/key").get("key")
    return key if isinstance(key, str) else None


def compare_key(folder: GameFolder, witness: Witness) -> None:
    if (key := key_of(witness.url)) is None:
        said = f"The witness, {named(witness)}, does not answer, so its key cannot be compared."
        object_to(folder, {f"witness-key {witness.url} {witness.key}": said})
    elif key != witness.key:
        raise FalseWitness(
            f"STOP. The host names as the witness {named(witness)}, but that service gives "
            "another key. The host may be its own witness."
        )


def ask_before_leaving(
    folder: GameFolder, created: Created, entries: list[Entry], witness: Witness
) -> None:
    """A host that dislikes a roll could be rid of it by a change of witness."""
    logged = [entry.body["share"] for entry in entries if entry.body and entry.kind == "share"]
    try:
        last = convert(_ask(witness.url, f"/v1/witness/{created.key}/{created.game}"), LastShare)
    except ValidationError:
        said = (
            f"The witness at {witness.url} does not answer, so it cannot say whether the host has "
            "already seen a roll that the log lacks."
        )
        object_to(folder, {f"witness-silent {witness.key} {len(logged)}": said})
        return
    if last.n and last.share not in logged:
        said = (
            f"The witness at {witness.url} has given share {last.n}, which the log lacks. The host "
            "may have seen that roll, and want another."
        )
        object_to(folder, {f"share-withheld {witness.key} {last.n}": said})


def _ask(url: str, path: str) -> dict[str, Any]:
    """Empty if no answer came."""
    try:
        answer = Remote(url).get_once(path, _SECONDS)
    except Trouble:
        return {}
    return answer if isinstance(answer, dict) else {}
