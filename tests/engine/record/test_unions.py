import msgspec
import pytest

from engine.record import unions
from engine.table.core.commands import Note, PlayerCommands

read = unions.reader(PlayerCommands)


def test_the_tag_picks_the_member():
    assert read({"type": "note", "text": "Good evening."}) == Note("Good evening.")


@pytest.mark.parametrize(
    "value",
    [
        None,
        [],
        {},
        {"type": []},
        {"type": "nothing"},
        {"type": "note"},
        {"type": "note", "text": 1},
    ],
)
def test_a_bad_value_gets_the_error_that_the_union_gives(value):
    with pytest.raises(msgspec.ValidationError) as expected:
        msgspec.convert(value, PlayerCommands)
    with pytest.raises(msgspec.ValidationError) as raised:
        read(value)
    assert str(raised.value) == str(expected.value)
