"""The one place where the parts are put together."""

import gc

from engine.record.receipts import Signer
from engine.titles import TITLES
from service.accounts import Accounts
from service.admissions import Admissions
from service.archive import Archive
from service.attachments import Attachments
from service.catalogue import Catalogue
from service.clerk import Clerk
from service.jobs import Jobs
from service.judging import Judging
from service.lobby import Lobby
from service.players import Registry
from service.settings import Settings
from service.shelf import Shelf
from service.spectating import Spectating
from service.store import Store
from service.submissions import Submissions
from service.tournaments.directing import Directing
from service.tournaments.noticeboard import Noticeboard
from service.tournaments.secretary import Secretary

# A replay makes thousands of objects and no cycles. With the usual 700, collecting takes a third
# of its time.
gc.set_threshold(20_000)


class Library:
    """What it takes to read logs and tell of them. It has no key."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.settings = settings
        self.store = store
        self.titles = TITLES
        self.shelf = Shelf(store, self.titles)
        self.noticeboard = Noticeboard(store, self.shelf)


class Service(Library):
    def __init__(self, store: Store, signer: Signer, settings: Settings) -> None:
        super().__init__(store, settings)
        self.clerk = clerk = Clerk(store, self.shelf, signer)
        self.key = signer.key
        self.registry = Registry(store)
        self.admissions = Admissions(store, settings, self.registry)
        self.accounts = Accounts(store, settings)
        self.archive = Archive(store, self.shelf)
        self.spectating = Spectating(self.shelf, self.archive)
        self.catalogue = Catalogue(store, self.titles)
        self.attachments = Attachments(store, self.shelf)
        self.lobby = Lobby(
            store, self.catalogue, self.registry, self.shelf, self.archive, clerk, self.key
        )
        self.submissions = Submissions(store, self.shelf, clerk, self.registry)
        self.judging = Judging(store, self.shelf)
        self.jobs = Jobs(store, self.shelf)
        self.secretary = Secretary(store, self.shelf, self.lobby, signer)
        self.directing = Directing(
            store, settings, self.catalogue, self.registry, self.submissions, self.secretary
        )
