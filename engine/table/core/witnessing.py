"""Which shares a witnessed game still needs, and from whom."""

from msgspec import Struct
from msgspec.structs import replace

from engine.record.entries import Commanded, Created, Share, Unwitnessed, Witness
from engine.record.shares import Terms


class Owed(Struct, frozen=True):
    """A share over one entry's hash: for a command that rolls, or else a closing share."""

    seq: int
    hash: str
    #: None if the command is to roll with no share.
    witness: Witness | None


class Pending(Struct, frozen=True):
    """A command that is logged, and whose outcome is not."""

    seq: int
    hash: str
    command: Commanded


class Witnessing(Struct):
    witness: Witness | None
    #: The last share's number, and its entry.
    n: int = 0
    given_at: int = 0
    pending: Pending | None = None
    #: In the order in which to ask. A pending command stands here once for each witness that it
    #: has had, before that witness's closing share, so the host cannot choose between them.
    owed: list[Owed] = []
    #: The last command, which a closing share covers if it changes the witness.
    last_command: tuple[int, str] = (0, "")

    def command(self, seq: int, hash: str, body: Commanded) -> None:
        self.last_command = seq, hash
        if body.rolls:
            self.pending = Pending(seq, hash, body)
            self.owed.append(Owed(seq, hash, self.witness))

    def close(self, seq: int, hash: str) -> None:
        if self.witness:
            self.owed.append(Owed(seq, hash, self.witness))

    def change(self, witness: Witness | None) -> None:
        self.close(*self.last_command)
        self.witness = witness
        if self.pending:
            self.owed.append(Owed(self.pending.seq, self.pending.hash, witness))
        if witness:  # It may be the same one, at another address.
            self.owed = [
                replace(each, witness=witness)
                if each.witness and each.witness.key == witness.key
                else each
                for each in self.owed
            ]

    def place(self, created: Created, body: Share | Unwitnessed) -> int | None:
        """Where in `owed` stands what this entry settles, if it does hold."""
        for place, owed in enumerate(self.owed):
            if owed.seq == body.covers and _settles(created, owed, body):
                return place
        return None

    def settle(self, created: Created, seq: int, body: Share | Unwitnessed) -> None:
        """Whatever was owed before it can no longer prove anything, and lapses."""
        places = [place for place, owed in enumerate(self.owed) if owed.seq == body.covers]
        place = places[0] if len(places) == 1 else self.place(created, body)
        if place is not None:
            self.owed = [each for each in self.owed[place:] if each.seq != body.covers]
        if self.pending and self.pending.seq == body.covers:
            self.pending = None
        if isinstance(body, Share):
            self.n, self.given_at = body.n, seq


def _settles(created: Created, owed: Owed, body: Share | Unwitnessed) -> bool:
    if owed.witness is None or isinstance(body, Unwitnessed):
        return owed.witness is None and isinstance(body, Unwitnessed)
    terms = Terms(created.key, created.game, body.n, owed.hash)
    return terms.answered_by(owed.witness.key, body.share)
