"""Questions, and orders that lean on the position, by HTTP."""

from urllib.parse import quote

from tests.service.club import of_type, problem


def ask(club, player, path, question):
    return club.get(player, f"{path}/ask?question={quote(question)}")


def test_a_question_is_answered_out_of_turn_and_writes_nothing(club):
    path = club.start()
    player, move = club.play_until(path, of_type("move"))
    other, before = {"anna": "bela", "bela": "anna"}[player], club.seq(path)
    goal = move.get("to") or move["path"][-1]
    reply = ask(club, other, path, f"path {move['unit']} {goal}").json
    assert (reply["seq"], reply["path"]["steps"][-1]["hex"]) == (before, goal)
    assert problem(ask(club, other, path, "odds")) == (422, "bad-question")
    assert problem(ask(club, other, path, "sight 1012 1013")) == (422, "illegal-command")
    assert problem(ask(club, other, path, "x" * 501)) == (422, "invalid-request")
    assert problem(ask(club, None, path, "odds")) == (401, "no-token")
    assert club.seq(path) == before


def test_a_text_that_is_sent_again_is_read_against_the_position_that_it_was_written_for(club):
    path = club.start()
    player, move = club.play_until(path, of_type("move"))
    units = club.get(player, path).json["state"]["units"]
    [origin] = (each["hex"] for each in units if each["id"] == move["unit"])
    way = " ".join(move.get("path") or [move["to"]])
    text = f"{move['unit']} from {origin} to {way}"
    body, key = {"after": club.seq(path), "orders": text}, {"Idempotency-Key": "once"}
    first, again = (club.post(player, f"{path}/commands", body, key) for _ in range(2))
    assert first.json["accepted"] == 1 and again.json == first.json
    assert problem(club.post(player, f"{path}/commands", body)) == (409, "stale")
