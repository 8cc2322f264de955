"""The fonts that figures are set in: our own two, and the system's for letters that those lack."""

from contextlib import suppress
from functools import cache, lru_cache

from matplotlib.font_manager import findfont, findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FT2Font

FAMILIES = ["DejaVu Sans", "IPAexGothic"]  # Each glyph comes from the first that has it.


def families_for(words: str) -> list[str]:
    """Call this, and `lacking`, with our own fonts registered."""
    return list(dict.fromkeys([*FAMILIES, *filter(None, map(family_with, words))]))


def lacking(words: str) -> str:
    """Each letter that no installed font has, once."""
    return "".join(letter for letter in dict.fromkeys(words) if not family_with(letter))


@lru_cache(maxsize=10_000)
def family_with(letter: str) -> str | None:
    if letter.isspace() or not letter.isprintable():
        return FAMILIES[0]
    for family in FAMILIES:
        if get_font(findfont(family)).get_char_index(ord(letter)):
            return family
    for path in system_fonts():
        with suppress(OSError, RuntimeError):  # It is broken, or holds only bitmaps.
            if (font := FT2Font(path)).scalable and font.get_char_index(ord(letter)):
                return registered(path)
    return None


@cache
def system_fonts() -> list[str]:
    """Matplotlib's own list is from its first use. Plain sans-serif faces come first."""

    def rank(path: str) -> tuple[bool, bool, str]:
        name = path.lower()
        is_styled = any(style in name for style in ("bold", "italic", "oblique", "light", "mono"))
        return is_styled, "sans" not in name, name

    return sorted(findSystemFonts(), key=rank)


@cache
def registered(path: str) -> str:
    fontManager.addfont(path)
    return str(FT2Font(path).family_name)
