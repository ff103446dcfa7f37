"""Keep a message short, whatever it quotes."""


def clipped(text: str, most: int = 400) -> str:
    """The middle goes, since a message ends with the place or the cure."""
    half = (most - 3) // 2
    return text if len(text) <= most else f"{text[:half]}...{text[-half:]}"
