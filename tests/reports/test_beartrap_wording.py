from typing import get_args

import pytest

from engine.table.core.facts import Ended
from engine.table.core.types import Modifier
from engine.titles.beartrap import facts as f
from engine.titles.beartrap.state import Piece
from engine.titles.beartrap.wording import SILENT
from tests.reports.games import BEARTRAP, grozny

COVER, REAR = Modifier(2, "built-up", "6.4.2"), Modifier(-3, "from the rear", "6.4.2")
SCHMEL = Modifier(-1, "Schmel", "8.1")
KILL = f.Fired(
    "SCH-1", "C-1", "1915", "1913", 2, 6, (COVER, REAR), 7, True, 4, (SCHMEL,), "eliminated"
)
PALACE, LOSSES = f.Award("chechens", 24, "Palace", "11.2"), f.Award("chechens", 1, "exit", "11.2")
STORM = "russia", "1913", "upper", ("INF-1", "INF-2")

SENTENCES = [
    (f.StageBegan("event"), "Random event"),
    (f.TurnBegan(6, True), "Turn 6 (Night)"),
    (f.BuratinosChosen(False, ("ART-1", "ART-2")), "without Buratinos, backed by ART-1 and ART-2"),
    (f.Planned(("2/81", "1/81"), {"BTR-1": ("INF-1",)}), "2/81, 1/81. Loads: INF-1 in BTR-1."),
    (f.EventRolled((1, 2), "snafu", "repeated"), "1 and 2 gave a snafu, void because it had"),
    (f.DesperationGranted("chechens"), "The Chechens gained an extra activation"),
    (f.ChitLost("russia", "artillery"), "Russia lost one chit for the turn: artillery."),
    (f.ReturnsOffered(3), "Up to 3 eliminated Chechen units could return."),
    (f.InitiativeWon("chechens", (0, 7)), "The Chechens won the initiative, 7 to 0."),
    (f.CupFilled(("chechen", "next")), "Chechen and next battalion"),
    (f.ChitDrawn("russia", "1/81", chosen=True), "1/81 chit, played first"),
    (f.ChitDrawn("russia", "desperation"), "Russian desperation"),
    (f.ActivationsRolled(0), "No units could act"),
    (f.Rallied(("C-1", "C-2")), "urge on C-1 (RPG team) and C-2."),
    (f.ArrivalsRolled((1, 1), ("C-3", "C-4"), 0), "rolled 1 and 1 and drew 2 units."),
    (f.Drawn("C-2", "DUDAYEV"), "C-2 was drawn: Dudayev."),
    (f.Placed("C-2", "1913", "upper"), "C-2 was placed in Presidential Palace (1913) upstairs."),
    (f.BlockBuilt("C-2", "1914"), "C-2 was given up for a road block in 1914."),
    (f.SentBack(("C-2",)), "C-2 went back to the pool"),
    (f.Withdrew("C-2"), "C-2 was withdrawn"),
    (f.Returned("C-1"), "C-1 (RPG team) came back"),
    (f.Replaced("chechens", 1, 2, ("C-1",), 2), "2 buildings held, and got back C-1 and 2 road"),
    (f.Shown("C-2", "CH-SNP-1"), "C-2 was revealed: Sniper."),
    (f.Laden("BTR-1", 2), "BTR-1 had 2 passengers aboard."),
    (f.PassengersShown("BTR-1", ("KALIN",)), "BTR-1 was seen to carry KALIN."),
    (f.Moved("BTR-1", None, ("0117", "0216"), (1, 2), 3), "0117 and went on to 0216, for 1.5 MP."),
    (f.Moved("INF-1", "1914", (), (), 4, "upper", "e"), "upstairs in 1914, for 2 MP, facing E."),
    (f.Moved("BTR-1", "0216", ("0117",), (1,), 1, whole=True, reversed=True), "reversed from 0216"),
    (f.Moved("INF-1", "0117", ("0216", "0316"), (1, 1), 2, halted="sniper"), "1 MP. A sniper held"),
    (f.WayBarred("BTR-1", "1914"), "BTR-1 found more than snipers in 1914, and stopped."),
    (f.Turned("BTR-1", "sw"), "BTR-1 turned to face SW."),
    (f.Loaded("BTR-1", ("INF-1",), 2), "INF-1 boarded BTR-1."),
    (f.Unloaded("BTR-1", ("INF-1",), "1914", "e", 2), "set down INF-1 in 1914, facing E."),
    (f.Exited(("C-2",), "1601"), "C-2 left the map at 1601."),
    (KILL, "SCH-1 fired at C-1 (RPG team) in Presidential Palace (1913) from 1915, range 2: d10"),
    (KILL, "7, +2 built-up (6.4.2), -3 from the rear (6.4.2), making 6, against CF 6: a hit."),
    (KILL, "Effect d6 4, -1 Schmel (8.1), making 3: eliminated."),
    (f.Fired("ART-1", "C-1", None, "1914", None, 5, (), 9, False), "off map: d10 9, against CF 5"),
    (f.StatusChanged("INF-1", "pinned", "6.4.3"), "INF-1 became pinned."),
    (f.Eliminated("C-1", "1913", "7.3"), "C-1 (RPG team) was eliminated."),
    (f.SniperSupported("C-2"), "C-2 took aim in support"),
    (f.Spotted("KALIN", "1914"), "KALIN called fire on 1914."),
    (f.Bombarded("ART-1", "1914", "KALIN"), "ART-1 bombarded 1914, spotted by KALIN."),
    (f.Bombarded("ART-1", "1914", None, 3, True), "unspotted: d10 3 for scatter, scattered."),
    (f.BuratinoRolled("BUR-1", "1914", False, 8, (COVER,), 7, False), "9, against CF 8: a miss."),
    (f.InterdictionLaid("ART-1", "1914", (COVER,), 8, "exhausted"), "10, against CF 5: the miss"),
    (f.ShellingRolled("C-2", "1914", 2, True), "fire in 1914: d10 2, against CF 2: a hit."),
    (f.ClearingRolled("T80-1", "1914", 0, False), "in 1914: d10 0, needing 1 to 4: a miss."),
    (f.Assaulted(*STORM, ("C-1",), 4, (COVER,), 3, False), "5, against 4: the assault was lost."),
    (f.Assaulted(*STORM, (), 4, (), None, True), "INF-2 assaulted Presidential Palace (1913) up"),
    (f.ObstacleRemoved("1914", "block"), "The road block in 1914 was cleared."),
    (f.WreckLeft("1914"), "A wreck blocked 1914."),
    (f.Rubbled("1907", "russia"), "Stadium (1907) was reduced to rubble."),
    (f.PressRolled("1914", 2, (), 1, False), "missed the ruin of 1914: d10 1, needing 2 or more."),
    (f.RussiansFreed(), "The Russians were free"),
    (f.ControlChanged("2617", "russia"), "Russia took control of Railway Station (2617)."),
    (f.Banked(LOSSES), "The Chechens gained 0.5 victory points: exit (11.2)."),
    (f.Scored((PALACE, LOSSES)), "Russia 0 and the Chechens 12.5 (12 for Palace; 0.5 for exit)."),
    (f.TurnEnded({"INF-1": "normal"}), "units recovered: INF-1 to normal."),
]


@pytest.fixture(scope="module")
def state():
    state = grozny({"C-1": Piece(counter="CH-RPG-1"), "C-2": Piece(shown=False)})
    state.score = [PALACE, LOSSES]
    return state


def test_every_fact_has_a_sentence_or_is_deliberately_silent():
    assert set(get_args(f.Facts)) - {type(fact) for fact, _ in SENTENCES} == set(SILENT)


@pytest.mark.parametrize(("fact", "words"), SENTENCES, ids=[words for _, words in SENTENCES])
def test_sentence(state, fact, words):
    assert words in BEARTRAP.presentation.tell(state, fact).text


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (Ended("russia", "no-resistance", "11.1"), "Russia won outright: no Chechen unit"),
        (Ended("chechens", "victory-points", "11.2"), "points, with 12.5 against 0, where Russia"),
    ],
)
def test_ending(state, result, words):
    assert words in BEARTRAP.presentation.ending(state, result)
