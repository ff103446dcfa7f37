from typing import get_args

import pytest

from engine.table.core.facts import Ended
from engine.table.core.types import Modifier
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.combat_wording import SILENT
from engine.titles.visegrad.commands import Bidding
from engine.titles.visegrad.state import Mission
from tests.reports.games import VISEGRAD, played_to

RIVER = Modifier(-1, "river", "11.0(3)")
SORTIES = f.Sortie("russia", "cas", 4, 2, "won"), f.Sortie("allies", "sac", 5, 0, "lost")
ROLL = ("russia", "2017", ("RU-4",), ("PL-20",), 14, 7, "200-299", (RIVER,), "100-199", "assault")

SENTENCES = [
    (f.TurnBegan(3), "Turn 3"),
    (f.PhaseBegan("movement", "allies"), "Allied movement"),
    (f.Deployed("RU-AB", "1718"), "RU-AB set up in Kondratki (1718)."),
    (f.LoyaltyTested("UA-1", 4, True), "UA-1 defected on a roll of 4"),
    (f.LoyaltyTested("UA-1", 3, False), "UA-1 stayed loyal on a roll of 3."),
    (f.CyberSealed("allies", 4, 0), "The Allies sealed a Cyberwar Level of 4, or 0 against"),
    (f.CyberShown({"allies": 1, "russia": 2}), "2 for Russia and 1 for the Allies"),
    (f.CyberLowered("russia", 1), "the Russian Level was lowered to 1"),
    (f.ReplacementsReceived("allies", 1, 4), "1 replacement step and 4 air points"),
    (f.Restored("RU-27"), "RU-27 was brought back to full strength."),
    (f.Rebuilt("PL-1", "2017", 1), "PL-1 was rebuilt at reduced strength in Warsaw (2017)."),
    (f.Bought("russia", "cas", 8), "Russia bought 8 CAS units."),
    (f.Bought("russia", "cyber", 1), "Russia bought back 1 cyber marker."),
    (f.Flew("allies", "sac", "1718", "interdiction"), "a SAC to interdict Kondratki (1718)"),
    (f.AirCombatBegan("2018", "russia", {}), "met over 2018"),
    (f.MarkerBid("russia"), "Russia bid a cyber marker."),
    (f.BidPassed("allies"), "The Allies passed."),
    (f.AirCombatFought("2018", SORTIES), "on a 4 plus 2 markers, and the Allied SAC was shot down"),
    (f.InterdictionRolled("russia", "2017", 5, (), 2, ("PL-20",)), "5, needing 2: PL-20 was slow"),
    (f.InterdictionRolled("russia", "2017", 1, (), 2, ()), "1, needing 2: it had no effect"),
    (f.Moved("PL-1", "2016", ("2017", "2018"), (1, 2), 14), "way of 2017, for 1.5 of its 7"),
    (f.Moved("PL-1", "2016", ("2116",), (8,), 6), "from 2016 to 2116, as its minimum move"),
    (f.Moved("RU-4", None, ("0903", "0904"), (1, 1), 14), "at 0903 and went on to Moscow (0904)"),
    (f.Moved("HU-5", "3118", (), (), 14, "3018"), "where it began. The E77 held it up at 3018."),
    (f.Landed("RU-336", "1620"), "RU-336 came ashore at Gdansk (1620)."),
    (f.CityTaken("russia", "2017"), "Russia took Warsaw (2017)."),
    (f.CentreWrecked("2018", "RU-4"), "RU-4 wrecked the industrial centre in 2018."),
    (f.CountryViolated("Czech Republic"), "into the Czech Republic."),
    (f.ItalyAlarmed("3020"), "Vienna (3020) alarmed Italy"),
    (f.SupplyWidened(), "supply all Allied units"),
    (f.CutOff(("PL-1", "PL-2", "PL-7")), "PL-1, PL-2 and PL-7 were cut off"),
    (f.Resupplied(("PL-1",)), "PL-1 was back in supply."),
    (f.AirDropped("allies", "2018", ("PL-1",), True), "a CAS for good to drop supplies to PL-1"),
    (f.Attacked("russia", "2018", {"RU-4": 10}, {"PL-1": 9}), "RU-4 attacked PL-1 in 2018."),
    (f.AttackPlanned("allies", Bidding(0), None, ()), "planned not to bid and not to advance."),
    (
        f.AttackPlanned("russia", Bidding(3, 1, 2), "cyber", ("RU-4",)),
        "3 markers for a lead of 1 while keeping 2, to use the cyber table and to advance RU-4",
    ),
    (f.MarkerSpent("russia", "track"), "a marker from the Track"),
    (f.CombatRolled(*ROLL, 4, "BB"), "then 100-199% after shifts (-1 river). A 4 on the assault"),
    (f.LossesOwed("allies", 2), "The Allies had to give up at least 2 units."),
    (f.Held(("LT-IW",), "2.6"), "LT-IW could not leave its post."),
    (f.Held(("PL-1", "PL-2"), "11.0(6)"), "PL-1 and PL-2 stood fast."),
    (f.Reduced("PL-1", "2018", "11.0(6)"), "PL-1 lost a step."),
    (f.Eliminated("PL-1", "2018", "9.2", True), "nowhere to retreat, was eliminated for good."),
    (f.Retreated("PL-1", "2018", "2017"), "PL-1 fell back to Warsaw (2017)."),
    (f.Advanced("RU-4", "2019", "2018"), "RU-4 advanced into 2018."),
    (f.InterventionRolled(5, (), 3, False), "stayed out on a roll of 5: it needed 1 or 2."),
    (f.InterventionRolled(4, (), 1, False), "on a roll of 4: no roll could yet bring it in."),
    (f.VictoryRolled((2, 5), 7), "it needed 6 or less, 15 chances in 36."),
    (f.Intervened("United States", ("US-1",), 4, 4, 2), "US-1 due on turn 4, and 4 CAS and 2 SAC"),
    (f.VictoryRolled((2, 5), 8), "rolled 2 and 5 for victory"),
]


@pytest.fixture(scope="module")
def state():
    state = played_to("cyber").game.state
    state.missions.append(Mission("2017", "russia", "cas"))
    state.control["1513"] = "allies"
    state.wrecked += ["2018", "2116"]
    return state


def test_every_fact_has_a_sentence_or_is_deliberately_silent():
    spoken = {type(fact) for fact, _ in SENTENCES}
    assert set(get_args(f.Facts)) - spoken == set(SILENT)


@pytest.mark.parametrize(("fact", "words"), SENTENCES, ids=[words for _, words in SENTENCES])
def test_sentence(state, fact, words):
    assert words in VISEGRAD.presentation.tell(state, fact).text


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (Ended("russia", "all-centres", "4.1"), "every industrial centre in Poland (rule 4.1)"),
        (Ended("allies", "capital-taken", "4.2"), "The Allies won outright by taking Minsk (1513)"),
        (Ended("russia", "victory-roll", "4.0"), "Russia won on the victory roll"),
        (Ended("allies", "victory-roll", "4.0"), "wrecked 2 industrial centres, failed"),
    ],
)
def test_ending(state, result, words):
    assert words in VISEGRAD.presentation.ending(state, result)
