"""The Russian's choices before play: Buratinos (8.3), loads and the order of chits (10.1.2)."""

from collections.abc import Iterable

from engine.table.core.types import Decision, Refusal
from engine.table.title.play import Play
from engine.table.title.question import Question, allowed
from engine.titles.beartrap.acting import check_own
from engine.titles.beartrap.chits import battalions
from engine.titles.beartrap.commands import Buratinos, Plan
from engine.titles.beartrap.facts import Award, Banked, BuratinosChosen, Planned
from engine.titles.beartrap.fog import secret_to
from engine.titles.beartrap.hits import d10
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA
from engine.titles.beartrap.transport import check_capacity

BATTERIES_BESIDE_BURATINOS = 6


def begin_planning(play: Play[State]) -> None:
    if play.state.options["buratino"]:
        play.ask(RUSSIA, BuratinoChoice.kind)
    else:
        _choose_guns(play, buratinos=False)


def _choose_guns(play: Play[State], buratinos: bool) -> None:
    counters = play.state.board.counters
    guns = [unit for unit, counter in counters.items() if counter.type == "artillery"]
    if buratinos:
        rockets = [unit for unit, counter in counters.items() if counter.type == "buratino"]
        guns = guns[:BATTERIES_BESIDE_BURATINOS] + rockets
    play.emit(BuratinosChosen(buratinos, tuple(guns)))
    if buratinos:
        while not (points := d10(play, "the price of the Buratinos")):
            pass
        play.emit(Banked(Award(CHECHENS, 2 * points, "Buratinos in the game", "8.3")))
    play.ask(RUSSIA, Planning.kind)


class BuratinoChoice(Question[State, Buratinos]):
    kind = "buratinos"
    rule = "8.3"
    commands = (Buratinos,)

    def prompt(self, view: State, decision: Decision) -> str:
        return "Take the two Buratinos? They cost three batteries, and 1 to 9 victory points."

    def candidates(self, view: State, decision: Decision) -> Iterable[Buratinos]:
        return Buratinos(False), Buratinos(True)

    def check(self, view: State, decision: Decision, command: Buratinos) -> Buratinos:
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Buratinos) -> None:
        _choose_guns(play, command.take)


def _check_load(state: State, carrier: str, passengers: Iterable[str]) -> None:
    aboard, vehicle = [state.counter(unit) for unit in passengers], state.counter(carrier)
    check_capacity(state, carrier, [each.unit for each in aboard])
    if vehicle.tank and state.historical and aboard:
        raise Refusal("8.10", "Only in the variant scenario do tanks come on with riders.")
    if any(each.turn != vehicle.turn for each in aboard):
        raise Refusal("10.2.1", f"{carrier} can bring on only units that are due with it.")
    mixed = not _one_battalion(state, [each.unit for each in aboard])
    if state.historical and (mixed or any(each.regiment != vehicle.regiment for each in aboard)):
        raise Refusal("10.1.2", f"{carrier} carries its own regiment, and one battalion of it.")


def _deal_loads(play: Play[State], plan: Plan) -> dict[str, tuple[str, ...]]:
    """Fill the APCs at random: in the historical game every seat for a unit, as 10.1.2 demands;
    in the variant those of carriers not named."""
    state, counters = play.state, play.state.board.counters
    shuffled = play.deal("the deal of the loads", secret_to(state, RUSSIA))
    loads = {stow.carrier: stow.passengers for stow in plan.loads}
    named, aboard = set(loads), {unit for passengers in loads.values() for unit in passengers}
    apcs = [id for id, each in counters.items() if each.vehicle and not each.tank]
    foot = [id for id, c in counters.items() if c.side == RUSSIA and (c.troops or c.leader)]
    # The BTRs fill the roads on the 81st's first chit. If that battalion had to walk, it could not
    # all come on, and no further chit would join the cup.
    first = next((chit for chit in plan.chits if chit.endswith("/81") and state.historical), None)

    def claim(unit: str) -> tuple[bool, bool, bool, bytes]:
        """Schmels choose first among units, and battalions' own among leaders."""
        counter = counters[unit]
        choosy = "/" in counter.formation if counter.leader else counter.type == "schmel"
        return counter.leader, not choosy, counter.formation != first, shuffled(unit)

    for unit in sorted(set(foot) - aboard, key=claim):
        for _, apc in sorted((shuffled(f"{unit} {each}"), each) for each in apcs):
            left_alone = apc in named and (counters[unit].leader or not state.historical)
            trial = (*loads.get(apc, ()), unit)
            own = counters[apc].regiment == counters[unit].regiment and _one_battalion(state, trial)
            if own and not left_alone and allowed(_check_load, state, apc, trial):
                loads[apc] = trial
                break
    return {id: loads.get(id, ()) for id in counters if id in loads or id in apcs}


def _one_battalion(state: State, units: Iterable[str]) -> bool:
    return len({f for unit in units if "/" in (f := state.counter(unit).formation)}) <= 1


class Planning(Question[State, Plan]):
    kind = "plan"
    rule = "10.1.2"
    commands = (Plan,)

    def prompt(self, view: State, decision: Decision) -> str:
        ranking = f", naming the order of {', '.join(battalions(view))}" if view.historical else ""
        return f"Send your plan{ranking}. Any loads that you leave out are dealt at random."

    def candidates(self, view: State, decision: Decision) -> Iterable[Plan]:
        return [Plan((chit,)) for chit in battalions(view)] if view.historical else [Plan()]

    def check(self, view: State, decision: Decision, command: Plan) -> Plan:
        chits = battalions(view)
        if len(set(command.chits) & set(chits)) < len(command.chits):
            raise Refusal("10.1.2", f"Rank each of these at most once: {', '.join(chits)}.")
        named = [unit for stow in command.loads for unit in (stow.carrier, *stow.passengers)]
        for unit in named:
            check_own(view, RUSSIA, unit)
            if named.count(unit) > 1:
                raise Refusal("8.2", f"{unit} is in two loads; give each carrier's load once.")
        for stow in command.loads:
            _check_load(view, stow.carrier, stow.passengers)
        ranking = dict.fromkeys((*command.chits, *chits))
        return Plan(tuple(ranking), command.loads)

    def resolve(self, play: Play[State], decision: Decision, command: Plan) -> None:
        play.emit(Planned(command.chits, _deal_loads(play, command)), RUSSIA)
        play.close(RUSSIA)
