"""What a player who is still planning may ask: odds, a line of sight, or the cost of a path."""

from engine.table.orders.forms import Form, Shorthand
from engine.table.orders.routes import ROUTE, UNITS_EACH_FROM, UNITS_FROM, with_origins
from engine.table.title.enquiries import Enquiries, Reply
from engine.titles.beartrap.asked_odds import OddsOf, odds
from engine.titles.beartrap.asked_path import PathOf, path
from engine.titles.beartrap.asked_sight import SightOf, sight
from engine.titles.beartrap.overlays import OVERLAYS
from engine.titles.beartrap.shorthand import LEVEL
from engine.titles.beartrap.state import State

_DEED = "{deed:assault|bombard|interdict|clear}"
_HOW = "[{level:upper|ground}] [moving=moving:true] [stationary=moving:false]"
_SPOTTING = "[spotter {spotter:unit}] [unspotted=unspotted:true]"
_LOOSELY = f"{LEVEL} [from {{origins:hex+}}] [moving=moving:true] [stationary=moving:false]"
_AIM = "{target:enemy|hex}"
_AT = f"at|on|vs|against {_AIM}"
_ODDS = "odds [of|for]"


def _answer(view: State, enquiry: OddsOf | PathOf | SightOf) -> Reply:
    if isinstance(enquiry, SightOf):
        return sight(view, enquiry)
    return odds(view, enquiry) if isinstance(enquiry, OddsOf) else path(view, enquiry)


ENQUIRIES = Enquiries(
    forms=(
        Form(OddsOf, f"odds fire {UNITS_FROM} at {{target:enemy|hex}} {_HOW}", with_origins),
        Form(
            OddsOf,
            f"odds {_DEED} {{target:hex}} [{{level:upper|ground}}] with {UNITS_FROM} {_SPOTTING}",
            with_origins,
        ),
        Form(SightOf, "sight {origin:hex|unit} {target:hex|enemy}"),
        Form(PathOf, "path {unit} [from {origin:hex}] {route:hex+} [{level:upper|ground}]"),
        Shorthand(
            OddsOf,
            f"{_ODDS} [fire] {UNITS_EACH_FROM} {LEVEL} [fire|fires|firing] {_AT} {_LOOSELY}",
            with_origins,
        ),
        Shorthand(
            OddsOf, f"{_ODDS} [fire] [at|on] {_AIM} with {UNITS_EACH_FROM} {_LOOSELY}", with_origins
        ),
        Shorthand(
            OddsOf,
            f"{_ODDS} {_DEED} [on] {{target:hex}} {LEVEL} with|by {UNITS_EACH_FROM} {_SPOTTING}",
            with_origins,
        ),
        Shorthand(
            SightOf, "sight|los|line-of-sight [from] {origin:hex|unit} [to] {target:hex|enemy}"
        ),
        Shorthand(SightOf, "can|does {origin:hex|unit} see {target:hex|enemy}"),
        Shorthand(PathOf, f"path|cost|move [of|for] [move] {{unit}} {ROUTE} {LEVEL}"),
    ),
    answer=_answer,
    overlays=OVERLAYS,
)
