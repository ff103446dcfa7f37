"""The backdrop that a report's maps were drawn on, taken out of its pages."""

from io import BytesIO
from typing import Any

from PIL import Image
from pypdf import PdfReader
from pypdf.generic import DictionaryObject

from reports.backdrop import MOST_STRAIGHTENED
from reports.pdf.maps import FORM


def backdrop_in(pdf: bytes) -> bytes | None:
    """Only a whole JPEG that is no larger than those that hexlog makes."""
    try:
        forms = (_objects(page).get(f"/FormXob.{FORM}") for page in PdfReader(BytesIO(pdf)).pages)
        [stream] = _objects(next(filter(None, forms)).get_object()).values()
        jpeg = bytes(stream.get_object().get_data())
        picture = Image.open(BytesIO(jpeg), formats=["JPEG"])
        if picture.width * picture.height > MOST_STRAIGHTENED:
            return None
        picture.load()
    except Exception:  # It has none, or is damaged in one of many ways.
        return None
    return jpeg


def _objects(holder: Any) -> Any:
    return holder["/Resources"].get("/XObject", DictionaryObject()).get_object()
