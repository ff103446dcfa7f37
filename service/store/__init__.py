"""All of Redis. Snapshots, reports and lists are derived from the logs; the rest is primary."""

from redis import Redis

from service.store import keys
from service.store.attachments import Attachments
from service.store.changes import Changes
from service.store.components import Components
from service.store.contacts import Contacts
from service.store.counts import Counts
from service.store.deliveries import Deliveries
from service.store.downloads import Downloads
from service.store.invitations import Invitations
from service.store.lists import Lists
from service.store.live_workers import LiveWorkers
from service.store.logs import Logs
from service.store.newest import Newest
from service.store.pictures import Pictures
from service.store.players import Players
from service.store.seen import SeenMarks
from service.store.sending import Sending
from service.store.share_requests import ShareRequests
from service.store.uptime import Uptime
from service.store.work import WorkQueue

_MONTH = 30 * 24 * 3600


class Store:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.logs = Logs(redis, keys.GAMES)
        self.changes = Changes(redis)
        self.players = Players(redis)
        self.contacts = Contacts(redis)
        self.deliveries = Deliveries(redis)
        self.seen = SeenMarks(redis)
        self.sending = Sending(redis)
        self.components = Components(redis)
        self.pictures = Pictures(redis)
        self.attachments = Attachments(redis)
        self.lists = Lists(redis, keys.GAMES)
        self.tournaments = Logs(redis, keys.TOURNAMENTS)
        self.tournament_lists = Lists(redis, keys.TOURNAMENTS)
        self.invitations = Invitations(redis)
        self.share_requests = ShareRequests(redis)
        self.counts = Counts(redis)
        self.uptime = Uptime(redis)
        self.downloads = Downloads(redis, _MONTH)
        # They expire, or those of every earlier version of the code would stay for ever.
        self.snapshots = Newest(redis, "snapshot", keep_seconds=_MONTH)
        self.reports = Newest(redis, "report", keep_seconds=_MONTH, level=16)
        self.editions = Newest(redis, "edition", keep_seconds=_MONTH)
        self.audits = Newest(redis, "audit")
        self.work = WorkQueue(redis)
        self.workers = LiveWorkers(redis)

    @classmethod
    def at(cls, url: str, timeout: float = 5) -> "Store":
        # A client from a URL never retries, so an append cannot meet its own first try.
        return cls(Redis.from_url(url, socket_timeout=timeout, socket_connect_timeout=2))
