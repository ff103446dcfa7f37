"""Visegrad, as the table sees it."""

from engine.table.components.sets import ComponentFormat
from engine.table.title.boards import shared
from engine.table.title.currency import Currency
from engine.table.title.definition import Option, Title
from engine.titles.visegrad import changes, sequence
from engine.titles.visegrad.advances import Advancing
from engine.titles.visegrad.air_combat import BiddingRound
from engine.titles.visegrad.board import Board
from engine.titles.visegrad.bot import choose
from engine.titles.visegrad.combat import AirSupport, Combat, TableChoice
from engine.titles.visegrad.commands import Commands
from engine.titles.visegrad.component_checks import flaws
from engine.titles.visegrad.controls import CONTROLS
from engine.titles.visegrad.cyberwar import Allocation, Lowering
from engine.titles.visegrad.deployment import Deployment
from engine.titles.visegrad.enquiries import ENQUIRIES
from engine.titles.visegrad.facts import Facts
from engine.titles.visegrad.interdiction import Interception, Interdiction
from engine.titles.visegrad.judging import CORRECTIONS
from engine.titles.visegrad.movement import Movement
from engine.titles.visegrad.nations import SIDES
from engine.titles.visegrad.orders import FORMS, vocabulary
from engine.titles.visegrad.presentation import PRESENTATION
from engine.titles.visegrad.replacements import Replacement
from engine.titles.visegrad.results import Losses, MobileAssault
from engine.titles.visegrad.retreats import Retreating
from engine.titles.visegrad.shapes import SHAPES
from engine.titles.visegrad.sheets import Components
from engine.titles.visegrad.shorthand import SHORTHAND
from engine.titles.visegrad.standing import Standing
from engine.titles.visegrad.standing_rules import STANDING_RULES
from engine.titles.visegrad.state import State, opening, tidy
from engine.titles.visegrad.summary import summary
from engine.titles.visegrad.supply import AirSupply

TITLE = Title(
    id="visegrad",
    name="Visegrad",
    publisher="Decision Games",
    rules=2,
    earlier_rules=(1,),
    sides=SIDES,
    currency=Currency("point{s} on the victory roll", least=2),
    scenarios={
        "standard": "The printed set-up (3.0).",
        "free-deployment": "Both sides choose their starting hexes, the Allies first (3.4).",
    },
    options={
        "cyber-cost": Option(
            "Where the marker that pays for the cyber combat table comes from.", ("track", "table")
        ),
        "cyber-lock": Option(
            "Whether a Level may fall freely, or only against an enemy Level of 0.",
            ("free", "locked"),
        ),
        "air-drop": Option(
            "Whether a CAS given up for a supply drop can be bought again.",
            ("rebuild", "permanent"),
        ),
        "supply-relief": Option(
            "Whether a unit is back in supply at once, or only at its owner's check.",
            ("prompt", "check"),
        ),
        "flying-zoc": Option(
            "Whether flying units ignore zones only in their Movement Phase, in retreats too, "
            "or for supply and steps as well.",
            ("strict", "move", "all"),
        ),
        "second-attack": Option(
            "Whether units attacked before stand aside in a new attack, or shield their hex.",
            ("bystander", "shield"),
        ),
    },
    component_format=ComponentFormat(__package__, Components, flaws),
    board=shared(Board),
    state=State,
    opening=opening,
    commands=Commands | Standing,
    facts=Facts,
    apply=changes.apply,
    questions=(
        Deployment(),
        Allocation(),
        Lowering(),
        Replacement(),
        Interdiction(),
        Interception(),
        BiddingRound(),
        Movement(),
        AirSupply(),
        Combat(),
        AirSupport(),
        TableChoice(),
        MobileAssault(),
        Losses(),
        Retreating(),
        Advancing(),
    ),
    proceed=sequence.proceed,
    standing_rules=STANDING_RULES,
    corrections=CORRECTIONS,
    forms=(*FORMS, *SHORTHAND),
    vocabulary=vocabulary,
    units=lambda view: view.board.sides,
    enquiries=ENQUIRIES,
    tidy=tidy,
    summary=summary,
    shapes=SHAPES,
    presentation=PRESENTATION,
    controls=CONTROLS,
    bot=choose,
)
