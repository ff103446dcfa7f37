"""A tournament with no games behind it: results are simply declared."""

from itertools import count

from engine.record.receipts import Receipt
from engine.tournament import events as e
from engine.tournament.commands import StartRound, Withdraw
from engine.tournament.directing import event_for
from engine.tournament.state import Tournament

AT = "2030-01-01T00:00:00Z"


class Event(Tournament):
    """Player `p1` is the first seed, and so on."""

    def __init__(self, format, players, mirror=False, rounds=None):
        created = e.Created(
            at=AT,
            tournament="t",
            name="Cup",
            director="boss",
            assistants=[],
            title="visegrad",
            scenario="standard",
            options={},
            sides=("red", "blue"),
            components="0" * 64,
            clock=None,
            format=format,
            mirror=mirror,
            rounds=rounds,
            round_days=30,
            open=True,
            public=True,
            about="",
            key="0" * 64,
        )
        super().__init__(Tournament.begin(created).entries)
        self._ids = count()
        for n in range(players, 0, -1):
            self.append(e.Entered(at=AT, player=f"p{n}", rating=9000 - n))

    def order(self, command):
        self.send("boss", command)

    def send(self, sender, command):
        nobody = {}.get
        self.append(
            event_for(self, sender, command, AT, lambda: f"g{next(self._ids)}", nobody, nobody)
        )

    def start(self, **fields):
        self.order(StartRound(**fields))
        return self.rounds[-1].matches

    def withdraw(self, player):
        self.order(Withdraw(player))

    def end(self, fixture, winner, **scores):
        side = next((side for side, name in fixture.seats.items() if name == winner), None)
        receipt = Receipt(fixture.game, 1, "", "")
        self.append(e.GameNoted(at=AT, receipt=receipt, outcome=e.Outcome(side, "test", scores)))

    def finish_round(self, choose=lambda players: min(players, key=lambda name: int(name[1:]))):
        for fixture in self.unfinished:
            self.end(fixture, choose(list(fixture.seats.values())))
