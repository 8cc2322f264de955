"""The fonts that figures are set in, and the letters that they lack."""

from matplotlib.font_manager import findfont, get_font

FAMILIES = ["DejaVu Sans", "IPAexGothic"]  # each glyph comes from the first that has it


def lacking(words: str) -> str:
    """Each letter that would be drawn as a box, once. Call it with the fonts registered."""
    fonts = [get_font(findfont(family)) for family in FAMILIES]
    return "".join(
        letter
        for letter in dict.fromkeys(words)
        if not any(font.get_char_index(ord(letter)) for font in fonts)
    )
