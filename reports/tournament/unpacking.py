"""Find the bag in an archive, zipped or not, and check its manifests."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import bagit

from engine.record.clipping import clipped
from engine.record.file import Unreadable
from engine.record.findings import Finding

#: A round robin of 64 in mirror matches has some 8,000 files, and unpacks to about 10 GB.
MAX_FILES, MAX_UNPACKED = 40_000, 32 * 1024**3
MAX_FILE = 512 * 1024**2
#: An archive shrinks to about a fifth. One that swells far more than that is a trap.
MAX_SWELLING = 100
#: Folders round a file: each is made, though it counts towards no size.
MAX_DEPTH = 16
_MOST_FINDINGS = 200
#: Any other OSError is this computer's trouble, and says nothing of the bag.
_MISPLACED = (FileNotFoundError, IsADirectoryError, NotADirectoryError)
_TROUBLES = {
    "FileMissing": "is missing",
    "UnexpectedFile": "is not in the bag's manifest",
    "ChecksumMismatch": "was changed",
}


@contextmanager
def unpacked(archive: Path) -> Iterator[Path]:
    """The folder that holds `bagit.txt`."""
    with TemporaryDirectory(prefix="hexlog-") as scratch:
        top = archive if archive.is_dir() else _unzipped(archive, Path(scratch))
        # Unpacking an archive and zipping it again can each put a folder round it.
        bags = [each for depth in range(4) for each in top.glob("*/" * depth + "bagit.txt")]
        if len(bags) != 1:
            raise Unreadable("It does not hold one bag. Give a tournament's archive as it came.")
        yield bags[0].parent


def _unzipped(archive: Path, folder: Path) -> Path:
    try:
        with ZipFile(archive) as packed:
            sizes = [each.file_size for each in packed.infolist()]
            most = min(MAX_UNPACKED, MAX_SWELLING * archive.stat().st_size)
            if len(sizes) > MAX_FILES or sum(sizes) > most or max(sizes, default=0) > MAX_FILE:
                raise Unreadable(
                    f"It would unpack to {len(sizes):,} files of {sum(sizes):,} bytes. The limits "
                    f"are {MAX_FILES:,} files, {most:,} bytes, and {MAX_FILE:,} for one file."
                )
            for each in packed.infolist():
                _check_member(packed, each)
            packed.extractall(folder)  # It keeps every name inside, and stops at the stated size.
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # A damaged zip fails in many ways.
        raise Unreadable(f"This zip file cannot be unpacked: {error}.") from error
    return folder


def _check_member(packed: ZipFile, member: ZipInfo) -> None:
    if member.filename.replace("\\", "/").count("/") > MAX_DEPTH:
        raise Unreadable(f"It has folders more than {MAX_DEPTH} deep.")
    if member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
        return
    # With bzip2 or LZMA, zipfile expands all that it has read before it looks at the stated size.
    longer = copy(member)
    longer.file_size += 1
    with packed.open(longer) as file:
        file.MIN_READ_SIZE = 64  # type: ignore[attr-defined]
        if sum(map(len, iter(lambda: file.read(64), b""))) > member.file_size:
            raise Unreadable(f"{member.filename} is larger than the zip file says.")


def is_litter(path: Path) -> bool:
    """What a file manager leaves in a folder that it has shown."""
    return path.name in (".DS_Store", "Thumbs.db", "desktop.ini") or path.name.startswith("._")


class _Bag(bagit.Bag):  # type: ignore[misc]
    def payload_files(self) -> Iterator[str]:
        return (name for name in super().payload_files() if not is_litter(Path(name)))


def check_bag(folder: Path) -> Iterator[Finding]:
    logging.getLogger("bagit").setLevel(logging.CRITICAL)
    try:
        bag = _Bag(str(folder))
        bag.info.pop("Payload-Oxum", None)  # It would fail first, and name no file.
        bag.validate()
    except (bagit.BagError, ValueError, LookupError, *_MISPLACED) as error:
        details = getattr(error, "details", None)
        said = [f"{each.path} {_TROUBLES[type(each).__name__]}." for each in details or ()]
        if (more := len(said) - _MOST_FINDINGS) > 0:
            said[_MOST_FINDINGS:] = [f"{more:,} more files do not match the bag's manifest."]
        for message in said or [f"The bag is damaged: {error}."]:
            yield Finding(None, "bad-bag", clipped(message))
