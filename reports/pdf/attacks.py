"""What an attack came to, and how much it mattered."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.grid.hexes import Hex
from engine.table.title.presentation import capital, counted, listed
from engine.table.title.reporting import Attack, Deed
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.phrases import cite, percent
from reports.pdf.places import Area
from reports.pdf.story import Story

#: What taking an objective, or other ground with a name, counts for beside losses.
_OBJECTIVE, _GROUND = 4, 1
#: An outcome with no more than this chance is a surprise.
SURPRISE = 0.34


def gains(chapter: Chapter, fight: Fight) -> list[tuple[int, Deed]]:
    """What the attacker took in that hex, before the turn ended or the hex was attacked again."""
    hex, side = fight.combat.hex, fight.attack and fight.attack.side
    later = (f.number for f in chapter.fights if f.first > fight.first and f.combat.hex == hex)
    until = next(later, chapter.last + 1)
    return [
        (number, deed)
        for number, deed in chapter.deeds
        if deed.hex == hex and deed.side == side and fight.number <= number < until
        if deed.objective or "{things}" in deed.clause
    ]


def likelihood(fight: Fight) -> float:
    """Of its succeeding if it did, and of its failing if it failed."""
    if fight.chance is None:
        return 1
    return fight.chance.chance if fight.chance.won else 1 - fight.chance.chance


def weight(chapter: Chapter, fight: Fight) -> float:
    """Its losses, counted up to double the less likely they were, and the ground that it won."""
    if not fight.aftermath:
        return 0
    won = 0
    for number, deed in gains(chapter, fight):
        retaken = any(n > number and each.hex == deed.hex for n, each in chapter.deeds)
        won += _OBJECTIVE if deed.objective and not retaken else _GROUND
    return sum(each.cost for each in fight.casualties) * (2 - likelihood(fight)) + won


def heaviest(story: Story, chapter: Chapter) -> Area | None:
    """Where the attacks and the losses were thickest."""
    weights = Counter[Hex]()
    for fight in (each for each in chapter.fights if each.attack):
        weights[fight.combat.hex] += 1 + 2 * sum(each.cost for each in fight.casualties)
    return next(iter(story.places.areas(weights)), None)


def told(story: Story, fight: Fight, place: str, pause: str = ",") -> str:
    """One sentence, which opens with the place."""
    assert fight.attack
    chance = ""
    if fight.chance and likelihood(fight) <= SURPRISE:
        how = "with only" if fight.chance.won else "despite"
        chance = f", {how} {percent(fight.chance.chance)} chance to {fight.attack.aim}"
    result = outcome(story, fight, fight.attack)
    return f"{capital(place)}{pause} {fight.attack.words}{result}{chance}{cite([fight.number])}."


def outcome(story: Story, fight: Fight, attack: Attack) -> str:
    """It follows the attack's own words."""
    own = [each for each in fight.casualties if each.side == attack.side]
    done, cost = [*_done(fight, attack)], sum(each.cost for each in own)
    dead = [each.unit for each in own if each.eliminated]
    fell_back = any(each.forced and each.side == attack.side for each in fight.trails)
    price = listed(dead) if dead else counted(cost, story.measure)
    if dead and (hurt := sum(each.cost for each in own if each.unit not in dead)):
        price = listed([*dead, counted(hurt, f"more {story.measure}")])
    success = f"{' and' if len(done) == 1 else ','} {listed(done)}" if done else ""
    if own and {*dead} == {*attack.attackers}:
        verb = "was" if len(dead) == 1 else "were"
        return f"{success}, but {verb} wiped out{' too' * bool(done)}"
    if done:
        return success + f", at the cost of {price}" * bool(own)
    if own:
        return f", but lost {price}" + " and fell back" * fell_back
    return ", but had to fall back" if fell_back else f": {fight.combat.result.rstrip('.').lower()}"


def _done(fight: Fight, attack: Attack) -> Iterator[str]:
    """To the enemy."""

    def them(units: Sequence[str]) -> str:
        others = [each for each in units if each not in attack.defenders]
        if len(units) - len(others) < len(attack.defenders):
            return listed(units)
        whole = "it" if len(attack.defenders) == 1 else "them"
        return f"{whole}, along with {listed(others)}" if others else whole

    theirs = [each for each in fight.casualties if each.side != attack.side]
    dead = [each.unit for each in theirs if each.eliminated]
    hurt = [*dict.fromkeys(each.unit for each in theirs if each.unit not in dead)]
    if dead:
        yield f"destroyed {them(dead)}"
    if hurt:
        yield f"reduced {them(hurt)}"
    driven = sum(each.forced and each.side != attack.side for each in fight.trails)
    if driven:
        whom = "the rest" if dead else "it" if len(attack.defenders) == 1 else "them"
        yield f"drove {whom} back"
    if any(not each.forced and each.side == attack.side for each in fight.trails):
        yield "took the ground"
