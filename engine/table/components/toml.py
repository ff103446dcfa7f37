"""TOML from anyone. `tomllib` takes a kilobyte for each table, and the square of a key's parts."""

import re
import tomllib

from engine.record.canon import Json
from engine.record.clipping import clipped

MOST_KEY_PARTS = 32
#: Each also matches if it is never closed, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]+|\\.|"(?!""))*"{0,5}'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]+|\\.)*"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*){{{MOST_KEY_PARTS}}}")
TOO_DEEP = "A value is too long or nested too deep"


class BadToml(Exception):
    pass


def read_toml(text: str, most_tables: int) -> Json:
    """Arrays count as tables, and so does each dot of a key."""
    bare = _STRING_OR_COMMENT.sub("", text)
    if _LONG_KEY.search(bare) or sum(map(bare.count, ".[{")) > most_tables:
        raise BadToml(
            f"{TOO_DEEP}: a key has at most {MOST_KEY_PARTS} parts, "
            f"and the file {most_tables:,} tables and arrays"
        )
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadToml(clipped(str(error))) from error
    except (ValueError, RecursionError) as error:
        raise BadToml(TOO_DEEP) from error
