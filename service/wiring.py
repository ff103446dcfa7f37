"""The one place where the parts are put together."""

import gc

from engine.record.signatures import Signer
from engine.titles import TITLES
from service.games.attachments import Attachments
from service.games.components import ComponentSets
from service.games.creation import GameCreation
from service.games.judging import Judging
from service.games.news import News
from service.games.queries import GameQueries
from service.games.reading import CommandReader
from service.games.report_jobs import ReportJobs
from service.games.repository import GameRepository
from service.games.setup import GameSetup
from service.games.shares import Shares
from service.games.submissions import Submissions
from service.games.writer import GameWriter
from service.players.contacts import ContactSettings
from service.players.registration import Registrations
from service.players.registry import Registry
from service.request_keys import RequestKeys
from service.settings import Settings
from service.store import Store
from service.tournaments.commands import TournamentCommands
from service.tournaments.creation import TournamentCreation
from service.tournaments.publications import Publications
from service.tournaments.queries import TournamentQueries
from service.tournaments.rulings import Rulings
from service.tournaments.writer import TournamentWriter
from service.witness.asking import Witnesses
from service.witness.giving import ShareGiver

# A replay makes thousands of objects and no cycles. With the usual 700, collecting takes a third
# of its time.
gc.set_threshold(20_000)


class KeylessService:
    """What it takes to read logs and tell of them. It has no key."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.settings = settings
        self.store = store
        # All now: an upgrade on disk must not mix its titles into a running process.
        self.titles = dict(TITLES)
        self.repository = GameRepository(store, self.titles)
        self.judging = Judging(store, self.repository)
        self.tournament_queries = TournamentQueries(store, self.repository)
        self.publications = Publications(store)


class Service(KeylessService):
    def __init__(self, store: Store, signer: Signer, settings: Settings) -> None:
        super().__init__(store, settings)
        self.writer = writer = GameWriter(store, self.repository, signer)
        self.key = signer.key
        self.registry = Registry(store)
        self.registrations = Registrations(store, settings, self.registry)
        self.contacts = ContactSettings(store, settings)
        self.queries = GameQueries(store, self.repository)
        self.news = News(store, self.repository)
        self.component_sets = ComponentSets(store, self.titles)
        self.attachments = Attachments(store, self.repository)
        self.witnesses = Witnesses(settings, self.key)
        self.share_giver = ShareGiver(store, settings, signer)
        self.shares = Shares(store, self.repository, writer, self.witnesses, signer)
        self.reader = CommandReader(store, self.repository, self.registry, self.witnesses)
        self.setup = GameSetup(
            store,
            self.component_sets,
            self.registry,
            self.repository,
            self.queries,
            writer,
            self.witnesses,
            self.shares,
            self.key,
        )
        self.creation = GameCreation(store, settings, self.repository, self.setup)
        self.request_keys = RequestKeys(store, signer)
        self.submissions = Submissions(store, self.repository, writer, self.reader, self.shares)
        self.report_jobs = ReportJobs(store, self.repository)
        self.tournament_writer = TournamentWriter(store, self.repository, self.setup, signer)
        self.tournament_commands = TournamentCommands(
            store,
            settings,
            self.component_sets,
            self.registry,
            Rulings(store, self.repository, writer, self.submissions),
            self.tournament_writer,
            self.witnesses,
        )
        self.tournament_creation = TournamentCreation(
            store,
            self.component_sets,
            self.registry,
            self.tournament_writer,
            self.tournament_commands,
        )
