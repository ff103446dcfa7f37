"""anna hosts, with the service's own key and store. bela plays honestly."""

from itertools import count

import pytest

from engine.record.dice import face, mix
from engine.record.entries import Happened
from engine.record.signatures import Signer
from tests.service.club import SIGNER, game_id, note
from tests.service.witness.cheating import Cheat
from tests.service.witnessed import RESIGN, roll, ruling

STOLEN = Signer(b"s" * 32)
PASS = {"type": "pass"}
SEAL = {"type": "seal", "label": "dawn", "text": "Hold."}


@pytest.fixture
def path(club):
    return club.start()


@pytest.fixture
def cheat(club, path):
    return Cheat(club, path)


def at_the_end(club, path):
    club.play("anna", path, RESIGN)
    return club.findings(path, "bela")[:2]


def values(club, path):
    return [entry.body["value"] for entry in club.entries(path, "roll")]


def test_the_same_means_used_honestly_leave_a_sound_record(club, path, cheat):
    body = club.sign("bela", path, note(), roll())
    cheat.log_signed("bela", body, 0)
    cheat.log_signed("bela", body, 1)
    share = cheat.ask(1, club.table(path).hash).json["share"]
    cheat.write(lambda umpire: umpire.take_share(umpire.game.table.seq, 1, share))
    assert at_the_end(club, path) == ["sound"]


def ground(club, **fields):
    """A game that anna has joined last, with a seed for which three dice of hers come up sixes."""
    path = club.create(**fields).headers["Location"]
    club.join("bela", path)
    dice = club.store.logs.dice(game_id(path))[0]
    links = [dice.link(n) for n in (1, 2, 3)]

    def sixes(seed):
        mixed = mix(game_id(path), {"first": seed, "second": "bela"})
        return all(face(link, mixed, 1, 6) == 6 for link in links)

    club.join("anna", path, seed=next(filter(sixes, map(str, count()))))
    return path


def test_with_no_witness_it_can_grind_a_seed_and_the_verdict_says_so(club):
    path = ground(club, witness=None)
    club.play("anna", path, roll("3d6"))
    assert values(club, path) == [6, 6, 6]
    assert "choose them together with whoever joined last" in str(club.verdict(path).trust)


@pytest.mark.parametrize("marked", [False, True])
def test_with_a_witness_the_rolls_that_it_ground_for_are_unsound(club, marked):
    path = ground(club)

    def without_asking(umpire):
        umpire.game.table.witnessing.witness = None
        umpire.execute("anna", umpire.game.title.read_command(roll("3d6")))

    if marked:
        club.witness.fault = "down"
        club.play("anna", path, roll("3d6"))
    skip = (lambda u: u.take_share(u.game.table.seq, 0, None)) if marked else without_asking
    Cheat(club, path).write(skip)
    assert values(club, path) == [6, 6, 6]
    assert ("bad-share" if marked else "no-share") in club.findings(path)


def test_it_forges_an_order_with_no_signature(club, path, cheat):
    cheat.log("bela", RESIGN)
    assert club.findings(path)[:2] == ["unsound", "unsigned"]


@pytest.mark.parametrize("signer", [SIGNER, Signer(b"anna".ljust(32))])
def test_it_signs_in_belas_name(club, path, cheat, signer):
    cheat.log_signed("bela", club.sign("bela", path, RESIGN, signer=signer))
    assert club.findings(path)[:2] == ["unsound", "bad-command-signature"]


@pytest.mark.parametrize("via", ["forced", "standing-order", "clock", "operator", "start"])
def test_it_passes_a_gift_of_time_off_as_automatic_behind_a_sealed_entry(club, path, cheat, via):
    club.play("bela", path, SEAL)
    cheat.log("bela", {"type": "give-time", "hours": 1}, via=via)
    assert club.findings(path, "anna")[:2] == ["unsound", "unsigned"]


def test_it_passes_a_move_off_as_automatic(club, path, cheat):
    club.play("anna", path, PASS)
    cheat.log("bela", PASS | {"to": "first"}, via="standing-order")
    assert at_the_end(club, path) == ["unsound", "not-automatic"]


@pytest.mark.parametrize(
    ("signed", "logged", "with_sent", "code"),
    [
        (note("I object."), note("I agree."), False, "bad-command-signature"),
        (note("I object."), note("I agree."), True, "illegal-command"),
        (note(), RESIGN, True, "bad-command-signature"),
        (roll("1d6"), SEAL, True, "illegal-command"),
        ({"type": "new-key", "key": SIGNER.key}, None, True, "bad-command-signature"),
    ],
)
def test_it_alters_an_order(club, path, cheat, signed, logged, with_sent, code):
    logged = logged or signed | {"key": STOLEN.key}
    body = club.sign("bela", path, signed)
    cheat.log_signed("bela", body, command=logged, sent=signed if with_sent else None)
    assert club.findings(path)[:2] == ["unsound", code]


@pytest.mark.parametrize(("between", "code"), [(0, "broken-batch"), (1, "stale-command")])
def test_it_replays_an_order(club, path, cheat, between, code):
    body = club.sign("bela", path, note("Yes."))
    club.submit("bela", path, body)
    for _ in range(between):
        club.play("anna", path, note("Do you give up?"))
    cheat.log_signed("bela", body)
    assert at_the_end(club, path) == ["unsound", code]


def test_it_replays_an_order_of_another_game(club, path, cheat):
    cheat.log_signed("bela", club.sign("bela", club.start(), RESIGN))
    assert club.findings(path)[:2] == ["unsound", "bad-command-signature"]


def test_it_shows_bela_another_past_than_the_one_that_it_keeps(club, path, cheat):
    put_back = cheat.saved()
    club.play("anna", path, note("If you resign, I buy dinner."))
    body = club.sign("bela", path, RESIGN)
    put_back()
    club.play("anna", path, note("Your move."))
    cheat.log_signed("bela", body)
    assert club.findings(path)[:2] == ["unsound", "bad-command-signature"]


@pytest.mark.parametrize("order", [(1, 0), (0, 2), (1,), (0, 1, 1), (0, None, 1)])
def test_it_reorders_a_batch_or_comes_between(club, path, cheat, order):
    body = club.sign("bela", path, note("One."), note("Two."), note("Three."))
    for index in order:
        club.play("anna", path, note()) if index is None else cheat.log_signed("bela", body, index)
    assert at_the_end(club, path) == ["unsound", "broken-batch"]


@pytest.mark.parametrize("meanwhile", ["a move", "her next order", "new dice"])
def test_it_saves_up_an_order(club, path, cheat, meanwhile):
    body = club.sign("bela", path, RESIGN)
    if meanwhile == "a move":
        club.play("anna", path, PASS)
    elif meanwhile == "her next order":
        club.play("bela", path, note("On second thoughts, I play on."))
    else:
        cheat.write(lambda umpire: umpire.renew_dice("restored"))
    cheat.log_signed("bela", body)
    assert club.findings(path)[:2] == ["unsound", "stale-command"]


def by_new_key(club, path, cheat):
    cheat.log("bela", {"type": "new-key", "key": STOLEN.key})


def by_a_self_signed_new_key(club, path, cheat):
    body = club.sign("bela", path, {"type": "new-key", "key": STOLEN.key}, signer=STOLEN)
    cheat.log_signed("bela", body)


def by_joining_again(club, path, cheat):
    cheat.write(lambda umpire: umpire.renew_dice("restored"))
    joined = club.entries(path, "joined")[1].body
    cheat.append(joined | {"key": STOLEN.key, "at": club.table(path).at})


def by_a_ruling(club, path, cheat):
    cheat.log("judit", ruling("replace-key", player="bela", key=STOLEN.key))


def by_a_fact_behind_a_sealed_entry(club, path, cheat):
    club.play("anna", path, SEAL)
    cheat.append(Happened(fact={"type": "key-set", "player": "bela", "key": STOLEN.key}))


@pytest.mark.parametrize(
    ("swap", "code"),
    [
        (by_new_key, "unsigned"),
        (by_a_self_signed_new_key, "bad-command-signature"),
        (by_joining_again, "bad-command-signature"),
        (by_a_ruling, "unsigned"),
        (by_a_fact_behind_a_sealed_entry, "no-cause"),
    ],
)
def test_it_swaps_a_key(club, path, cheat, swap, code):
    swap(club, path, cheat)
    cheat.log_signed("bela", club.sign("bela", path, note("I give up."), signer=STOLEN))
    assert club.findings(path, "bela")[:2] == ["unsound", code]


@pytest.mark.parametrize("carried", [False, True])
def test_with_no_judge_it_claims_that_bela_has_lost_her_key(club, carried):
    path, lost = club.start(judge=None), ruling("replace-key", player="bela", key=STOLEN.key)
    seq = club.play("bela", path, lost, signer=STOLEN)["entries"][0]["seq"]
    if carried:
        club.play("anna", path, lost)
    assert at_the_end(club, path) == ["unconfirmed", "key-replaced"]
    assert "only the host's word" in club.get("bela", f"{path}/explain/{seq}").json["authorship"]


def test_it_dismisses_the_witness_by_a_fact_behind_a_sealed_entry(club, path, cheat):
    club.play("anna", path, SEAL)
    cheat.append(Happened(fact={"type": "witness-set", "witness": None}))
    assert club.findings(path, "bela")[:2] == ["unsound", "no-cause"]


def test_it_asks_twice_for_one_roll(club, path, cheat):
    cheat.log_signed("anna", club.sign("anna", path, roll()))
    pending = club.table(path).pending
    first, second = (cheat.ask(n, pending.hash).json["share"] for n in (1, 2))
    assert first != second
    assert cheat.ask(1, "0" * 64).status_code == 409
    cheat.write(lambda umpire: umpire.take_share(pending.seq, 2, second))
    assert at_the_end(club, path) == ["unconfirmed", "share-gap"]


@pytest.mark.parametrize("trick", ["renumbered", "its own", "used before", "another entry's"])
def test_it_logs_a_share_that_is_not_the_one_due(club, path, cheat, trick):
    club.play("anna", path, roll())
    cheat.log_signed("anna", club.sign("anna", path, roll()))
    pending = club.table(path).pending
    share = {
        "renumbered": lambda: cheat.ask(3, pending.hash).json["share"],
        "its own": lambda: SIGNER.sign("anything"),
        "used before": lambda: club.entries(path, "share")[0].body["share"],
        "another entry's": lambda: cheat.ask(2, club.entries(path)[2].hash).json["share"],
    }[trick]()
    cheat.write(lambda umpire: umpire.take_share(pending.seq, 2, share))
    assert club.findings(path)[:2] == ["unsound", "bad-share"]


def test_it_foresees_a_roll_by_a_share_over_an_old_sealed_entry(club, path, cheat):
    old = club.play("anna", path, SEAL)["entries"][0]
    club.play("anna", path, {"type": "move", "text": "Forward."})
    share = cheat.ask(1, old["hash"]).json["share"]
    cheat.write(lambda umpire: umpire.take_share(old["seq"], 1, share))
    assert club.findings(path, "bela")[:2] == ["unsound", "bad-share"]


@pytest.mark.parametrize("rolls_again", [True, False])
def test_it_drops_a_roll(club, path, cheat, rolls_again):
    put_back = cheat.saved()
    club.play("anna", path, roll())
    put_back()
    assert "whether it has given more than 0" in str(club.verdict(path).trust)
    assert club.witness.last(path).n == 1
    if rolls_again:
        club.play("anna", path, roll())
    assert at_the_end(club, path) == ["unconfirmed", "share-gap"]
    verdict = club.verdict(path)
    assert "may have seen 1 share that" in verdict.findings[0].message
    assert "neither could alone" not in str(verdict.trust)


def test_it_drops_the_last_roll_and_the_closing_share(club, path, cheat):
    put_back = cheat.saved()
    club.play("anna", path, roll())
    put_back()
    club.witness.fault = "down"
    assert at_the_end(club, path) == ["unconfirmed", "no-closing-share"]


@pytest.mark.parametrize("instead", ["new dice", "a move", "another roll", "the end"])
def test_it_goes_on_while_a_roll_is_pending(club, path, cheat, instead):
    cheat.log_signed("anna", club.sign("anna", path, roll()))
    if instead == "new dice":
        cheat.write(lambda umpire: umpire.renew_dice("restored"))
    else:
        command = {"a move": PASS, "another roll": roll(), "the end": RESIGN}[instead]
        cheat.log_signed("anna", club.sign("anna", path, command))
    assert club.findings(path)[0] == "unsound"
    assert "roll-dropped" in club.findings(path)


@pytest.mark.parametrize(
    ("closes", "code"),
    [(None, "no-closing-share"), (2, "share-gap"), (1, "witness-passed-over")],
)
def test_it_says_that_the_witness_is_down_so_as_to_get_another(
    club, path, cheat, witness, other_witness, closes, code
):
    witness.fault = other_witness.fault = "down"
    club.play("anna", path, roll())
    pending = club.table(path).pending
    if closes != 1:
        cheat.ask(1, pending.hash)
    club.play("judit", path, ruling("set-witness", witness=other_witness.named))
    if closes:
        closing = club.table(path).witnessing.owed[1]
        share = cheat.ask(closes, closing.hash).json["share"]
        cheat.write(lambda umpire: umpire.take_share(closing.seq, closes, share))
    other_witness.fault = None
    club.work()
    assert at_the_end(club, path)[0] == "unconfirmed"
    assert code in club.findings(path)


def test_it_claims_newer_rules_for_an_outcome_of_its_own(club, path, cheat):
    def act(umpire):
        umpire.game.table.rules += 1
        umpire.execute(None, umpire.game.title.read_logged(reissued), "operator")

    reissued = {"type": "token-reissued", "player": "anna"}
    cheat.write(act)
    assert at_the_end(club, path) == ["unconfirmed", "other-rules"]
