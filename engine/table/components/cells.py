"""One cell as a person or a spreadsheet wrote it, to the value that it means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

import msgspec

from engine.grid.hexes import Hex
from engine.record.invalid import wanted
from engine.table.components import Halves, Keyword, Pixels, RoadEnd, UnitCode
from engine.table.orders.words import fold

LONGEST_TEXT = 100
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "-", "0")
_DATE = re.compile(r"\d+[-./]\d+[-./]\d+.*|\d+[-. ]+[a-z]{3,4}\.?|[a-z]{3,4}[-. ]+\d+")


class BadCell(Exception):
    pass


def plain_word(text: str) -> str:
    """Without case, and with a dash for any spaces, dashes or underscores."""
    return re.sub(r"[\s_-]+", "-", fold(text))


def read_cell(text: str, kind: Any) -> object:
    """`text` is not empty, and has no spaces around it."""
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    value = _value(text, kind)
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        if kind == UnitCode:
            raise BadCell(
                f"{text[:40]!r} is no unit id: use up to 16 letters, digits and dashes."
            ) from error
        raise BadCell(f"{text[:40]!r} is out of range: it must be {wanted(kind)}.") from error


def _value(text: str, kind: Any) -> object:
    word = fold(text)
    if kind in (Hex, RoadEnd):
        return (
            word if kind == RoadEnd and word == "off" else f"{_whole(text, 'hex number', 101):04}"
        )
    if kind == Halves:
        return _halves(text)
    if kind == Pixels:
        return _pixels(text)
    if kind == UnitCode:
        return plain_word(text).upper()
    if kind is bool:
        return _choice(text, (*_YES, *_NO), "yes or no") in _YES
    if get_origin(kind) is Literal:
        return _choice(text, get_args(kind))
    if get_origin(kind) is tuple:
        return [plain_word(each) for each in re.findall(r"[^\s,;+/]+", word) or [text]]
    if kind not in (str, Keyword):
        return _whole(text, "whole number")
    if len(text) > LONGEST_TEXT:
        raise BadCell(f"A name has at most {LONGEST_TEXT} characters.")
    return plain_word(text) if kind == Keyword else text


def _choice(text: str, allowed: Sequence[str], described: str = "") -> str:
    """A spreadsheet would make a date of 1/81, so it may be written 1 of 81."""
    spellings = {plain_word(each): each for each in allowed}
    if (word := plain_word(text).replace("-of-", "/")) in spellings:
        return spellings[word]
    values = described or "one of " + ", ".join(
        each.replace("/", " of ") for each in allowed if each
    )
    near = get_close_matches(word[:LONGEST_TEXT], spellings, 1, 0.7)
    raise _unreadable(text, values, f" Did you mean {spellings[near[0]]}?" if near else "")


def _whole(text: str, what: str, least: int = 0) -> int:
    number = re.fullmatch(r"\+?([0-9]{1,4})(?:[.,]0{1,2})?", fold(text))
    if not number or int(number[1]) < least:
        raise _unreadable(text, f"a {what} of up to four digits, with no separator")
    return int(number[1])


def _halves(text: str) -> int:
    spelled = text.replace("\u00bd", " 1/2").replace(",", ".").strip("' ")
    if re.fullmatch(r"[0-9]{0,2}\.[0-9]{1,2}|[0-9]{1,2}|([0-9]{1,2} +)?[0-9]/2", spelled):
        halves = 2 * sum(map(Fraction, spelled.split()))
        if halves == int(halves):
            return int(halves)
    raise _unreadable(text, "a whole or half number, such as 2 or 0.5")


def _pixels(text: str) -> int:
    """1,234 may be a thousand and more, or hardly more than one."""
    number = re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9]{1,20})?) ?(?:px)?", fold(text))
    if not number or re.fullmatch(r"[1-9][.,][0-9]{3}", number[1]):
        raise _unreadable(text, "a number of pixels, with no separator of thousands")
    return int(float(number[1].replace(",", ".")) + 0.5)


def _unreadable(text: str, wanted: str, hint: str = "") -> BadCell:
    if _DATE.fullmatch(text.casefold()):
        hint = (
            " A spreadsheet may have made a date of it: format the cell as text and type it again."
        )
    return BadCell(f"{text[:40]!r} is not {wanted}.{hint}")
