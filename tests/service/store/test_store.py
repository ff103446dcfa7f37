"""One suite, on fakeredis and on a real Redis."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.record.canon import digest
from engine.record.chain import GENESIS, chained
from engine.record.dice import DiceSecret
from engine.record.proof import check_chain
from engine.record.receipts import Receipt
from service.store import keys
from service.store.lists import Listing
from service.store.logs import Append, HeadMoved
from service.store.work import Due
from tests.service.club import SIGNER


def append(store, head, count=1, game="g", text="", listing=None, **more):
    entries, (seq, hash) = [], (head.seq, head.hash) if head else (0, GENESIS)
    for n in range(seq + 1, seq + count + 1):
        entries.append(chained(n, hash, {"kind": "test", "text": text}))
        hash = entries[-1].hash
    listed = {"public": False, "members": ["anna", "bela"], "awaited": ["anna"]} | (listing or {})
    store.logs.append(
        Append(
            follows=head.hash if head else None,
            entries=entries,
            receipt=Receipt.issue(SIGNER, game, seq + count, hash),
            listing=Listing(game=game, created_at="2030", card=game.encode(), **listed),
            **more,
        )
    )
    return entries


def test_any_range_reads_back_across_submissions(store):
    log = append(store, None, 3, text="Łódź \u2028")
    log += append(store, log[-1], 1)
    log += append(store, log[-1], 4)
    for after in range(10):
        assert store.logs.read("g", after) == log[after:]
        for limit in (1, 2, 5, 20):
            assert store.logs.read("g", after, limit) == log[after : after + limit]
    assert store.logs.read("other") == []


def test_a_tail_follows_only_the_true_head(store):
    first = append(store, None, 2)
    second = append(store, first[-1], 2)
    assert store.logs.tail("g", 2, first[-1].hash) == second
    assert store.logs.tail("g", 4, second[-1].hash) == []
    assert store.logs.tail("g", 2, second[-1].hash) is None
    assert store.logs.tail("g", 5, second[-1].hash) is None


def test_the_receipt_is_kept_with_its_submission(store):
    log = append(store, None, 3)
    assert store.logs.receipt("g", 2) == Receipt.issue(SIGNER, "g", 3, log[-1].hash)


@pytest.mark.parametrize("head", ["none", "old", "forged"])
def test_an_append_to_another_head_writes_nothing(store, head):
    log = append(store, None, 1)
    log += append(store, log[-1], 1)
    heads = {"none": None, "old": log[0], "forged": chained(2, GENESIS, {})}
    due, dice = Due("rebuild", "g", 9), DiceSecret(b"s", [b"a"])
    with pytest.raises(HeadMoved):
        append(
            store,
            heads[head],
            5,
            listing={"awaited": []},
            answer=(b"k", b"v"),
            due=[due],
            dice=dice,
        )
    assert store.logs.read("g") == log
    assert (store.logs.answer("g", b"k"), store.logs.dice("g")) == (None, [])
    assert not store.work.is_due(due)
    assert store.lists.inbox("anna", None, 5).cards == [b"g"]


def test_an_append_keeps_its_answer_dice_and_due_work(store):
    due, dice = Due("rebuild", "g", 1), DiceSecret.new(os.urandom)
    append(store, None, answer=(b"\xff\0", b"\0\xfe"), due=[due], dice=dice)
    assert store.logs.answer("g", b"\xff\0") == b"\0\xfe"
    assert store.logs.dice("g") == [dice]
    assert store.work.is_due(due)


def test_the_sweeper_hands_out_due_work_once_a_lease(store):
    due = Due("rebuild", "g", 1)
    append(store, None, due=[due])
    store.work.sweep()
    store.work.sweep()
    assert store.work.backlog() == 1
    store.redis.zadd(keys.DUE, {due.name: 0})
    store.work.sweep()
    assert store.work.backlog() == 1  # It is still in the queue.
    store.redis.delete(store.work.queues["play"].key)
    store.work.sweep()
    assert store.work.backlog() == 0
    store.redis.zadd(keys.DUE, {due.name: 0})
    store.work.sweep()
    assert store.work.backlog() == 1
    store.work.done(due)
    assert not store.work.is_due(due)


@pytest.mark.parametrize("swept", [False, True])
def test_work_is_handed_out_once_even_if_the_sweeper_sees_it_first(store, swept):
    due = Due("rebuild", "g", 1)
    append(store, None, due=[due])
    if swept:
        store.work.sweep()
    store.work.hand_out([due])
    assert store.work.backlog() == 1
    store.work.done(due)
    store.work.hand_out([due])
    assert store.work.backlog() == 1


def test_the_inbox_follows_the_turn(store):
    [head] = append(store, None)
    append(store, head, listing={"awaited": ["bela"]})
    assert store.lists.inbox("anna", None, 5).cards == []
    assert store.lists.inbox("bela", None, 5).cards == [b"g"]
    assert store.lists.own("anna", None, 5).cards == [b"g"]


def test_pages_merge_own_and_public_games(store):
    for game, members, public in zip("abcde", "xyxyx", [0, 1, 1, 0, 0], strict=True):
        listing = {"members": [members], "awaited": [], "public": public}
        append(store, None, game=game, listing=listing)
    first = store.lists.readable("x", None, 2)
    second = store.lists.readable("x", first.next, 2)
    assert (first.cards, second.cards, second.next) == ([b"e", b"c"], [b"b", b"a"], None)
    assert store.lists.readable(None, None, 9).cards == [b"c", b"b"]


def test_a_late_snapshot_does_not_replace_a_newer_one(store):
    for seq in (5, 9, 7):
        store.snapshots.put("g", "v1", seq, b"\xff%d" % seq)
    assert store.snapshots.get("g", "v1") == b"\xff9"
    assert store.snapshots.get("g", "v2") is None


def test_components_are_found_by_digest(store):
    components = {"map": ["Kraków"], "counters": 3}
    store.components.put(components)
    assert store.components.get(digest(components).hex()) == components


def test_names_are_unique_in_any_case_and_form(store):
    assert store.players.add("Dvořák", "first")
    assert not store.players.add("DVOR\u030cA\u0301K", "second")
    assert store.players.named("dvořák") == store.players.holding("first") == "Dvořák"
    assert store.players.holding("second") is None
    assert b"first" not in store.redis.hkeys(keys.TOKENS)


def test_racing_writers_make_one_unbroken_log(real_store):
    def write(name):
        for n in range(10):
            while True:
                try:
                    append(real_store, real_store.logs.read("g")[-1], 2, text=f"{name}.{n}")
                    break
                except HeadMoved:
                    continue

    append(real_store, None)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    log = real_store.logs.read("g")
    assert list(check_chain(log)) == []
    assert sorted(entry.body["text"] for entry in log[1::2]) == [
        f"{name}.{n}" for name in range(6) for n in range(10)
    ]
