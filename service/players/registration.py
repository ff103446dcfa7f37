"""Who may register, as the operator has set it."""

import secrets

from engine.tournament.state import Tournament
from service.errors import Forbidden
from service.limits.quotas import DAY, Quota
from service.log_writer import after_append
from service.players.registry import Registry
from service.request_keys import Keyed
from service.responses import Registration
from service.settings import Settings
from service.store import Store


def invite(store: Store, days: int) -> str:
    """For the operator: a code with which one person can register."""
    store.players.admit(code := secrets.token_hex(12), days * DAY)
    return code


class Registrations:
    def __init__(self, store: Store, settings: Settings, registry: Registry) -> None:
        self._store = store
        self._registry = registry
        self._mode = settings.registration
        rule = "One address can register {} players a day."
        self._quota = Quota("registrations", settings.registrations_a_day, DAY, rule)

    def register(
        self, address: str, name: str, invitation: str | None, keyed: Keyed
    ) -> Registration:
        if keyed.repeated and (again := self._registry.given(keyed.key)):
            return again
        if self._mode == "closed":
            raise Forbidden("registration-closed", "Only this service's operator can register you.")
        if self._mode != "open":
            return self._registry.register(name, self._checked(invitation), keyed.key)
        self._quota.check(self._store.counts, address)
        registration = self._registry.register(name, key=keyed.key)
        with after_append():
            self._quota.spend(self._store.counts, address)
        return registration

    def _checked(self, invitation: str | None) -> str:
        if not (code := (invitation or "").strip().lower()):
            message = "Registering here takes an invitation code. Ask the service's operator."
            raise Forbidden("invitation-needed", message)
        if tournament := self._store.players.admitted_by(code):
            if self._mode != "roster":
                message = "A tournament's code does not register you here. Ask the operator."
                raise Forbidden("bad-invitation", message)
            codes = self._store.invitations.of(tournament)
            still_open = Tournament(self._store.tournaments.read(tournament)).invitations
            if not any(each.code == code and id in still_open for id, each in codes.items()):
                raise Forbidden("bad-invitation", "That invitation is no longer open.")
        return code
