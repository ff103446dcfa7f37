import csv

import pytest

from engine.table.core.types import Malformed
from engine.tournament import events as e
from engine.tournament.awards import side_meant
from engine.tournament.figures import wins_by_side
from engine.tournament.pairing import status
from engine.tournament.results import decide
from engine.tournament.roster import BadRoster, read_roster
from engine.tournament.standings import standings
from engine.tournament.terms import read_points
from reports.tournament.crosstable import cells
from reports.tournament.tables import results_csv, standings_csv
from tests.engine.tournament.events import AT, Event


def all_play_all(players, *results):
    """Each result is a winner and a loser; any other game is drawn."""
    event, winners = Event("round-robin", players), {frozenset(each): each[0] for each in results}
    while status(event) != "ended":
        event.start()
        event.finish_round(lambda pair: winners.get(frozenset(pair)))
    return {row.player: row for row in standings(event)}


def test_head_to_head_comes_before_the_seeding():
    rows = all_play_all(4, ("p4", "p1"), ("p1", "p2"), ("p1", "p3"), ("p4", "p2"), ("p3", "p4"))
    assert list(rows) == ["p4", "p1", "p3", "p2"]
    assert [row.points for row in rows.values()] == [2, 2, 1.5, 0.5]


def test_sonneborn_berger_counts_whom_a_player_beat():
    rows = all_play_all(4, ("p2", "p3"), ("p1", "p4"), ("p3", "p4"))
    assert list(rows) == ["p2", "p1", "p3", "p4"]
    assert (rows["p2"].sonneborn_berger, rows["p1"].sonneborn_berger) == (2.75, 2.25)
    assert rows["p1"].buchholz == 4


def test_buchholz_ranks_those_who_lost_to_better_players():
    event = Event("swiss", 4, rounds=1)
    first, second = event.start(pairs=[("p1", "p4")])
    event.end(first.games[0], "p1")
    assert [(r.player, r.buchholz) for r in standings(event)][:2] == [("p1", 0), ("p4", 1)]
    event.end(second.games[0], None)
    assert wins_by_side(event) == {"red": 1, "blue": 0}


@pytest.mark.parametrize(
    ("winners", "scores", "decided"),
    [
        (("p2", "p2"), (9, 0), ("p2", "games")),
        (("p2", None), (9, 0), ("p2", "games")),
        (("p1", "p2"), (4, 5), ("p2", "score")),
        (("p1", "p2"), (5, 5), ("p1", "seeding")),
    ],
)
def test_a_mirror_is_decided_by_games_then_score_then_seed(winners, scores, decided):
    event = Event("swiss", 2, mirror=True)
    (match,) = event.start()
    assert [game.seats["red"] for game in match.games] == ["p1", "p2"]
    for game, winner, score in zip(match.games, winners, scores, strict=True):
        assert decide(event, match) is None
        event.end(game, winner, red=score)
    assert decide(event, match) == decided


def test_a_withdrawal_forfeits_the_games_that_were_never_paired():
    event = Event("round-robin", 4)
    event.start()
    event.finish_round()
    event.withdraw("p4")
    points = {row.player: row.points for row in standings(event)}
    assert points == {"p1": 1, "p2": 2, "p3": 1, "p4": 0}
    rows, table = event.rows, cells(event, standings(event))
    assert [(rows[name].won, rows[name].lost) for name in ("p3", "p4")] == [(1, 1), (0, 3)]
    assert (table["p3", rows["p4"].place], table["p4", rows["p3"].place]) == ("1F", "0F")


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2", "007", "1-2", "1e5", "TRUE"])
def test_a_name_that_a_spreadsheet_would_change_stays_text(name):
    event = Event("swiss", 1)
    event.append(e.Entered(at=AT, player=name))
    event.end(event.start()[0].games[0], name)
    for table, column in (standings_csv, "player"), (results_csv, "winner"):
        row = next(csv.DictReader(table(event).decode("utf-8-sig").splitlines()))
        assert row[column] == f"'{name}"
    assert (row["loser"], row["date"]) == ("p1", "2030-01-01")


def address(typed):
    if "@" not in typed:
        raise Malformed("No @.")
    return typed


def roster(content):
    return read_roster(Event("swiss", 1), content, address)


@pytest.mark.parametrize(
    "text",
    [
        "name,email,rating\nŁukasz,l@example.org,5100\nAnna,,\n",
        "\ufeffCup\r\nRating;E-mail;Club; NAME\r\n5100,0;l@example.org;x;Łukasz \r\n;;;Anna",
        '"name"\t"email"\t"rating"\n"Łukasz"\t"l@example.org"\t"5100"\nAnna\n\t\t\n',
    ],
)
def test_a_roster_is_read_as_spreadsheets_save_it(text):
    rows = [(row.name, row.email, row.rating) for row in roster(text.encode())]
    assert rows == [("Łukasz", "l@example.org", 5100), ("Anna", "", None)]


def test_every_bad_row_of_a_roster_is_named():
    rows = "A,a@x.org,1", "a,b@x.org,2", "B,nowhere,3", "C,,high", ",c@x.org,4", "P1,,", "d@x.org,,"
    text = "\n".join(["name,email,rating", *rows])
    with pytest.raises(BadRoster) as raised:
        roster(text.encode())
    places = [(fault.row, fault.column) for fault in raised.value.faults]
    assert places == [
        (3, "name"),
        (4, "email"),
        (5, "rating"),
        (6, "name"),
        (7, "name"),
        (8, "name"),
    ]
    with pytest.raises(BadRoster, match="row 2: It is not UTF-8"):
        roster("name\nBéla".encode("cp1250"))


@pytest.mark.parametrize("row", [b"Anna,54000", b"Anna,-1", b"```", b"---,"])
def test_a_row_that_is_no_player_is_named(row):
    with pytest.raises(BadRoster, match="row 2"):
        roster(b"name,rating\n" + row)


def test_a_forfeit_is_kept_by_one_who_withdraws_later():
    event = Event("round-robin", 4)
    event.start()
    event.finish_round()
    event.withdraw("p4")
    event.withdraw("p2")
    points = {row.player: row.points for row in standings(event)}
    assert points == {"p1": 2, "p2": 2, "p3": 1, "p4": 0}


@pytest.mark.parametrize("name", ["red", "Red"])
def test_an_award_goes_to_the_player_who_is_called_as_the_other_side(name):
    event = Event("swiss", 1)
    event.append(e.Entered(at=AT, player=name))
    assert event.start()[0].games[0].seats["blue"] == name
    assert side_meant(event.fixtures["g0"].seats, name) == "blue"


@pytest.mark.parametrize("heading", ["AREA id", "area_id", "AREA-ID", "AREA"])
def test_a_roster_keeps_an_area_id(heading):
    rows = roster(f"name;{heading};AREA rating\nAnna;00123.10;5100\nBela;'61234.01\nSam".encode())
    found = [(row.area_id, row.rating) for row in rows]
    assert found == [("00123.10", 5100), ("61234.01", None), ("", None)]
    with pytest.raises(BadRoster, match="Row 2 is already for 7"):
        roster(f"name,{heading}\nAnna,7\nBela,7".encode())


@pytest.mark.parametrize(
    ("id", "cell"), [("61234.01", "61234.01"), ("00123.10", "'00123.10"), ("=A1", "'=A1")]
)
def test_an_area_id_is_exported_so_that_a_spreadsheet_shows_it_whole(id, cell):
    event = Event("swiss", 1)
    event.append(e.Entered(at=AT, player="anna", area_id=id))
    event.end(event.start()[0].games[0], "anna")
    for table, column in (standings_csv, "area_id"), (results_csv, "second_area_id"):
        assert next(csv.DictReader(table(event).decode("utf-8-sig").splitlines()))[column] == cell


def test_a_table_of_points_is_filled_in_from_its_least_level():
    table = {"decisive": (4, -2), "marginal": (2, 0)}
    assert read_points(table).table == table | {"win": 2, "draw": 1, "loss": 0, "bye": 2, "skip": 0}


@pytest.mark.parametrize(
    "table",
    [{"win": 0.3}, {"win": 1e999}, {"wins": 3}, {"loss": 2}, {"draw": [1, 0]}, {"a": [0, 1]}],
)
def test_a_table_of_points_that_makes_no_sense_is_refused(table):
    with pytest.raises(Malformed):
        read_points(table)
