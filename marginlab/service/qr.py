"""A link as a QR code."""

from io import BytesIO

import segno

MAX_BYTES = 2953  # what the largest code holds


def qr_picture(link: bytes) -> bytes:
    """The least error correction gives the largest modules, and a screen has no smudges."""
    picture = BytesIO()
    segno.make_qr(link, error="L").save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()
