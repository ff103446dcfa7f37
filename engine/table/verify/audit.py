"""Check and resolve every logged command again, with the logged rolls."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec import convert
from msgspec.structs import replace

from engine.record.canon import canon, plain
from engine.record.entries import (
    Commanded,
    Entry,
    Joined,
    NewDice,
    Opened,
    Roll,
    Share,
    Unwitnessed,
    read_body,
)
from engine.record.file import Record
from engine.record.findings import Finding, doubt
from engine.table.core.commands import (
    JudgeAssigned,
    Outage,
    SetWitness,
    TakeBack,
    TimeOut,
    TokenReissued,
)
from engine.table.core.facts import TABLE_FACTS, LinesUsed, Skipped, TableFact
from engine.table.core.state import JUDGES
from engine.table.core.time_used import seconds
from engine.table.core.types import Command, Fact, Malformed, Refusal, Side, type_name
from engine.table.core.witnessing import Pending
from engine.table.game import Game, fact_of
from engine.table.live.umpire import check_join, check_keys
from engine.table.rules import bids, clocks, dispatch, disputes
from engine.table.steps import Step
from engine.table.title.definition import Title


class _Differs(Exception):
    def __init__(self, seq: int, code: str, message: str) -> None:
        super().__init__(message)
        self.finding = Finding(seq, code, message)


class _Sealed(Exception):
    """The outcome depends on entries that this copy of the record seals."""


class Rest(NamedTuple):
    """The entries after some entry, which are being audited elsewhere."""

    after: int
    #: Waits for that audit, and tells whether it had no finding. If it had, this one goes on.
    is_clean: Callable[[], bool]


def audit(
    title: Title[Any], record: Record, after: int = 1, rest: Rest | None = None
) -> Iterator[Finding]:
    """For a record whose form and chain are sound. Stops at the first fault."""
    seq, auditor = 1, None
    try:
        auditor = _Auditor(title, record, after)
        while (seq := auditor.game.table.seq + 1) <= len(record.entries):
            if rest and rest.after == seq - 1 and rest.is_clean():
                return
            for finding in auditor.step():
                yield finding
                if finding.fault:
                    return
    except MemoryError:
        raise
    except Exception as error:  # A forged fact can break a title's code in any way at all.
        message = f"The game cannot be replayed from here ({type(error).__name__}: {error})."
        newer = auditor is not None and auditor.game.table.rules > title.rules
        yield Finding(seq, "cannot-replay", message, fault=not newer)


class _Auditor:
    """Also the recorder of each command: it compares, and hands out the logged rolls."""

    def __init__(self, title: Title[Any], record: Record, after: int) -> None:
        created = record.created
        if title.settings(created.scenario, created.options)[1] != created.options:
            raise Malformed("an option has no value")
        if title.check_sides(created.sides) != created.sides:
            raise Malformed(f"the sides are not those of {title.name}")
        if created.bids and bids.completed(title, created.sides, created.bids) != created.bids:
            raise Malformed("a term of its bids has no value")
        check_keys(created)
        self.entries, known = record.entries, record.entries[:after]
        self.game = Game.replay(title, title.board(record.components), known)
        #: The sides with secrets that this copy does not show, so far.
        self.unread = {side for each in known if each.body is None for side in each.audience or ()}
        #: How many entries have been matched.
        self.matched = len(known)
        self.rolled = False
        #: The title's facts among those matched since the last fold.
        self.steps: list[Step] = []

    def step(self) -> Iterator[Finding]:
        """Check the next entry, and with a command its outcome; then fold them in as logged."""
        start = self.game.table.seq
        entry = self.entries[start]
        self.matched = end = start + 1
        self.steps = []
        playing = self.game.table.result is None
        try:
            match read_body(entry):
                case Commanded() as body:
                    yield from self._command(entry, body)
                    end = self._outcome_end(self.matched)
                case Share() | Unwitnessed() as body:
                    yield from self._share(entry, body)
                    end = self._outcome_end(self.matched)
                case Joined() as body:
                    check_join(self.game.table, body.side, body.player, body.key)
                case NewDice() as body:
                    pass  # The verdict remarks on it.
                case Opened() if not playing:
                    pass
                case None:
                    end = self._outcome_end(end)
                case _:
                    raise _Differs(entry.seq, "no-cause", "No command accounts for this entry.")
        except Refusal as refusal:
            yield Finding(entry.seq, "bad-seat", f"The seat was not theirs: {refusal.message}")
        except _Differs as differs:
            yield differs.finding
        checked = self.entries[start:end]
        for each in checked:
            if each.body is None:
                self.unread.update(each.audience or ())
        self.game.extend(checked, self.matched - start, self.steps if self.matched == end else None)
        ended = playing and self.game.table.result
        if ended and [e.kind for e in self.entries[end : end + 1]] != ["opened"]:
            yield Finding(end, "not-opened", "The game ends here, but its secrets are not opened.")

    def _share(self, entry: Entry, body: Share | Unwitnessed) -> Iterator[Finding]:
        """`check_shares` checks the share itself, and this the outcome that follows it."""
        table = self.game.table
        if table.pending and table.pending.seq == body.covers:
            if seconds(body.at) < seconds(table.at):
                raise _Differs(entry.seq, "wrong-time", f"Its time, {body.at}, runs backwards.")
            yield from self._under(entry, body.rules, partial(self._finish, table.pending, body))
        elif self.entries[body.covers - 1].body is not None:
            self._check_nothing_follows(body.covers)

    def _finish(self, pending: Pending, share: Share | Unwitnessed) -> None:
        body, self.rolled = pending.command, False
        command = self.game.title.read_logged(body.command)
        dispatch.resolve(self.game, body.side, command, self, self._version(share.rules))
        self._check_nothing_follows(pending.seq)
        if not self.rolled and body.rules == share.rules:
            raise _Differs(pending.seq, "wrong-outcome", "The command had no roll to wait for.")

    def _outcome_end(self, end: int) -> int:
        while end < len(self.entries) and self.entries[end].kind in ("fact", "roll", None):
            end += 1
        return end

    def _command(self, entry: Entry, body: Commanded) -> Iterator[Finding]:
        table = self.game.table
        if body.side != table.side_of(body.by):
            message = f"The command is for {body.side}, which is not the seat of {body.by}."
            raise _Differs(entry.seq, "wrong-player", message)
        # A sealed command hides its time, and so what the clocks then stood at.
        miscounted = not self.unread and body.used != table.used_by(body.side, body.at)
        if seconds(body.at) < seconds(table.at) or miscounted:
            message = f"Its time, {body.at}, or the time used, does not follow from the log before."
            raise _Differs(entry.seq, "wrong-time", message)
        yield from self._under(
            entry, body.rules, lambda: self._decide(entry, body, self._checked(entry, body))
        )

    def _under(self, entry: Entry, rules: int, check: Callable[[], None]) -> Iterator[Finding]:
        """What is a fault under rules that the title can play is only a doubt under others."""
        table, today = self.game.table, self.game.title.rules
        known = rules == self._version(rules)
        if rules < table.rules:
            message = f"The rules version falls from {table.rules} to {rules}."
            raise _Differs(entry.seq, "rules-lowered", message)
        if not known and (rules != table.rules or not table.started):
            message = f"From here the rules are version {rules}; this hexlog has {today}."
            yield doubt(entry.seq, "other-rules", message)
        try:
            check()
        except _Sealed:
            pass
        except Exception as error:
            if known or isinstance(error, MemoryError):
                raise
            how = error if isinstance(error, _Differs) else f"They fail ({type(error).__name__})."
            message = f"Today's rules would decide this differently. {how}"
            yield doubt(entry.seq, "not-confirmed", message)

    def _version(self, logged: int) -> int:
        """The rules by which to play again what was logged under that version."""
        return logged if logged in self.game.title.earlier_rules else self.game.title.rules

    def _checked(self, entry: Entry, body: Commanded) -> Command:
        game = self.game
        if body.by is None:
            return self._from_the_service(entry, body)
        try:
            command = sent = game.title.read_command(body.command)
            if body.signed and body.signed.sent is not None:
                sent = _with_witness_key(game.title.read_command(body.signed.sent), command)
        except Malformed as error:
            raise _Differs(entry.seq, "illegal-command", f"It is no command: {error}") from error
        if objection := self._objection(body, sent, command):
            raise _Differs(entry.seq, "illegal-command", objection)
        if body.via is not None and not self._automatic(body, command):
            message = f"The command is marked {body.via}, but its player had to decide."
            raise _Differs(entry.seq, "not-automatic", message)
        return command

    def _from_the_service(self, entry: Entry, body: Commanded) -> Command:
        table = self.game.table
        due: Command | None = None
        if body.via == "start":
            due = bids.due_start(table)
        elif body.via == "clock" and body.command.get("type") == "outage":
            due = convert(body.command, Outage) if table.created.clock else None
        elif body.via == "clock" and self.unread:
            due = convert(body.command, TimeOut)
        elif body.via == "clock":
            due = clocks.due_time_out(table, body.at)
        elif body.via == "operator" and body.command.get("type") == "judge-assigned":
            assigned = convert(body.command, JudgeAssigned)
            due = assigned if disputes.may_assign_judge(table, assigned.player) else None
        elif body.via == "operator":
            named = (TokenReissued(name) for name in table.members)
            due = next((each for each in named if plain(each) == body.command), None)
        if due is None or plain(due) != body.command:
            message = (
                f"Nobody sent this command, and the service had no cause for it: {_says(entry)}."
            )
            raise _Differs(entry.seq, "illegal-command", message)
        return due

    def _objection(self, body: Commanded, sent: Command, command: Command) -> str | None:
        """If the sender knew more than this copy shows, only the table's objections count."""
        blind = body.side in self.unread
        if self.unread and isinstance(command, TakeBack):
            raise _Sealed  # What it undoes may be sealed.
        try:
            checked = dispatch.check(self.game, body.by or "", sent)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else None
            if isinstance(error, MemoryError):
                raise
            if blind and (refusal is None or refusal.code == "illegal-command"):
                raise _Sealed from error
            if refusal is None:
                raise
            return f"The command is illegal under {refusal.rule}: {refusal.message}"
        if checked == command:
            return None
        if blind:
            raise _Sealed
        return f"The command should have been logged as {canon(checked).decode()}."

    def _automatic(self, body: Commanded, command: Command) -> bool:
        if body.via == "standing-order" and body.side in self.unread:
            return True  # The orders are sealed; the command itself can still be checked.
        decision = self.game.state.decision_for(body.side)
        answer = decision and dispatch.automatic(self.game, decision)
        if not answer or answer[1] != body.via:
            return False
        return dispatch.check(self.game, body.by or "", answer[0]) == command

    def _decide(self, entry: Entry, body: Commanded, command: Command) -> None:
        rules = self._version(body.rules)
        secret = dispatch.is_secret(self.game, command, rules)
        if entry.audience != ([body.side or JUDGES] if secret else None):
            raise _Differs(entry.seq, "wrong-audience", "The command has the wrong audience.")
        final = body.rolls or dispatch.resolve(self.game, body.side, command, self, rules)
        self._check_nothing_follows(entry.seq)
        if final != body.final:
            message = f"The command should {'' if final else 'not '}be marked final."
            raise _Differs(entry.seq, "wrong-outcome", message)

    def _check_nothing_follows(self, cause: int) -> None:
        extra = self.entries[self.matched : self.matched + 1]
        if extra and extra[0].kind in ("fact", "roll"):
            message = f"The entry does not follow from command {cause}: {_says(extra[0])}."
            raise _Differs(extra[0].seq, "wrong-outcome", message)

    def fact(self, fact: Fact, secret_to: Side | None) -> None:
        entry, title = self._next(secret_to, fact), self.game.title
        value = fact_of(entry)
        if value is None or value.get("type") != type_name(type(fact)):
            raise _mismatch(entry, _worded(fact))
        # Compared as it reads, since a log may spell out a field that has its default.
        ours = value["type"] in TABLE_FACTS
        logged = convert(value, TableFact) if ours else title.read_fact(value)
        if canon(logged) != canon(fact) and not _alike_but_for_words(logged, fact):
            raise _mismatch(entry, _worded(fact))
        self.matched += 1
        if not ours:
            self.steps.append((entry.seq, entry.audience, logged))
            title.advance(self.game.state, logged)

    def roll(self, low: int, high: int, purpose: str, secret_to: Side | None) -> int:
        wanted = f"a roll from {low} to {high} for {purpose}"
        entry = self._next(secret_to, wanted)
        roll = read_body(entry)
        if not isinstance(roll, Roll) or (roll.low, roll.high, roll.purpose) != (
            low,
            high,
            purpose,
        ):
            raise _mismatch(entry, wanted)
        self.matched, self.rolled = self.matched + 1, True
        return roll.value

    def hidden(self) -> None:
        if self.unread:
            raise _Sealed

    def _next(self, secret_to: Side | None, wanted: Fact | str) -> Entry:
        if self.matched == len(self.entries):
            message = (
                f"The record stops in the middle of a command; next should be {_worded(wanted)}."
            )
            raise _Differs(self.matched, "wrong-outcome", message)
        entry = self.entries[self.matched]
        if entry.audience != (None if secret_to is None else [secret_to]):
            raise _mismatch(entry, f"{_worded(wanted)}, read by {secret_to or 'everyone'}")
        if entry.body is None:
            raise _Sealed
        return entry


def _alike_but_for_words(one: Fact, other: Fact) -> bool:
    """A skipped line, and the reason for it, may be worded anew under the same rules."""

    def unworded(fact: LinesUsed) -> LinesUsed:
        return replace(fact, skipped=tuple(Skipped("", s.rule, "") for s in fact.skipped))

    if isinstance(one, LinesUsed) and isinstance(other, LinesUsed):
        return unworded(one) == unworded(other)
    return False


def _with_witness_key(sent: Command, logged: Command) -> Command:
    """A ruling may name a witness by its URL alone, and the host then fetches the key."""
    if isinstance(sent, SetWitness) and isinstance(logged, SetWitness):
        if str(sent.witness).rstrip("/") == getattr(logged.witness, "url", None):
            return replace(sent, witness=logged.witness)
    return sent


def _says(entry: Entry) -> str:
    match read_body(entry):
        case Roll() as roll:
            return f"a roll from {roll.low} to {roll.high} for {roll.purpose}"
        case None:
            return "sealed"
    return canon(fact_of(entry) or entry.body).decode()


def _worded(wanted: Fact | str) -> str:
    return wanted if isinstance(wanted, str) else canon(wanted).decode()


def _mismatch(entry: Entry, wanted: str) -> _Differs:
    message = f"The entry is {_says(entry)}; by the rules it should be {wanted}."
    return _Differs(entry.seq, "wrong-outcome", message)
