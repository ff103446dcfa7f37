"""The freeform title, as the table sees it."""

from engine.table.title.controls import Controls
from engine.table.title.definition import Title
from engine.table.title.standing import StandingRules
from engine.titles.freeform import commands as c
from engine.titles.freeform import state, turns
from engine.titles.freeform.bot import choose
from engine.titles.freeform.changes import apply
from engine.titles.freeform.facts import Facts
from engine.titles.freeform.judging import CORRECTIONS
from engine.titles.freeform.orders import FORMS, VOCABULARY
from engine.titles.freeform.presentation import PRESENTATION
from engine.titles.freeform.shapes import SHAPES

TITLE = Title(
    id="freeform",
    name="Freeform",
    publisher="",
    rules=2,
    earlier_rules=(1,),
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
    apply=apply,
    questions=(turns.Turn(), turns.Result(), turns.Choosing(), turns.Aside()),
    out_of_turn=turns.Aside.kind,
    proceed=turns.proceed,
    vacate=turns.vacate,
    corrections=CORRECTIONS,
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
    controls=Controls(label=turns.label, fields=turns.fields),
    bot=choose,
)
