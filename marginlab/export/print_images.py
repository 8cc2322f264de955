"""A deck's images at the size that a handout prints them. Typst holds every pixel that it gets."""

import io
from xml.etree import ElementTree

from PIL import Image, ImageOps

from marginlab.lecture.errors import DeckError
from marginlab.lecture.images import (
    MAX_PIXELS,
    RASTERS,
    content_at,
    data_address,
    parsed_svg,
)

LONGEST_SIDE = 1600  # in pixels, which is 230 to the inch across the page
MAX_DECODED_PIXELS = 300_000_000
MAX_PRINTED_PIXELS = 100_000_000
HREFS = ("href", "{http://www.w3.org/1999/xlink}href")


class PrintImages:
    """Shrinks one image at a time, and counts the pixels of all before each is decoded."""

    def __init__(self) -> None:
        self.decoded = self.printed = 0

    def shrunk(self, address: str) -> bytes:
        if not address.startswith("data:image/svg+xml"):
            return self.raster(content_at(address))[1]
        root = parsed_svg(content_at(address), "")
        for element in root.iter():
            for key in HREFS:
                if element.get(key, "").strip().lower().startswith("data:"):
                    element.set(key, data_address(*self.raster(content_at(element.attrib[key]))))
        return bytes(ElementTree.tostring(root))

    def raster(self, content: bytes) -> tuple[str, bytes]:
        """Its media type and its content."""
        image: Image.Image = Image.open(io.BytesIO(content), formats=RASTERS)
        kind = "JPEG" if image.format in ("JPEG", "MPO") else "PNG"
        image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # A JPEG can be decoded at a smaller size.
        pixels, scale = image.width * image.height, min(1, LONGEST_SIDE / max(image.size))
        self.decoded, self.printed = self.decoded + pixels, self.printed + int(pixels * scale**2)
        for count, limit in (
            (pixels, MAX_PIXELS),
            (self.decoded, MAX_DECODED_PIXELS),
            (self.printed, MAX_PRINTED_PIXELS),
        ):
            if count > limit:
                raise DeckError("image", "too_many_pixels", limit=limit // 10**6)
        if scale < 0.5:  # Smoothing needs a second copy, so most pixels are dropped first.
            size = [max(1, round(2 * scale * side)) for side in image.size]
            image = image.resize((size[0], size[1]), Image.Resampling.NEAREST)
        image = ImageOps.exif_transpose(image).convert("RGB" if kind == "JPEG" else "RGBA")
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        image.save(out := io.BytesIO(), kind, quality=92, compress_level=1)
        return f"image/{kind.lower()}", out.getvalue()
