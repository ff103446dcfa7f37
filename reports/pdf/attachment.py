"""A report carries its record, so that the one file is evidence."""

from io import BytesIO

from pypdf import PdfReader, PdfWriter

from engine.record.file import SUFFIX, Record, Unreadable, read_record, write_record

_NAME = f"game{SUFFIX}"


def with_record(pdf: bytes, record: Record) -> bytes:
    writer, output = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    writer.add_attachment(_NAME, write_record(record))
    writer.write(output)
    return output.getvalue()


def record_in(pdf: bytes) -> Record:
    try:
        found = PdfReader(BytesIO(pdf)).attachments.get(_NAME, [])
    except Exception as error:  # pypdf meets a damaged file with errors of many kinds.
        raise Unreadable(f"This PDF is damaged: {error}") from error
    if len(found) != 1:
        raise Unreadable(f"This PDF does not carry one record. Give the game's {SUFFIX} file.")
    return read_record(found[0])
