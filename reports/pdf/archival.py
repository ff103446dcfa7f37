"""A PDF as evidence: PDF/A-3b, with the log that it was made from attached."""

from datetime import datetime
from importlib.metadata import version
from io import BytesIO
from typing import NamedTuple

import msgspec
from PIL.ImageCms import ImageCmsProfile, createProfile
from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
    TextStringObject,
)
from pypdf.xmp import XmpInformation

from engine.record.clipping import clipped
from engine.record.file import SUFFIX, Unreadable
from reports.edition import Edition
from reports.pdf import signing
from reports.plain import printable

PRODUCER = f"hexlog {version('hexlog')}"
_EDITION = "/HexlogEdition"
#: Where an ICC profile says when it was made.
_MADE_AT = slice(24, 36)


class Source(NamedTuple):
    """All that it takes to make the same pages again."""

    name: str
    content: bytes
    edition: Edition
    #: As a file that was read has them. The first release wrote no version and no signature.
    producer: str = PRODUCER
    signature: str = signing.BLANK


def archived(pdf: bytes, title: str, at: str, source: Source) -> bytes:
    """`at` is the log's last time: nothing here may come from a clock."""
    writer, output = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    date, title = datetime.fromisoformat(at), printable(title)
    writer.pdf_header = "%PDF-1.7"
    writer.metadata = None
    edition = msgspec.json.encode(source.edition).decode()
    writer.metadata = {
        "/Title": title,
        "/Producer": PRODUCER,
        _EDITION: edition,
        signing.FIELD: signing.BLANK,
    }
    _describe(writer, title, date)
    writer.root_object.update(
        _entries(
            AF=ArrayObject([_attach(writer, source, date)]),
            OutputIntents=ArrayObject([_srgb(writer)]),
            PageMode=NameObject("/UseOutlines"),
        )
    )
    writer.write(output)
    return output.getvalue()


def source_of(pdf: bytes) -> Source:
    try:
        reader = PdfReader(BytesIO(pdf))
        logs = [(f.name, f.content) for f in reader.attachment_list if f.name.endswith(SUFFIX)]
        about = {name: str(value) for name, value in (reader.metadata or {}).items()}
    except Exception as error:  # pypdf meets a damaged file with errors of many kinds.
        raise Unreadable(f"This PDF is damaged: {error}") from error
    if len(logs) != 1:
        raise Unreadable(f"This PDF does not carry one record. Give the game's {SUFFIX} file.")
    try:
        edition = msgspec.json.decode(about.get(_EDITION, ""), type=Edition)
    except msgspec.DecodeError:
        edition = Edition()  # Its record can still be checked; its pages will not match.
    producer = clipped(about.get("/Producer", ""), 60)
    return Source(*logs[0], edition, producer, about.get(signing.FIELD, signing.BLANK))


def _describe(writer: PdfWriter, title: str, date: datetime) -> None:
    xmp = XmpInformation.create()
    xmp.pdfaid_part, xmp.pdfaid_conformance = "3", "B"
    xmp.dc_title, xmp.pdf_producer = {"x-default": title}, PRODUCER
    xmp.xmp_create_date = date
    writer.xmp_metadata = xmp
    stream = writer.root_object["/Metadata"]
    assert isinstance(stream, StreamObject)
    stream.update(_entries(Type=NameObject("/Metadata"), Subtype=NameObject("/XML")))


def _attach(writer: PdfWriter, source: Source, date: datetime) -> IndirectObject:
    """Not compressed, so that a text editor can recover it when all else fails."""
    file = writer.add_attachment(source.name, source.content)
    file.alternative_name = TextStringObject(source.name)
    file.associated_file_relationship = NameObject("/Source")
    file.subtype = NameObject("/application/x-ndjson")
    file.size, file.modification_date = NumberObject(len(source.content)), date
    assert file.pdf_object.indirect_reference
    return file.pdf_object.indirect_reference


def _srgb(writer: PdfWriter) -> DictionaryObject:
    content = bytearray(ImageCmsProfile(createProfile("sRGB")).tobytes())
    content[_MADE_AT] = b"".join(n.to_bytes(2) for n in (2000, 1, 1, 0, 0, 0))
    profile = StreamObject()
    profile.set_data(bytes(content))
    profile.update(_entries(N=NumberObject(3)))
    return _entries(
        Type=NameObject("/OutputIntent"),
        S=NameObject("/GTS_PDFA1"),
        OutputConditionIdentifier=TextStringObject("sRGB"),
        DestOutputProfile=writer._add_object(profile),
    )


def _entries(**values: PdfObject) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in values.items()})
