"""The requests that wait for news in this process, and the one thread that wakes them."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from threading import Event, Lock, Thread

from redis import RedisError

from service.store.changes import KEPT, Change, Changes

#: In each process, and for each player or address there.
MOST, MOST_EACH = 1000, 250
#: How soon the thread sees that the process is stopping, or tries Redis again.
_PAUSE = 0.5
#: More than so many on one log or list are a crowd. It is woken so many seconds after the first
#: few, which leaves the writer time to be answered.
_FEW, _CROWD_DELAY = 8, 0.03


@dataclass(eq=False)
class Waiter:
    caller: str
    #: A log or a list; and of a log, the last entry that is no news.
    key: str
    after: int
    #: Held to read. All who wait on a key share it, so a crowd there takes only one slot.
    turn: Lock
    woken: Event = field(default_factory=Event)
    #: It is to answer now, with or without news.
    dismissed: bool = False


class Waiters:
    def __init__(self, changes: Changes) -> None:
        self.stopping: Callable[[], bool] = lambda: False
        self._changes = changes
        self._lock = Lock()
        #: Oldest first, and no list is empty.
        self._by_key: dict[str, list[Waiter]] = {}
        self._by_caller: dict[str, list[Waiter]] = {}
        self._count = 0
        self._following = False

    def __len__(self) -> int:
        return self._count

    def add(self, caller: str, key: str, after: int) -> Waiter | None:
        """None if there is no room. Every change from now on wakes it."""
        with self._lock:
            if not self._make_room(len(self._by_caller.get(caller, ()))):
                return None
            others = self._by_key.setdefault(key, [])
            waiter = Waiter(caller, key, after, others[0].turn if others else Lock())
            others.append(waiter)
            self._by_caller.setdefault(caller, []).append(waiter)
            self._count += 1
            if not self._following:
                Thread(target=self._follow, name="changes", daemon=True).start()
                self._following = True
            return waiter

    def remove(self, waiter: Waiter) -> None:
        with self._lock:
            self._dismiss(waiter)

    def in_a_crowd(self, waiter: Waiter) -> bool:
        return len(self._by_key.get(waiter.key, ())) > _FEW

    def _make_room(self, held: int) -> bool:
        """When all places are taken, whoever has the most gives one up."""
        if held >= MOST_EACH:
            return False
        if self._count >= MOST and len(most := max(self._by_caller.values(), key=len)) > held + 1:
            self._dismiss(most[0])
        return self._count < MOST

    def _dismiss(self, waiter: Waiter) -> None:
        if waiter.dismissed:
            return
        waiter.dismissed = True
        waiter.woken.set()
        self._count -= 1
        for groups, name in (self._by_key, waiter.key), (self._by_caller, waiter.caller):
            groups[name].remove(waiter)
            if not groups[name]:
                del groups[name]

    def _follow(self) -> None:
        """Whenever it may have missed a change, it wakes everyone to look for themselves."""
        last = None
        while self._wanted():
            try:
                if last is None:
                    last = self._changes.last()
                    self._wake_all()
                elif changes := self._changes.after(last, _PAUSE):
                    last = changes[-1].id if len(changes) < KEPT else None
                    self._wake(changes)
            except RedisError:
                last = None
                time.sleep(_PAUSE)

    def _wanted(self) -> bool:
        with self._lock:
            for waiter in self._all() if self.stopping() else ():
                self._dismiss(waiter)
            self._following = self._count > 0
            return self._following

    def _wake(self, changes: Iterable[Change]) -> None:
        seqs = {key: change.seq for change in changes for key in change.keys}
        with self._lock:
            groups = [
                [each for each in self._by_key.get(key, ()) if seq > each.after]
                for key, seq in seqs.items()
            ]
        for waiter in (each for group in groups for each in group[:_FEW]):
            waiter.woken.set()
        if crowd := [each for group in groups for each in group[_FEW:]]:
            time.sleep(_CROWD_DELAY)
            for waiter in crowd:
                waiter.woken.set()

    def _wake_all(self) -> None:
        with self._lock:
            for waiter in self._all():
                waiter.woken.set()

    def _all(self) -> list[Waiter]:
        return [waiter for group in self._by_key.values() for waiter in group]
