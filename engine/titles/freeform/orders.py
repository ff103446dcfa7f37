"""The text of each freeform order."""

import re
from collections.abc import Callable
from typing import Any

from engine.record.canon import Json
from engine.table.core.types import Malformed, Tagged
from engine.table.order_text import standing_forms
from engine.table.orders.context import Context
from engine.table.orders.forms import Form, Shorthand
from engine.table.orders.vocabulary import Spelling
from engine.table.orders.words import quote, read_items, write_items
from engine.titles.freeform import commands as c

_HOW = re.compile(r"(?i)(?:^|[ ,])(secretly|in secret|face down|(?:in)?to (?:my )?hand|openly)$")
_TO = re.compile(r'(?i)(?:(.*)[ ,])?to "?([\w -]+)"?')
_WHOLE_CUP = re.compile(rf"(?i)all of ({c.NAME})")
_FROM_HAND = re.compile(rf"(?i)from ({c.NAME}) (.+)")


class _Ending(Form):
    """An order whose last words a pattern cannot tell from the names before them."""

    def __init__(
        self,
        makes: type[Tagged],
        pattern: str,
        read: Callable[[Json, Context], Json],
        write: Callable[[Any], str],
        usage: str,
    ) -> None:
        super().__init__(makes, pattern, read)
        self._write, self.usage = write, usage

    def write(self, command: Tagged) -> str:
        return self._write(command)


def _how(text: str) -> tuple[str, bool]:
    found = _HOW.search(text)
    return (
        (text[: found.start()].rstrip(), found[1].lower() != "openly") if found else (text, False)
    )


def _read_put_back(value: Json, context: Context) -> Json:
    names, secretly = _how(value["items"])
    return value | {"items": read_items(names), "secretly": secretly}


def _read_pick(value: Json, context: Context) -> Json:
    seat, secretly = _how(value["of"])
    return value | {"of": seat, "secretly": secretly}


def _read_give(value: Json, context: Context) -> Json:
    text, secretly = _how(value["items"])
    if not (found := _TO.fullmatch(text)):
        raise Malformed("Say whom you give to: give from CUP ITEMS to SEAT [secretly].")
    names, earlier = _how(found[1] or "")
    return value | {"items": read_items(names), "to": found[2], "secretly": secretly or earlier}


def _read_display(value: Json, context: Context) -> Json:
    """A card's own name may have a "to" in it, so only a seat's name counts."""
    text = value.get("items", "")
    if found := _TO.fullmatch(_how(text)[0]):
        seats = context.sender.view().sides if context.sender else [found[2]]
        if found[2].casefold() in map(str.casefold, seats):
            return value | {"items": read_items(found[1] or ""), "to": found[2]}
    return value | {"items": read_items(text)}


def _read_add(value: Json, context: Context) -> Json:
    if whole := _WHOLE_CUP.fullmatch(value["items"]):
        return value | {"items": [], "source": whole[1].lower()}
    return value | {"items": read_items(value["items"])}


def _read_choose(value: Json, context: Context) -> Json:
    if found := _FROM_HAND.fullmatch(value["text"]):
        cup = found[1].lower()
        if context.sender is None or cup in context.sender.view().cups:
            return value | {"cup": cup, "text": found[2]}
    return value


def _to(command: c.Give | c.Display) -> str:
    return f" to {command.to}" if command.to else ""


def _secretly(command: c.Give | c.PutBack | c.Pick) -> str:
    return " secretly" * command.secretly


def _signed(field: str) -> Callable[[Json, Context], Json]:
    return lambda value, context: value | {field: int(value[field])}


_SECRETLY = "[secretly|in-secret|face-down=secretly:true]"
_RESHUFFLING = "[reshuffling|reshuffle=reshuffle:true]"
_ITEMS = "[card|cards|chit|chits|item|items]"
_FROM = f"from {{cup:name}} {_SECRETLY} {_RESHUFFLING}"

FORMS = (
    Form(c.Move, "move {text}"),
    Form(c.Move, "attach {attachment:hash} {filename:word} {text}"),
    Form(c.Pass, "pass [to {to:text}]"),
    Form(c.Roll, "roll {dice} for {purpose:text}"),
    Form(c.MakeCup, "cup|deck {cup:name} with {items:list}"),
    Form(c.Draw, "draw [{count:number}] from {cup:name} [secretly=secretly:true] " + _RESHUFFLING),
    Form(c.Show, "show from {cup:name} {items:list}"),
    Form(c.Return, "return to {cup:name} [{items:list}]"),
    _Ending(
        c.Add,
        "add to {cup:name} {items:text}",
        _read_add,
        lambda o: f"add to {o.cup} {f'all of {o.source}' if o.source else write_items(o.items)}",
        "add to CUP ITEMS, or add to CUP all of CUP",
    ),
    Form(c.Remove, "remove from {cup:name} {items:list}"),
    _Ending(
        c.Pick,
        "pick [{count:number}] from {cup:name} of {of:text}",
        _read_pick,
        lambda o: f"pick {o.count} from {o.cup} of {o.of}{_secretly(o)}",
        "pick [NUMBER] from CUP of SEAT [secretly]",
    ),
    _Ending(
        c.Display,
        "display from {cup:name} [{items:text}]",
        _read_display,
        lambda o: f"display from {o.cup}{f' {write_items(o.items)}' * bool(o.items)}{_to(o)}",
        "display from CUP [ITEMS] [to SEAT]",
    ),
    _Ending(
        c.Give,
        "give from {cup:name} {items:text}",
        _read_give,
        lambda o: f"give from {o.cup} {write_items(o.items)}{_to(o)}{_secretly(o)}",
        "give from CUP ITEMS to SEAT [secretly]",
    ),
    _Ending(
        c.PutBack,
        "put back in|into {cup:name} {items:text}",
        _read_put_back,
        lambda o: f"put back in {o.cup} {write_items(o.items)}{_secretly(o)}",
        "put back in CUP ITEMS [secretly]",
    ),
    Form(c.Look, "look at [{count:number}] of {cup:name}"),
    Form(c.Shuffle, "shuffle {cup:name}"),
    Form(c.CallChoice, "choice {label:name} [from {cup:name}] [for {seats:list}]"),
    _Ending(
        c.Choose,
        "choose {label:name} {text}",
        _read_choose,
        lambda o: f"choose {o.label} {quote(f'from {o.cup} {o.text}' if o.cup else o.text)}",
        "choose LABEL TEXT, or choose LABEL from CUP ITEM",
    ),
    Form(c.CallOff, "call-off {label:name}"),
    Form(c.SetCounter, "set {name:word} to {value:amount}", _signed("value")),
    Form(c.ChangeCounter, "change {name:word} by {by:amount}", _signed("by")),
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
    Shorthand(c.Look, f"look|peek [at] [top] [{{count:number}}] {_ITEMS} of|from|in {{cup:name}}"),
    Shorthand(c.SetCounter, "set|counter {name:word} {value:amount}", _signed("value")),
    Shorthand(c.ChangeCounter, "change {name:word} {by:amount}", _signed("by")),
    Shorthand(c.Show, "play from {cup:name} {items:list}"),
    Shorthand(c.Propose, "propose|offer [a] draw"),
)
VOCABULARY = {
    "dice": Spelling(c.DICE, c.SOME_DICE, words=3),
    "name": Spelling(c.NAME, c.A_NAME),
    "amount": Spelling("[+-]?[0-9]{1,6}", "a whole number, such as 3 or -2"),
    "hash": Spelling("[0-9a-f]{64}", "the SHA-256 of a file"),
}
