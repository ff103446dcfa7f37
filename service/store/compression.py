"""Compress what is stored. A submission is small, so it is packed against words that logs share."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

import zstandard

#: Stored logs cannot be read without these very bytes. Never edit the file: add another, with
#: another number, and keep reading the first.
_WORDS = zstandard.ZstdCompressionDict(
    files(__package__).joinpath("words-1.txt").read_bytes(), zstandard.DICT_TYPE_RAWCONTENT
)
_WORDS.precompute_compress(level=3)
_FIRST = b"\x01"


def pack(json: bytes) -> bytes:
    return _FIRST + zstandard.ZstdCompressor(dict_data=_WORDS).compress(json)


def unpack(items: Iterable[bytes]) -> Iterator[bytes]:
    decompress = zstandard.ZstdDecompressor(_WORDS).decompress
    for item in items:
        if item[:1] != _FIRST:
            raise ValueError("a log is damaged, or was stored by a later hexlog")
        try:
            yield decompress(item[1:])
        except zstandard.ZstdError as error:
            raise ValueError("a log is damaged") from error
