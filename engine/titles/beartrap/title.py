"""Into a Bear Trap, as the table sees it."""

from engine.table.components.sets import ComponentFormat
from engine.table.title.boards import shared
from engine.table.title.currency import Currency
from engine.table.title.definition import Option, Title
from engine.titles.beartrap import changes, sequence
from engine.titles.beartrap.activation import Activation
from engine.titles.beartrap.arrivals import Arrivals
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.bot import choose
from engine.titles.beartrap.case_position import tidy
from engine.titles.beartrap.chits import Initiative
from engine.titles.beartrap.commands import Commands
from engine.titles.beartrap.component_checks import flaws
from engine.titles.beartrap.controls import CONTROLS
from engine.titles.beartrap.enquiries import ENQUIRIES
from engine.titles.beartrap.events import Returns
from engine.titles.beartrap.facts import Facts
from engine.titles.beartrap.judging import CORRECTIONS
from engine.titles.beartrap.orders import FORMS, as_lines, vocabulary
from engine.titles.beartrap.planning import BuratinoChoice, Planning
from engine.titles.beartrap.presentation import PRESENTATION
from engine.titles.beartrap.replacements import Replacements
from engine.titles.beartrap.shapes import SHAPES
from engine.titles.beartrap.sheets import Components
from engine.titles.beartrap.shorthand import SHORTHAND
from engine.titles.beartrap.standing import Standing
from engine.titles.beartrap.standing_rules import STANDING_RULES
from engine.titles.beartrap.state import State, opening
from engine.titles.beartrap.summary import summary
from engine.titles.beartrap.terms import SIDES

_OFF_OR_ON = (False, True)

TITLE = Title(
    id="beartrap",
    name="Into a Bear Trap",
    publisher="LPS (Against the Odds)",
    rules=2,
    sides=SIDES,
    currency=Currency("victory point{s}"),
    scenarios={
        "historical": "The Russians drive into Grozny in column, and are ambushed (10.1).",
        "variant": "The Russians attack as they please, and the Chechens are waiting (10.3).",
    },
    options={
        "fog": Option(
            "Whether stacks and passengers out of sight are hidden (3.6).", (True, False)
        ),
        "buratino": Option("The Russian may take two Buratinos (8.3).", _OFF_OR_ON),
        "interdiction": Option("Batteries may lay interdiction fire (6.5.3).", _OFF_OR_ON),
        "tank-passengers": Option("Foot may ride on tanks (8.10).", _OFF_OR_ON),
        "hotels": Option("Rubble near a hotel may give victory points away (11.3).", _OFF_OR_ON),
        "city-sight": Option(
            "Whether neighbouring city hexes always see each other, or only along a road.",
            ("adjacent", "road"),
        ),
        "heavy-fire": Option(
            "Whether the -2 for heavy fire into the open is against foot, or vehicles too.",
            ("foot", "all"),
        ),
        "leader-fire": Option(
            "Whether anyone may fire at a Russian leader without an escort, or only snipers.",
            ("unescorted", "snipers"),
        ),
        "indirect-fire": Option(
            "Whether only heavy weapons infantry fires indirectly, at what it cannot see; or RPGs "
            "and vehicles too, and all of them at any hex in range.",
            ("mortars", "all"),
        ),
        "arrival-ban": Option(
            "Whether historical reinforcements keep out of Russian sight, or out of range.",
            ("sight", "range"),
        ),
        "chechen-landmarks": Option(
            "Whether the Chechens must occupy a landmark to score it, or only control it.",
            ("occupied", "controlled"),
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
        BuratinoChoice(),
        Planning(),
        Replacements(),
        Returns(),
        Initiative(),
        Arrivals(),
        Activation(),
    ),
    proceed=sequence.proceed,
    standing_rules=STANDING_RULES,
    corrections=CORRECTIONS,
    forms=(*FORMS, *SHORTHAND, *as_lines(SHORTHAND)),
    vocabulary=vocabulary,
    units=lambda view: {unit: piece.side for unit, piece in view.pieces.items()},
    enquiries=ENQUIRIES,
    tidy=tidy,
    summary=summary,
    shapes=SHAPES,
    presentation=PRESENTATION,
    controls=CONTROLS,
    bot=choose,
)
