"""Clients that send again until they have an answer, and keep all that they were told."""

import time
from collections import Counter
from dataclasses import dataclass, field
from uuid import uuid4

import httpx
import msgspec

from engine.record.entries import Entry
from engine.record.file import read_record
from engine.table.game import Game
from engine.table.live.actions import bot_player
from engine.titles import TITLES

#: The share of submissions whose reply is thrown away, and again of those that are hung up on.
_DROPPED = 0.1


class Line:
    """To either API, at random."""

    def __init__(self, urls, rng, patience):
        self._urls, self._rng, self._patience = urls, rng, patience
        self._http = httpx.Client(trust_env=False, timeout=30)
        self.mishaps = Counter()

    def call(self, method, path, token=None, body=None, key=None):
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            try:
                response = self._try(method, path, token, body, key)
            except httpx.TransportError:
                self.mishaps["broken connections"] += 1
            else:
                if response.status_code not in (429, 503):
                    assert response.status_code < 500, response.text
                    return response
                self.mishaps[f"answers of {response.status_code}"] += 1
            time.sleep(0.2)
        raise AssertionError(f"Time ran out at {method} {path}.")

    def submit(self, path, token, body, key):
        request, luck = ("POST", f"{path}/commands", token, body, key), self._rng.random()
        dropped = self.call(*request) if luck < _DROPPED else None
        if luck > 1 - _DROPPED:  # The second try then races the first.
            try:
                dropped = self._try(*request, timeout=httpx.Timeout(30, read=0.001))
            except httpx.TransportError:
                self.mishaps["replies hung up on"] += 1
        answer = self.call(*request)
        if dropped and dropped.is_success:
            self.mishaps["replies dropped"] += 1
            assert answer.is_success, f"{key} was accepted, and then refused: {answer.text}"
            assert answer.json()["receipt"] == dropped.json()["receipt"], f"{key} was doubled"
        return answer

    def close(self):
        self._http.close()

    def _try(self, method, path, token, body, key, **options):
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        content = body and msgspec.json.encode(body)
        url = self._rng.choice(self._urls) + path
        return self._http.request(method, url, content=content, headers=headers, **options)


@dataclass
class Match:
    """One game, as its players know it."""

    title: str
    moves: int
    #: If so, the players walk away and leave the end to a worker.
    clocked: bool
    path: str = ""
    #: A player's, to read it with.
    token: str = ""
    #: The last entry before the first submission.
    began: int = 0
    receipts: list = field(default_factory=list)
    #: Of the submissions that were accepted.
    answers: list = field(default_factory=list)
    #: The path of each job that was asked for, and its kind.
    jobs: dict = field(default_factory=dict)
    asked_again: int = 0
    #: Who was given the turn, and by which entry.
    hand_overs: list = field(default_factory=list)

    def play(self, line, players, rng, enough):
        """`players` are two pairs of a name and a token. It stops early once `enough` is set."""
        title = TITLES[self.title]
        tokens = self._begin(line, dict(zip(title.sides, players, strict=True)))
        views = {side: self._view(line, side, token) for side, token in tokens.items()}
        side = title.sides[0]
        for move in range(self.moves):
            while not views[side].table.result and side not in views[side].waiting_for:
                side = views[side].waiting_for[0]
                self._catch_up(line, views[side], tokens[side])
            view = views[side]
            if view.table.result:
                return
            # A note is never stale, so only its Idempotency-Key keeps it from being doubled.
            note = {"type": "note", "text": f"Move {move}."}
            command = note if rng.random() < 0.2 else bot_player(view, side, rng)
            waited = set(view.waiting_for)
            if not self._send(line, view.table.seq, tokens[side], command):
                return
            self._catch_up(line, view, tokens[side])
            for other in set(view.waiting_for) - waited:
                self.hand_overs.append((view.table.players[other], self.receipts[-1]["seq"]))
            if move % 30 == 2:
                self.ask(line, "reports" if rng.random() < 0.1 else "audits")
            if enough.is_set():
                break
        if not self.clocked and not views[side].table.result:
            self._send(line, views[side].table.seq, tokens[side], {"type": "resign"})

    def ask(self, line, kind):
        asked = line.call("POST", f"{self.path}/{kind}", self.token, key=uuid4().hex)
        self.jobs[asked.headers["Location"]] = kind

    def _begin(self, line, seats):
        tokens = {side: token for side, (_, token) in seats.items()}
        self.token = next(iter(tokens.values()))
        terms = {"title": self.title, "seats": {side: name for side, (name, _) in seats.items()}}
        terms |= {"clock": {"answer": 3, "timeout": "forfeit"}} if self.clocked else {}
        created = line.call("POST", "/v1/games", self.token, terms, uuid4().hex)
        self.path = created.headers["Location"]
        self.receipts.append(created.json()["receipt"])
        for side, token in tokens.items():
            seat = {"side": side, "seed": side}
            joined = line.call("POST", f"{self.path}/join", token, seat, uuid4().hex)
            if joined.is_success:
                self.receipts.append(joined.json()["receipt"])
            else:  # The clock runs for a seat that has yet to join, too.
                assert self.clocked and joined.json()["code"] == "game-over", joined.text
        self.began = self.receipts[-1]["seq"]
        return tokens

    def _view(self, line, side, token):
        record = read_record(line.call("GET", f"{self.path}/record", token).content)
        title = TITLES[self.title]
        return Game.replay(title, title.board(record.components), record.entries, [side])

    def _catch_up(self, line, view, token):
        events = line.call("GET", f"{self.path}/events?after={view.table.seq}", token)
        view.extend(msgspec.convert(events.json()["entries"], list[Entry]))

    def _send(self, line, after, token, command):
        """False if time has run out."""
        key = f"{self.path}/{len(self.answers)}"
        answer = line.submit(self.path, token, {"after": after, "commands": [command]}, key)
        if answer.is_success:
            self.answers.append(answer.json())
            self.receipts.append(answer.json()["receipt"])
        else:
            assert self.clocked and answer.status_code in (409, 422), f"{key}: {answer.text}"
        return answer.is_success
