"""Orders as people write them mean what the usual form does."""

import pytest

from engine.table.order_text import BadOrders, read_orders, write_orders
from engine.table.orders.context import Sender
from engine.titles import TITLES
from engine.titles.beartrap.state import Piece
from tests.engine.table.test_orders import BOARDS

PALACE = BOARDS["beartrap"].buildings["Presidential Palace"][0]


def position(id):
    title = TITLES[id]
    state = title.opening(BOARDS[id], *title.settings(None, {}))
    if id == "visegrad":
        state.units["RU-25"].hex, state.units["PL-9"].hex = "1318", "2120"
    if id == "beartrap":
        state.pieces |= {"C-1": Piece(counter="CH-RPG-1", hex="1013"), "C-3": Piece()}
        for unit, hex in ("BTR-1", "1012"), ("INF-2", "1014"), ("INF-3", "1014"):
            state.pieces[unit].hex = hex
        state.pieces["INF-1"].carrier = "BTR-1"
    title.tidy(state)
    return state


def read(text, id="visegrad", side=None):
    side = side or {"visegrad": "russia", "beartrap": "chechens"}.get(id)
    orders = read_orders(TITLES[id], BOARDS[id], text, Sender(side, lambda: position(id)))
    return write_orders(TITLES[id], (each.command for each in orders)).strip().replace("\n", "; ")


def mistake(text, id="visegrad"):
    with pytest.raises(BadOrders) as caught:
        read(text, id)
    [found] = caught.value.mistakes
    return found


WRITTEN = {
    "visegrad": {
        "end replacement": ["end replacements", "End of the Replacement Phase."],
        "end movement": ["end moves", "3. End movement!", "then end movement phase"],
        "move RU-25 to 1619": [
            "move RU-25 1619",
            "Move 25 to hex 1619.",
            "move RU-25 from 1318 to 1619",
            "RU-25 moves to 1619",
            "- 25th: 1318 -> 1619",
            "move RU-25 1318-1619",
            "move RU-25 (1318) to 1619",
            "Unit RU-25 (8-7) to 1619 (3 MP)",
        ],
        "move RU-25 path 1318 1418 1519": [
            "move RU-25 1318-1418-1519",
            "RU-25 1318\u20131418\u20131519",
            "move RU-25 1318>1418>1519",
            "move RU-25 1318 \u2192 1418 \u2192 1519",
            "move RU-25 path 1318/1418/1519",
            "move RU-25 1318, 1418, 1519",
        ],
        "move RU-25 path 1418 1519": [
            "move RU-25 to 1519 via 1418",
            "move RU-25 through 1418 to 1519",
            "move RU-25 to 1418, then to 1519",
        ],
        "move RU-7 path 1318 1418": ["move RU-7 from 1318 to 1418"],
        "deploy RU-9A in 1417; deploy RU-288 in 1417": [
            "deploy 9A and 288 at 1417",
            "set up RU-9A & RU-288 in 1417",
            "place RU-9A/RU-288 1417",
        ],
        "attack 2017 with RU-4 RU-6 air advance RU-4": [
            "RU-4+RU-6 attack Warsaw (2017) with air support, advance with RU-4",
            "Attack 2017 with 4 and RU 6 and air, then advance 4.",
        ],
        "attack 2120 with RU-4": [
            "RU-4 attacks PL-9",
            "attack 2120: RU-4",
            "attack 2120 with RU-4 (9)",
        ],
        "cyber 4": ["cyber level 4", "Cyberwar Level: 4"],
        "standing cyber 4": ["standing cyber level 4"],
        "standing support all always odds 100-400": ["standing support all always odds 100-400."],
        "buy 2 cas": ["buy CAS x 2"],
        "advance none": ["no advance"],
        "holiday 14 days": ["holiday for 2 weeks"],
        'note "and the hex?"': ["Note: and the hex?", "1. note and the hex?"],
    },
    "beartrap": {
        f"place C-3 in {PALACE}": [
            "place C-3 in Palace",
            "put 3 (RPG team) at the Presidential Palace",
        ],
        f"place C-3 in {PALACE} upper face nw": ["place C-3 upstairs in Palace facing north-west"],
        "fire C-1 at BTR-1": ["fire C-1 at 1012", "C-1 fires on BTR-1", "fire at 1012 with C-1"],
        "move C-1 path 1013 1113 upper": ["move C-1 1013-1113 upper level"],
        "move C-1 to 0120": ["move C-1 120"],
        "load BTR-1 with INF-1 INF-2": ["load INF-1 and INF-2 into BTR-1"],
        "unload BTR-1 only INF-1 to 0720": ["unload INF-1 from BTR-1 at 0720"],
        "assault 1014 with C-1 C-3": ["C-1 and C-3 assault 1014"],
        "end activation": ["end chit"],
    },
    "freeform": {
        "cup mid with We Will Bury You": ['deck mid with "We Will Bury You"'],
        "cup mid with Che, We Will Bury You, Blank x2": [
            'deck mid with Che, "We Will Bury You", "Blank" x2',
            'deck mid with "Che", \u201cWe Will Bury You\u201d,"Blank x2"',
        ],
        'roll 2d6+1 for "the attack"': ["roll 2d6 + 1: the attack", "1. roll 2d6+1 for the attack"],
        "draw 2 from the secretly": ["draw 2 cards secretly from the"],
        "pass": ["end turn", "Pass."],
    },
}


@pytest.mark.parametrize(
    ("title", "usual", "typed"),
    [
        (t, usual, each)
        for t, all in WRITTEN.items()
        for usual, ways in all.items()
        for each in ways
    ],
)
def test_an_order_as_people_write_it(title, usual, typed):
    assert read(typed, title) == usual


def test_a_short_name_is_for_the_senders_own_unit():
    assert read("move 6th Airborne to 1619", side="allies") == "move PL-6 to 1619"
    assert read("retreat 17 to 1619", side="allies") == "retreat PL-17 to 1619"
    assert read("standing interdict 34") == "standing interdict PL-34"


def test_where_a_unit_starts_is_not_checked_once_it_has_had_an_order():
    assert read("deploy RU-25 in 1417\nRU-25 from 1417 to 1619").endswith("move RU-25 to 1619")


@pytest.mark.parametrize(
    ("title", "typed", "said", "nearest"),
    [
        ("visegrad", "Russian set-up:", "looks like a heading", None),
        ("visegrad", "Resign:", "", None),
        ("visegrad", "resign?", "There is no order", "resign"),
        ("visegrad", "Russian set-up", "There is no order 'Russian'. The player's aid", None),
        ("visegrad", "> move RU-25 to 1619", "There is no order '>'", None),
        ("visegrad", "move RU-25 from 1418 to 1619", "RU-25 is in 1318, not in 1418", None),
        ("visegrad", "move RU-25 to 9999", "The map has no hex 9999", None),
        ("visegrad", "move PL-344 to 1619", "in place of a unit", None),
        ("visegrad", "RU-25 atack 1619", "Found 'atack'", "attack"),
        ("visegrad", "attack 2017 with RU-4 and", "stops short", None),
        ("visegrad", "interdict 1718-1720", "Found '-'", None),
        ("visegrad", "move 4 units to 1619", "Found", None),
        ("visegrad", "attack 2017 with RU-4 and 1 CAS", "could mean", None),
        ("visegrad", "cyber 4; end movement", "a line of its own", None),
        ("visegrad", "end turn", "'movement'", None),
        ("beartrap", "place C-3 in Palase", "in place of a hex", "Palace"),
        ("beartrap", "place C-3 in Presidential", "a hex", "Presidential Palace"),
        ("beartrap", "fire C-1 at 1011", "No enemy is in 1011", None),
        ("beartrap", "fire C-1 at 1013", "No enemy is in 1013", None),
        ("beartrap", "fire C-1 at 1014", "INF-2 and INF-3 are in 1014", None),
        ("beartrap", "move C-112x to 1014", "in place of a unit", None),
        ("freeform", "roll 2d6 1 for luck", "Found '1'", None),
        ("freeform", "seal a+b hold", "Found '+'", None),
    ],
)
def test_a_mistake_is_told_with_nothing_far_fetched(title, typed, said, nearest):
    found = mistake(typed, title)
    assert said in found.message
    assert found.nearest == nearest


def test_a_usage_is_given_once():
    assert mistake("cyber high").message.count("cyber NUMBER") == 1
