"""A deck's images: checked before they are decoded, and held once however many scenes show them."""

import io
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from xml.etree import ElementTree

from marginlab.lecture.deck import Deck
from marginlab.lecture.errors import DeckError, short
from marginlab.lecture.files import content_of
from marginlab.lecture.metadata import without_metadata
from marginlab.native import needs_installed_app
from marginlab.shows.lecture_types import NamedImage

RASTERS = ("PNG", "JPEG", "GIF", "WEBP")
MAX_PIXELS = 50_000_000
MAX_ELEMENTS = 200_000  # of an SVG
SVG = "{http://www.w3.org/2000/svg}"


@dataclass
class Images:
    ids: dict[str, str] = field(default_factory=dict)  # by name
    addresses: dict[str, str] = field(default_factory=dict)  # by id

    def add(self, deck: Deck, name: str) -> NamedImage:
        """An image's id comes from its content, so a browser fetches it again after an edit."""
        if name not in self.ids:
            address = image_address(deck, name)
            self.ids[name] = sha256(address.encode()).hexdigest()[:20]
            self.addresses[self.ids[name]] = address
        return {"name": name, "id": self.ids[name]}


def image_address(deck: Deck, name: str) -> str:
    """A `data:` address for an `<img>`, in which no browser runs a script or fetches anything."""
    content = content_of(deck, "image", name)
    media_type = image_type(content, name)
    return data_address(media_type, without_metadata(content, media_type))


def data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def content_at(address: str) -> bytes:
    return b64decode(address.partition(",")[2])


def image_type(content: bytes, name: str) -> str:
    if name.lower().endswith(".svg"):
        try:
            if parsed_svg(content, name).tag == f"{SVG}svg":
                return "image/svg+xml"
        except DeckError:
            raise
        except (SyntaxError, ValueError, LookupError):
            pass
    elif kind := raster_type(content):
        return kind
    raise DeckError("image", "not_image", name=short(name), limit=MAX_PIXELS // 10**6)


def raster_type(content: bytes) -> str | None:
    needs_installed_app("image")
    from PIL import Image  # It is compiled, so only a deck with an image may need it.

    with (
        suppress(OSError, SyntaxError, ValueError, LookupError, Image.DecompressionBombError),
        Image.open(io.BytesIO(content), formats=RASTERS) as image,
    ):
        if image.width * image.height <= MAX_PIXELS:
            image.verify()
            return f"image/{image.format}".lower().replace("mpo", "jpeg")
    return None


def parsed_svg(content: bytes, name: str) -> ElementTree.Element:
    """Elements are counted as they are made, since one entity can stand for many."""
    events = ElementTree.iterparse(io.BytesIO(content), ["start"])
    elements = [element for _, element in islice(events, MAX_ELEMENTS + 1)]
    if len(elements) > MAX_ELEMENTS:
        raise DeckError("image", "large_svg", name=short(name), limit=MAX_ELEMENTS)
    return elements[0]
