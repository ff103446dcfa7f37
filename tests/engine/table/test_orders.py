from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.record.canon import plain
from engine.table.core.commands import Note
from engine.table.order_text import BadOrders, read_orders, write_order
from engine.titles import TITLES

BOARDS = {id: title.board(title.stand_ins()) for id, title in TITLES.items()}
KEY = "ab" * 32
TABLE = f"""
new-key {KEY}
replace-key dora because "It was on the lost telephone."
replace-key dora key {KEY} because "It was on the lost telephone."
set-witness none because "It has gone."
set-witness https://Club.example.org:8000/hexlog because "Ours has gone."
set-witness https://example.org key {KEY} because "Ours has gone."
note "Zażółć \\"gęślą\\"\\njaźń # 1"
resign
cancel
take-back
take-back 3
offer-take-back
offer-take-back 120
accept-take-back 120
decline-take-back
holiday 7 days
give-time 48 hours
claim
bid 1.5 for russia
bid 0 for russia
pass-bid
standing
standing none
dispute 12 "The river was not counted."
answer-dispute "It is bridged."
withdraw-dispute
decline-ruling
dismiss because "It is bridged."
rewind 12 because "The move was not meant."
correct RU-25 hex 1318 because "A slip."
replace-player russia with dora because "Silent since May."
appoint-judge judit because "We cannot agree."
award draw because "Time is up."
award to russia because "Conceded by mail."
resume because "The claim came in a holiday."
resume 12 because "A rule was wrong."
"""
EVERY_FORM = {
    "visegrad": """
deploy RU-25 in 1318
cyber 4 alone 0
lower-cyber 0
restore RU-27
rebuild CZ-4 in 2017 reduced
buy 8 cas
buy cyber
interdict 2017 sac
intercept 1718
bid
pass
move RU-4 to 1916
move RU-4 to 1916 path 1915 1916
land RU-336 in 1724
air-drop 1718
attack 2017 with RU-4 RU-6 air advance RU-4
attack 2017 with RU-4 sac bid max 2 lead 1 keep 3 cyber advance none
support cas
support none
table assault
hold
give-way
lose PL-7 PL-21
retreat PL-7 to 2016
advance none
end movement
standing defaults
standing cyber 4 alone 1
standing interdict RU-4 1718 sac
standing intercept centres yes keep 2 sac
standing support PL-7 opposed odds 100-400 keep 1
standing bid 2017 max 2 lead 1 keep 1
standing ma cities safe
standing lose PL-7 PL-21
standing lose strongest
standing retreat all to 2016 2117
standing retreat PL-7 toward 2017
standing ask retreat
""",
    "freeform": f"""
move "Guards to the ford"
attach {"ab" * 32} turn-1.vlog "See the log"
pass
pass to "Soviet Union"
roll 2d6+1 for "the attack"
cup events with Rain x3, Sun
draw from events
draw 2 from events secretly
show from events Rain, Sun
return to events
return to events Rain
draw 8 from events secretly reshuffling
add to events Fog x2, Hail
add to events ["Duck, Cover", "Road to Berlin"]
add to events all of late-war
remove from events Rain
pick 1 from events of Soviet Union
pick 2 from events of North secretly
display from events
display from events Rain, Sun to North
display from events to North
give from events Rain to Soviet Union secretly
put back in events Rain
look at 3 of events
shuffle events
choice headline from events for North, East
choose headline "from events Rain"
choose bid "Five"
call-off bid
set VP to -3
change "Mil Ops" by 2
attach abababababababababababababababababababababababababababababababab ход.vlog "Mine"
seal dawn "Hold"
reveal dawn
propose draw
propose winner "North"
agree
object
standing defaults
standing results object
""",
    "beartrap": """
plan
plan 1/131 2/81
stow INF-1 KALIN in BTR-2
buratinos yes
buratinos no
first-chit artillery
place C-1 in 1913 upper face nw
place C-2 on C-1
block 0720 for C-3
withdraw C-4
move INF-1 to 0720 path 0620 0720 upper face se
move INF-1 ground
convoy
convoy from 0124 to 1913
reverse BTR-1
face INF-1 w
load BTR-1 with INF-1 KALIN
unload BTR-1
unload BTR-1 only INF-1 to 0720 face e
exit C-1
fire T80-1 at C-1 moving face e
clear 0720 with T80-1
support C-5
bombard 1913 with ART-1 spotter KALIN
interdict 1913 with ART-1 unspotted
assault 1913 upper with INF-1 INF-2
end activation
standing defaults
standing first-chit artillery 1/81
standing artillery 1913 spotted
standing dudayev goes
standing replacements west
standing replacements beside KALIN PULIK
standing returns rpg sniper in 1913 max 2
standing desperation decline
standing ask artillery
""",
}


def read(text, title="visegrad"):
    return [order.command for order in read_orders(TITLES[title], BOARDS[title], text)]


def mistakes(text, title="visegrad"):
    with pytest.raises(BadOrders) as caught:
        read(text, title)
    return caught.value.mistakes


@pytest.mark.parametrize("title", EVERY_FORM)
def test_every_command_has_a_text_that_reads_and_prints_the_same(title):
    lines = [line for line in (EVERY_FORM[title] + TABLE).splitlines() if line]
    commands = [read(line, title)[0] for line in lines]
    assert [write_order(TITLES[title], command) for command in commands] == lines
    assert set(map(type, commands)) == set(get_args(TITLES[title].all_commands))
    gathered = read("\n".join(lines), title)
    assert read("\n".join(write_order(TITLES[title], each) for each in gathered), title) == gathered


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_note_comes_back_as_it_was(text):
    assert read(write_order(TITLES["visegrad"], Note(text))) == [Note(text)]


@given(st.text() | st.lists(st.sampled_from(EVERY_FORM["visegrad"].split())).map(" ".join))
def test_any_text_gives_commands_or_mistakes(text):
    try:
        assert isinstance(read(text), list)
    except BadOrders as error:
        assert all(mistake.line and mistake.message for mistake in error.mistakes)


@pytest.mark.parametrize(
    "typed",
    [
        "MOVE ru-4 TO 1916\nAttack 2017 With RU-4 RU-6 AIR advance ru-4",
        "\ufeffmove RU-4 to 1916\r\nattack 2017 with RU-4 RU-6 air advance RU-4\r\n",
        "# 3\n\n \tmove  RU-4 to 1916 # on\n\nattack 2017 with RU-4, RU-6 advance RU-4 air",
        "move\u00a0RU\u20134\u202fto 1916\rattack 2017 with RU\u20114 RU\u22126 air advance RU-4",
        "move \u201cRU-4\u201d to '1916'\nattack Warsaw with RU4 RU 6 air advance RU-4",
    ],
)
def test_how_orders_are_typed_makes_no_difference(typed):
    assert plain(read(typed)) == [
        {"type": "move", "unit": "RU-4", "to": "1916"},
        {
            "type": "attack",
            "hex": "2017",
            "units": ["RU-4", "RU-6"],
            "air": "cas",
            "advance": ["RU-4"],
        },
    ]


@pytest.mark.parametrize(
    "typed",
    ['note "see hex #4"', "NOTE \u201csee hex #4\u201d # to Anna", "note see hex #4 # to Anna"],
)
def test_a_note_is_read_with_any_quotes_or_none(typed):
    assert read(typed) == [Note("see hex #4")]


def test_places_short_numbers_and_stacks():
    assert read("move RU-4 RU-6 to Łódź") == read("move RU-4 to 2218\nmove RU-6 to 2218")
    assert read("move RU-4 to 904") == read("move RU-4 to 0904")


def test_every_mistake_is_given_with_its_line_and_the_nearest_word():
    found = mistakes(
        "mvoe RU-4 to 1916\n\nmove RU-44 to 1916\nend movment\nattack 2017 with\nbuy 0 cas"
    )
    assert [(each.line, each.nearest) for each in found] == [
        (1, "move"),
        (3, "RU-4"),
        (4, "movement"),
        (5, None),
        (6, None),
    ]
    assert "stops short; next should come a unit" in found[3].message


def test_an_order_with_two_meanings_is_refused_with_both():
    (found,) = mistakes("move 120 to 1916")
    assert '"move RU-120 to 1916" or "move BY-120 to 1916"' in found.message
    (found,) = mistakes("move INF-1 to Parliament", "beartrap")
    assert "to 2114" in found.message and "to 2214" in found.message


def test_standing_orders_go_first_and_need_no_prefix_if_they_can_be_nothing_else():
    standing, direct = read("cyber 4\nsupport all never\nstanding cyber 2\nma all hold")
    assert plain(direct) == {"type": "cyber", "level": 4}
    assert [order.subject for order in standing.orders] == ["support", "cyber", "ma"]


def test_too_many_lines_are_refused():
    assert "at most 5000 lines" in mistakes("pass\n" * 5001)[0].message
    assert "Too many lines" in mistakes("stow INF-1 in BTR-1\n" * 100, "beartrap")[0].message


@pytest.mark.parametrize(
    "text", ['"Riga" falls to the "Panzers"', "\u201cRiga\u201d or \u201cLodz\u201d"]
)
def test_quotes_within_a_text_are_kept(text):
    assert read(f"note {text}") == [Note(text)]


def test_a_dash_in_an_order_may_be_a_space():
    assert read("take back 2\ngive time 48 hours\ngive way") == read(
        "take-back 2\ngive-time 48 hours\ngive-way"
    )
