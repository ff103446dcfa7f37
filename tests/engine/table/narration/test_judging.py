"""A judge's questions, put to real records of every title."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from engine.record.canon import canon
from engine.record.file import Record
from engine.table.cases.format import read_cases
from engine.table.cases.from_record import case_of
from engine.table.cases.run import adjudicate
from engine.table.core.types import Malformed
from engine.table.live.selfplay import Selfplay
from engine.table.narration.dice_stats import chi_square_tail, dice_statistics
from engine.table.narration.explanation import explain
from engine.table.rules.take_backs import is_move
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.judging import explanation_text
from reports.text import Filter, replay_text
from tests.engine.forging import forged
from tests.engine.playing import send, whole_game

every_title = pytest.mark.parametrize("id", TITLES)


@cache
def played(id):
    """Bots play until there have been some rolls, and then one side resigns."""
    play = Selfplay(TITLES[id], 2)
    while play.game.waiting_for and (
        play.game.table.seq < 300 or sum(e.kind == "roll" for e in play.game.entries()) < 25
    ):
        play.step()
    hidden = play.record(play.game.table.sides[0])
    if play.game.waiting_for:
        send(play, play.game.table.sides[0], "resign")
    return play.record(), hidden


def slots(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(each, dict | list):
            yield from slots(each)
        else:
            yield value, key


def mutate(value, rng):
    holder, key = rng.choice(list(slots(value)))
    old = holder[key]
    holder[key] = (
        (not old) if isinstance(old, bool) else old + 1 if isinstance(old, int) else f"{old}x"
    )


@every_title
def test_any_edit_to_a_signed_record_is_caught_where_it_is(id):
    record, rng = played(id)[0], Random(id)
    assert verify(record, TITLES).verdict == "sound"
    for entry in rng.sample(record.entries, 12):
        entries = list(record.entries)
        entries[entry.seq - 1] = edited = deepcopy(entry)
        mutate(edited.body, rng)
        verdict = verify(replace(record, entries=entries), TITLES)
        assert (verdict.verdict, verdict.findings[0].seq) == ("unsound", entry.seq)


@every_title
@pytest.mark.parametrize("kind", ["roll", "fact"])
def test_a_forger_can_neither_change_nor_drop_a_roll_or_a_fact(id, kind):
    record, rng = played(id)[0], Random(id + kind)
    seqs = [entry.seq for entry in record.entries if entry.kind == kind]
    for seq in rng.choices(seqs, k=6):
        changed = forged(record, lambda entries, seq=seq: mutate(entries[seq - 1].body, rng))
        dropped = forged(record, lambda entries, seq=seq: entries.pop(seq - 1))
        assert verify(changed, TITLES).verdict == "unsound", changed.entries[seq - 1]
        assert verify(dropped, TITLES).verdict == "unsound", seq


@every_title
def test_a_move_is_explained_and_its_case_plays_as_the_log_says(id):
    record, _ = played(id)
    moves = [entry for entry in record.entries if is_move(entry)]
    rolled = [move for move in moves if record.entries[move.seq].kind == "roll"]
    for move in Random(id).sample(moves, 5) + rolled[-4:]:
        found = explain(TITLES, record, move.seq + 1)
        assert (found.seq, found.command.by) == (move.seq, move.body["by"])
        rolls = [e.seq for e in record.entries[move.seq : found.through] if e.kind == "roll"]
        assert [die.seq for die in found.dice] == rolls
        assert found.order.splitlines()[0] in "\n".join(explanation_text(found))
        (case,) = read_cases(case_of(TITLES, record, move.seq))
        assert case.facts and adjudicate(TITLES[id], case).surprises == []


def test_a_view_explains_nothing_that_it_cannot_read():
    whole, view = played("beartrap")
    sealed = next(
        e for e in view.entries if e.body is None and whole.entries[e.seq - 1].kind == "command"
    )
    assert explain(TITLES, whole, sealed.seq).order
    found = explain(TITLES, view, sealed.seq)
    assert (found.sealed, found.order, found.command, found.dice) == (True, None, None, [])
    assert "The order itself is sealed" in "\n".join(explanation_text(found))
    cut = Record(view.components, view.entries[: sealed.seq], view.receipt)
    with pytest.raises(Malformed, match="sealed"):
        explain(TITLES, cut, sealed.seq)


def test_a_combat_shows_its_workings_and_chances():
    record, _ = played("visegrad")
    combat = next(e for e in record.entries if e.kind == "fact" and "column" in e.body["fact"])
    found = explain(TITLES, record, combat.seq)
    assert found.workings and all(each.rule for each in found.workings)
    assert canon(found.before) != canon(found.after)


def test_a_replay_can_be_narrowed_to_a_unit():
    record, _ = played("visegrad")
    unit = next(
        e.body["command"]["unit"]
        for e in record.entries
        if is_move(e) and e.body["command"]["type"] == "move"
    )
    lines = list(replay_text(record, only=Filter(unit=unit.lower())))
    assert any(unit in line for line in lines) and len(lines) < len(list(replay_text(record))) / 4


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (11.070, 5, 0.05), (21.666, 9, 0.01), (9.488, 4, 0.05)],
)
def test_the_tail_is_that_of_the_printed_tables(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, abs=1e-4)


def test_dice_are_counted_and_few_are_not_tested():
    record, _ = played("visegrad")
    found = dice_statistics(TITLES, record)
    assert sum(die.rolls for die in found.dice) == sum(e.kind == "roll" for e in record.entries)
    assert all(die.p_value is None for die in found.dice if die.rolls < 30)
    whole = dice_statistics(TITLES, whole_game().record())
    assert any(0 < (die.p_value or 0) <= 1 for die in whole.dice)
    assert all(0 < luck.expected < luck.attacks for luck in whole.combat if luck.attacks)
