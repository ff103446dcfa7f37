"""A tournament with no games behind it: results are simply declared."""

from itertools import count

from engine.record.receipts import Receipt
from engine.tournament import events as e
from engine.tournament.commands import StartRound, Withdraw
from engine.tournament.directing import Outside, carry_out
from engine.tournament.pairing import status
from engine.tournament.standings import standings
from engine.tournament.state import Tournament
from engine.tournament.terms import RULES, read_points

AT = "2030-01-01T00:00:00Z"


class Event(Tournament):
    """Player `p1` is the first seed, and so on."""

    def __init__(self, format, players, mirror=False, rounds=None, points=(), **terms):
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
            rules=RULES,
            points=read_points(dict(points)),
            unplayed="fide-2026" if format == "swiss" else "nothing",
            **terms,
        )
        super().__init__(Tournament.begin(created).entries)
        self._ids = count()
        for n in range(players, 0, -1):
            self.append(e.Entered(at=AT, player=f"p{n}", rating=9000 - n))

    @classmethod
    def resumed(cls, entries):
        event = cls.__new__(cls)
        Tournament.__init__(event, entries)
        event._ids = count(10_000)
        return event

    def order(self, command):
        self.send("boss", command)

    def send(self, sender, command):
        nobody = {}.get
        outside = Outside(lambda: f"g{next(self._ids)}", nobody, nobody, nobody)
        carry_out(self, sender, command, AT, outside)

    def start(self, **fields):
        self.order(StartRound(**fields))
        return self.rounds[-1].matches

    def withdraw(self, player):
        self.order(Withdraw(player))

    def end(self, fixture, winner, reason="test", absent=(), **scores):
        side = next((side for side, name in fixture.seats.items() if name == winner), None)
        receipt = Receipt(fixture.game, 1, "", "")
        outcome = e.Outcome(side, reason, scores)
        self.append(e.GameNoted(at=AT, receipt=receipt, outcome=outcome, absent=list(absent)))

    def win(self, *winners):
        """These players win their games of the last round, and its other games are drawn."""
        self.finish_round(lambda players: next((p for p in players if p in winners), None))

    def game_of(self, player):
        return next(f for f in self.rounds[-1].fixtures if player in f.seats.values())

    def play_out(self, **choice):
        while status(self) != "ended":
            if not self.unfinished:
                self.start()
            self.finish_round(**choice)

    @property
    def rows(self):
        return {row.player: row for row in standings(self)}

    def finish_round(self, choose=lambda players: min(players, key=lambda name: int(name[1:]))):
        for fixture in self.unfinished:
            self.end(fixture, choose(list(fixture.seats.values())))
