"""A photo says who took it and where, and a deck's readers get only which way is up.

The file's blocks are copied or left out. No pixel is decoded, so the picture does not change, and
the cost goes by the file's size however many pixels it unpacks to.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress

EXIF = b"Exif\0\0"
JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # Those left out have no length.
JPEG_END, JPEG_EXIF, JPEG_COMMENT, JPEG_EXTRAS = 0xD9, 0xE1, 0xFE, range(0xE0, 0xF0)
JPEG_COLOURS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")  # the extras that the picture needs
PNG_TEXTS = (b"iTXt", b"tEXt", b"zTXt")
WEBP_HAS_XMP = 0x04


def without_metadata(content: bytes, media_type: str) -> bytes:
    blocks = {"image/jpeg": jpeg_blocks, "image/png": png_blocks, "image/webp": webp_blocks}
    if media_type not in blocks:
        return content
    plain = bytearray()
    for block in blocks[media_type](content):
        plain += block
    if media_type == "image/webp":
        plain[4:8] = struct.pack("<I", len(plain) - 8)
    return bytes(plain)


def only_orientation(exif: bytes) -> bytes:
    from PIL import ExifTags, Image  # It is compiled, so only a deck with an image may need it.

    whole, upright, tag = Image.Exif(), Image.Exif(), ExifTags.Base.Orientation
    with suppress(SyntaxError, struct.error):
        whole.load(exif)
        if whole.get(tag) in range(2, 9):
            upright[tag] = int(whole[tag])
    return upright.tobytes().removeprefix(EXIF)


def jpeg_blocks(content: bytes) -> Iterator[bytes]:
    """What follows the first picture is left out: a phone puts previews and films there."""
    at = 0
    while marker := JPEG_MARKER.search(content, at):
        start, kind = marker.start(), marker[0][1]
        yield content[at:start]
        if kind == JPEG_END:
            yield marker[0]
            return
        at = start + 2 + int.from_bytes(content[start + 2 : start + 4])
        body = content[start + 4 : at]
        if kind == JPEG_EXIF and body.startswith(EXIF):
            body = EXIF + only_orientation(body)
            yield marker[0] + struct.pack(">H", len(body) + 2) + body
        elif kind != JPEG_COMMENT and (kind not in JPEG_EXTRAS or body.startswith(JPEG_COLOURS)):
            yield content[start:at]
    yield content[at:]


def png_blocks(content: bytes) -> Iterator[bytes]:
    at, kind = 8, b""
    yield content[:at]
    while kind != b"IEND" and at < len(content):
        start, kind = at, content[at + 4 : at + 8]
        at += 12 + int.from_bytes(content[at : at + 4])
        if kind == b"eXIf":
            body = kind + only_orientation(content[start + 8 : at - 4])
            yield struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
        elif kind not in PNG_TEXTS:
            yield content[start:at]


def webp_blocks(content: bytes) -> Iterator[bytes]:
    at, end = 12, min(len(content), 8 + int.from_bytes(content[4:8], "little"))
    yield content[:at]
    while at < end:
        kind, size = content[at : at + 4], int.from_bytes(content[at + 4 : at + 8], "little")
        body, at = content[at + 8 : at + 8 + size], at + 8 + size + size % 2
        if kind == b"EXIF":
            body = only_orientation(body)
        elif kind == b"VP8X" and body:
            body = bytes([body[0] & ~WEBP_HAS_XMP]) + body[1:]
        if kind != b"XMP ":
            yield kind + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)
