"""The freeform title, as the table sees it."""

from engine.table.order_text import standing_forms
from engine.table.orders.forms import Form, Shorthand
from engine.table.orders.vocabulary import Spelling
from engine.table.title.definition import Title
from engine.table.title.standing import StandingRules
from engine.titles.freeform import commands as c
from engine.titles.freeform import state, turns
from engine.titles.freeform.bot import choose
from engine.titles.freeform.facts import Facts
from engine.titles.freeform.presentation import PRESENTATION
from engine.titles.freeform.shapes import SHAPES

_SECRETLY = "[secretly|in-secret|face-down=secretly:true]"
_ITEMS = "[card|cards|chit|chits|item|items]"
_FROM = f"from {{cup:name}} {_SECRETLY}"

FORMS = (
    Form(c.Move, "move {text}"),
    Form(c.Move, "attach {attachment:hash} {filename:name} {text}"),
    Form(c.Pass, "pass [to {to:text}]"),
    Form(c.Roll, "roll {dice} for {purpose:text}"),
    Form(c.MakeCup, "cup|deck {cup:name} with {items:list}"),
    Form(c.Draw, "draw [{count:number}] from {cup:name} [secretly=secretly:true]"),
    Form(c.Show, "show from {cup:name} {items:list}"),
    Form(c.Return, "return to {cup:name} [{items:list}]"),
    Form(c.Seal, "seal {label:name} {text}"),
    Form(c.Reveal, "reveal {label:name}"),
    Form(c.Propose, "propose draw"),
    Form(c.Propose, "propose winner {winner:text}"),
    Form(c.Agree, "agree"),
    Form(c.Object, "object"),
    *standing_forms(c.Standing, {"defaults": c.Defaults, "results {answer:object}": c.Results}),
    Shorthand(c.Pass, "end-turn|end-of-turn|pass-turn|pass-the-turn"),
    Shorthand(c.Roll, "roll {dice} : {purpose:text}"),
    Shorthand(c.Draw, f"draw [{{count:number}}] [a|one] {_ITEMS} {_SECRETLY} {_FROM}"),
    Shorthand(c.Show, "play from {cup:name} {items:list}"),
    Shorthand(c.Propose, "propose|offer [a] draw"),
)
VOCABULARY = {
    "dice": Spelling(c.DICE, c.SOME_DICE, words=3),
    "name": Spelling(c.NAME, c.A_NAME),
    "hash": Spelling("[0-9a-f]{64}", "the SHA-256 of a file"),
}

TITLE = Title(
    id="freeform",
    name="Freeform",
    publisher="",
    rules=1,
    sides=("first", "second"),
    seats=range(2, 9),
    scenarios={"standard": "The players keep the board and the rules; hexlog keeps the record."},
    any_scenario=True,
    options={},
    component_format=None,
    board=lambda components: state.NoBoard(),
    state=state.State,
    opening=lambda board, scenario, options: state.State(board=board),
    commands=c.Commands | c.Standing,
    facts=Facts,
    apply=state.apply,
    questions=(turns.Turn(), turns.Result(), turns.Aside()),
    out_of_turn=turns.Aside.kind,
    proceed=turns.proceed,
    vacate=turns.vacate,
    corrections=turns.CORRECTIONS,
    standing_rules=StandingRules(
        answers=lambda view, decision, orders: (
            [c.Object()]
            if c.Results("object") in orders
            and view.proposal
            and decision.side not in view.proposal.agreed
            else []
        ),
        gaps=lambda view, side, orders: (),
        warnings=lambda side, orders: (),
        objection=lambda view, side, order: None,
    ),
    forms=FORMS,
    vocabulary=lambda board: VOCABULARY,
    tidy=lambda position: None,
    summary=state.summary,
    shapes=SHAPES,
    presentation=PRESENTATION,
    bot=choose,
)
