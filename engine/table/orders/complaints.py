"""Why a line has no meaning, in words, with the nearest valid word."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches

from engine.table.orders.forms import Form, Shorthand
from engine.table.orders.reader import END, OPEN_KINDS, LineReader
from engine.table.orders.vocabulary import Spelling, Vocabulary

#: One slip in a word of four letters is near; `russian` and `resign` are not.
_NEAR = 0.72
#: Pairs of letters compared, to suggest one word.
_MOST_COMPARED = 500_000
#: In characters, of the forms or the words that a complaint lists. The aid has the rest.
_LONGEST_HELP = 200
_SEE_AID = " The player's aid shows how to write it."
_KINDS = {"text": "some text", "list": "a list", "url": "a URL", "enemy": "an enemy unit", END: END}


def complaint(reader: LineReader, forms: Sequence[Form], noun: str) -> tuple[str, str | None]:
    """`noun` is what a line should be, such as an order."""
    line, at, vocabulary = reader.line, reader.reached, reader.vocabulary
    usual = [want for want in reader.wanted if not isinstance(want.form, Shorthand)]
    wanted = dict.fromkeys(want.what for want in usual or reader.wanted)
    expected = _either(_described(each, vocabulary) for each in sorted(wanted, key=END.__eq__))
    expected = _brief(expected, "another word")
    usage = _usage([want.form for want in usual or reader.wanted], forms)
    if at == len(line.words):
        return f"The {noun} stops short; next should come {expected}.{usage}", None
    word, typed = line.words[at][:40], line.typed(at)[:40]
    if at == 0 and line.words[-1] == ":":
        return f"That looks like a heading, and is no {noun}. Put # before it.", None
    nearest = _nearest(word, _spellings((want.what for want in reader.wanted), vocabulary))
    hint = f" Did you mean {nearest}?" if nearest else ""
    if at == 0:
        verbs = ", ".join(sorted(each for each in wanted if each not in vocabulary))
        known = _brief(f" The {noun}s are {verbs}.", f" The player's aid lists the {noun}s.")
        return f"There is no {noun} {typed!r}.{hint or known}", nearest
    if word.isdecimal() and len(word) == 4 and any(want.what == "hex" for want in reader.wanted):
        return f"The map has no hex {typed}.{usage}", None
    before = line.text[: line.spans[at][0]].rstrip().lower()
    if not nearest and before.endswith((";", ",", " and", " then")):
        hint = f" If another {noun} starts there, give it a line of its own."
    return f"Found {typed!r} in place of {expected}.{hint}{usage}", nearest


def _described(wanted: str, vocabulary: Vocabulary) -> str:
    if isinstance(names := vocabulary.get(wanted), Spelling):
        return names.about
    if wanted in _KINDS:
        return _KINDS[wanted]
    return f"a {wanted}" if names or wanted in OPEN_KINDS else f"'{wanted}'"


def _either(words: Iterable[str]) -> str:
    *some, last = words
    return f"{', '.join(some)} or {last}" if some else last


def _usage(tried: Sequence[Form], forms: Sequence[Form]) -> str:
    """A shorthand is explained by the usual form of its command."""
    makes = {form.makes for form in tried if isinstance(form, Shorthand)}
    usual = (form for form in forms if not isinstance(form, Shorthand))
    usages = dict.fromkeys(form.usage for form in usual if form in tried or form.makes in makes)
    return _brief(f" Write: {' or '.join(usages)}", _SEE_AID) if usages else ""


def _brief(help: str, instead: str) -> str:
    return help if len(help) <= _LONGEST_HELP else instead


def _spellings(wanted: Iterable[str], vocabulary: Vocabulary) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for each in dict.fromkeys(wanted):
        if each in vocabulary:
            spellings |= vocabulary[each].suggestions()
        elif each not in (*OPEN_KINDS, END):
            spellings[each] = each
    return spellings


def _nearest(word: str, spellings: Mapping[str, str]) -> str | None:
    """None unless one is near, and nearer than any other."""
    alike = [each for each in spellings if len(word) / 2 <= len(each) <= len(word) * 2]
    if len(word) * sum(map(len, alike)) > _MOST_COMPARED:
        return None
    close = get_close_matches(word, alike, 2, _NEAR)
    ratios = {SequenceMatcher(None, each, word).ratio() for each in close}
    tied = len(ratios) < len({spellings[each] for each in close})
    return spellings[close[0]] if close and not tied else None
