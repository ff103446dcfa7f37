"""Other people's text, made harmless to show."""

#: Stands for a character that cannot be shown.
UNSHOWABLE = "\N{REPLACEMENT CHARACTER}"

#: Invisible, but part of the spelling of some languages and of emoji.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def printable(text: str) -> str:
    """One line, with nothing in it that steers a terminal, turns text around or breaks XML."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in _JOINERS else " " if char.isspace() else UNSHOWABLE
        for char in text
    )


def lines(text: str) -> list[str]:
    """Those that are not blank."""
    return [printable(line) for line in text.splitlines() if line.strip()]
