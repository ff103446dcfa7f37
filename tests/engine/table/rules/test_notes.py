import pytest

from engine.table.core.commands import Note
from engine.table.core.types import Refusal
from engine.table.order_text import BadOrders, write_order
from tests.engine.playing import VISEGRAD, commands, send, until


@pytest.fixture(scope="module")
def play():
    return until("cyber")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('note turn 3 "Too slow # by half"', Note("Too slow # by half", turn=3)),
        ("Note on Turn 0: \u201cA line\u201d # mine", Note("A line", turn=0)),
        ('note about entry 14 "Why?"', Note("Why?", seq=14)),
        ('note secret "South"', Note("South", secret=True)),
        ('note turn 2, secret "South"', Note("South", turn=2, secret=True)),
        ("secret note go south", Note("go south", secret=True)),
        ('secret note turn 2 "South"', Note("South", turn=2, secret=True)),
        ("note turn 3 was bad", Note("turn 3 was bad")),
        ('note "secret weapons"', Note("secret weapons")),
        ('note "turn 3 \\"x\\""', Note('turn 3 "x"')),
        ("note it is no secret", Note("it is no secret")),
    ],
)
def test_a_note_is_read_and_printed_with_what_it_is_about(play, typed, meant):
    assert commands(play, typed) == commands(play, write_order(VISEGRAD, meant)) == [meant]


@pytest.mark.parametrize(
    "typed",
    ["note secret go south", "note secret: south", 'note "south" secret', "note turn 2 secret go"],
)
def test_a_note_that_may_be_meant_as_secret_is_never_sent_openly(play, typed):
    with pytest.raises(BadOrders, match="Is the note secret"):
        commands(play, typed)


@pytest.mark.parametrize("typed", ['note entry 9999 "x"', 'note turn 1 entry 4 "x"'])
def test_a_note_is_about_one_thing_that_there_is(play, typed):
    with pytest.raises(Refusal):
        send(play, "russia", typed)
