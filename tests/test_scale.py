"""Every page takes its type and its spacing from one scale, in em or rem."""

import re

import pytest

from marginlab.player.bundle import WEB

TYPE = (0.7, 0.8, 0.9, 1, 1.15, 1.35, 1.65, 2)
SPACING = (0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1, 1.2, 1.6, 2)
SCALES = {r"font-size": TYPE, r"(?:gap|padding|margin)[a-z-]*": SPACING}
LENGTH = re.compile(r"(?<![\d.-])([\d.]+)(?=r?em)")


@pytest.mark.parametrize("names", SCALES)
def test_the_style_sheets_keep_to_the_scale(names):
    """A larger length lines something up with a picture's axes, or sets a room's code."""
    strays = [
        (sheet.name, declaration)
        for sheet in WEB.rglob("*.css")
        for declaration in re.findall(rf"(?m)^ *{names}:[^;]+", sheet.read_text("utf-8"))
        if any(n <= 2 and n not in SCALES[names] for n in map(float, LENGTH.findall(declaration)))
    ]
    assert not strays
