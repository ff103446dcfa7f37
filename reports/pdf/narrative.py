"""A turn as a person would tell it: what befell both sides, each side's part, and the cost."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.table.core.types import Side
from engine.table.title.presentation import capital, listed
from reports.pdf import attacks
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.luck import luck_of_a_turn
from reports.pdf.phrases import by_kind, cite, cited, clause, sentences, toll
from reports.pdf.places import Area
from reports.pdf.story import Story

#: Of one side's attacks in a turn, and of units by name.
_MOST_TOLD, _MOST_NAMED = 3, 3
_POSSESSIVE = {"it": "its", "they": "their"}


class Force(NamedTuple):
    """Units of one side that ended their moves in one area."""

    area: Area
    #: Each with its move's number.
    units: dict[str, int]
    #: Near the turn's attacks, or near the enemy as the turn ended.
    engaged: bool

    @property
    def named(self) -> str:
        return listed(self.units) if len(self.units) <= _MOST_NAMED else f"{len(self.units)} units"

    @property
    def placed(self) -> str:
        return f"{self.named} {self.area.where}{cite(self.units.values())}"


def headline(story: Story, chapter: Chapter) -> str:
    objectives = [each for each in chapter.deeds if each[1].objective]
    changes = Counter(thing for _, deed in objectives for thing in deed.things)
    for thing, times in changes.most_common(1):
        if times > 1 and len({deed.side for _, deed in objectives if thing in deed.things}) > 1:
            return f"{capital(thing)} was taken and retaken"
    if kinds := by_kind(objectives):
        name = story.presentation.name(kinds[-1][0][1].side)
        return f"{capital(name)} {clause(story, kinds[-1], bare=True)}"
    if area := attacks.heaviest(story, chapter):
        return f"Fighting {area.where}"
    return "No attack by either side" if chapter.turn else "The opening positions"


def narrative(story: Story, chapter: Chapter) -> Iterator[str]:
    """In paragraphs. The side that was first to act is told of first."""
    acts = [(number, march.side) for number, march in chapter.marches.values()]
    acts = sorted(
        [*acts, *((each.number, each.attack.side) for each in chapter.fights if each.attack)]
    )
    sides = dict.fromkeys([*(side for _, side in acts), *story.presentation.parties])
    chosen = {side: _worth_telling(story, chapter, side) for side in sides}
    start = acts[0][0] if acts else chapter.last
    paragraphs = [
        cited({text: n for text, n in chapter.events.items() if n <= start}),
        *([*_part(story, chapter, side, chosen[side])] for side in sides),
        [
            *_cost(story, chapter, [fight for each in chosen.values() for fight in each]),
            *luck_of_a_turn(story, chapter),
            *cited({text: n for text, n in chapter.events.items() if n > start}),
        ],
        cited({chapter.ending[1]: chapter.ending[0]}) if chapter.ending else [],
    ]
    return (" ".join(each) for each in paragraphs if each)


def _worth_telling(story: Story, chapter: Chapter, side: Side) -> list[Fight]:
    own = [each for each in chapter.fights if each.attack and each.attack.side == side]
    if story.presentation.combats == "shots":
        own = [each for each in own if each.casualties]
    best = sorted(own, key=lambda each: -attacks.weight(chapter, each))[:_MOST_TOLD]
    return [each for each in own if each in best]


def _part(story: Story, chapter: Chapter, side: Side, fights: list[Fight]) -> Iterator[str]:
    kinds = by_kind(each for each in chapter.deeds if each[1].side == side)
    raised = [clause(story, kind) for kind in kinds if "{count}" in kind[0][1].clause]
    kinds = sorted(kinds, key=lambda kind: not kind[0][1].objective)
    done = [clause(story, kind) for kind in kinds if "{count}" not in kind[0][1].clause]
    opening = [*_effort(story, chapter, side)]
    yield from sentences(story, side, opening, named=False)
    yield from sentences(story, side, raised, named=bool(opening))
    for before, fight in zip([None, *fights], fights, strict=False):
        again = before and before.combat.hex == fight.combat.hex
        place = "in the same hex" if again else story.places.exactly(fight.combat.hex)
        yield attacks.told(story, fight, place)
    yield from sentences(story, side, done, named=bool(opening or raised) and not fights)


def _forces(story: Story, chapter: Chapter, side: Side) -> list[Force]:
    """The largest first."""
    own = [each for each in chapter.marches.values() if each[1].side == side]
    front = {each.hex for each in chapter.pieces if each.side != side}
    front |= {each.combat.hex for each in chapter.fights if each.attack}
    return [
        Force(
            area,
            {march.unit: number for number, march in own if march.hex in area.hexes},
            story.places.are_close(area.hexes, front),
        )
        for area in story.places.areas(Counter(march.hex for _, march in own))
    ]


def _main(forces: list[Force]) -> Force | None:
    """The largest engaged force, if it has several units and no equal."""
    engaged = [each for each in forces if each.engaged]
    if engaged and len(engaged[0].units) > max([1, *(len(each.units) for each in engaged[1:])]):
        return engaged[0]
    return None


def _effort(story: Story, chapter: Chapter, side: Side) -> Iterator[str]:
    if not (forces := _forces(story, chapter, side)):
        return
    if not (chapter.turn and (main := _main(forces))):
        rest = [number for each in forces[3:] for number in each.units.values()]
        more = [f"{len(rest)} more elsewhere{cite(rest)}"] * bool(rest)
        verb = "positioned" if chapter.turn else "set up"
        yield f"{verb} {listed([*(each.placed for each in forces[:3]), *more])}"
        return
    its, area = _POSSESSIVE[story.presentation.parties[side].pronoun], main.area
    before = chapter.turn > 1 and _main(_forces(story, story.chapters[chapter.turn - 1], side))
    sent = f"{main.named}{cite(main.units.values())}"
    if before and before.area.name == area.name:
        yield f"kept up {its} effort {area.where}, this time with {sent}"
    elif before and not (before.area.remote or area.remote):
        yield f"shifted {its} weight from {before.area.name} to {area.name}, with {sent}"
    else:
        yield f"made {its} main effort {area.where}, with {sent}"
    for other in [each for each in forces if each is not main and len(each.units) > 1][:1]:
        yield f"{'committed' if other.engaged else 'gathered'} {other.placed}"


def _cost(story: Story, chapter: Chapter, told: list[Fight]) -> Iterator[str]:
    if not (losses := chapter.losses):
        return
    yield f"The turn cost {toll(story, chapter.casualties)}{cite(e.number for e in losses)}."
    others = [each for each in losses if each.casualty.eliminated and each.fight not in told]
    if names := [each.casualty.unit + cite([each.number]) for each in others]:
        verb = "was" if len(names) == 1 else "were"
        yield f"{'Also lost' if told else 'Lost'} {verb} {listed(names)}."
