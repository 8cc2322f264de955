"""The numbers in a student's answer: how they are read, and how feedback writes its own."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import isclose

from marginlab.homework.notation import Notation

DASHES = "-−–—ーｰ－"  # the last three come from the minus key of a Japanese keyboard
SPACE, DIGIT, SLASH = "[ \t\u00a0\u2009\u202f\u3000]", "[0-9０-９]", "[/／⁄]"
SIGN, WHOLE = f"(?:[{DASHES}+＋]{SPACE}*)?", f"{DIGIT}{{1,15}}"
DECIMAL = f"(?:{WHOLE}(?:[.,．，]{DIGIT}{{0,20}})?|[.,．，]{DIGIT}{{1,20}})"
OVER = f"{SPACE}*{SLASH}{SPACE}*"
DENOMINATOR = f"(?=[0０]*[1-9１-９]){WHOLE}"
FORMS = (
    f"{DECIMAL}(?:[eE]-[0-9]{{1,2}})?",
    f"{DECIMAL}{OVER}{SIGN}{DENOMINATOR}",
    f"{WHOLE}{SPACE}+{WHOLE}{OVER}{DENOMINATOR}",
    f"(?:{WHOLE}{SPACE}*)?[¼-¾⅐-⅞]",
)
NUMBER = re.compile(f"(?:[≈~]{SPACE}*)?{SIGN}(?:{'|'.join(FORMS)})")
# The answer page is given this very pattern, so it accepts exactly what the marker can read.
READABLE = f"^(?:{NUMBER.pattern}|[{DASHES}])?$"

PLAIN = str.maketrans(DASHES + "⁄,", "-" * len(DASHES) + "/.", "≈~+")
PARTS = re.compile(r"(-?) *(?:(\d+) +(?=\d))?([^ /]+) *(?:/ *(-?) *(\d+))?")
FEWEST_PLACES, MOST_PLACES = 2, 4  # of the decimals in feedback
MAX_DENOMINATOR = 100_000


@dataclass(frozen=True)
class Written:
    value: float
    places: int | None = 0  # after the decimal mark; a fraction has none
    has_comma: bool = False

    def __neg__(self) -> "Written":
        return replace(self, value=0.0 - self.value)


def is_empty(entry: str) -> bool:
    """A lone dash also says that there is nothing here."""
    return entry.strip() in ("", *DASHES)


@lru_cache(maxsize=4096)
def written_in(entry: str) -> Written | None:
    """No answer is in the thousands, so the comma of 2,667 is a decimal one.

    >>> [written_in(entry).value for entry in ("- 10", "−2 1/2", "１½", "2,667", "≈ .5", "1 / -4")]
    [-10.0, -2.5, 1.5, 2.667, 0.5, -0.25]
    """
    if not NUMBER.fullmatch(entry := entry.strip()):
        return None
    # Without a space before it, normalising would make 22/3 of 2⅔.
    text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", entry))
    parts = PARTS.fullmatch(" ".join(text.translate(PLAIN).split()))
    assert parts
    sign, whole, top, lower_sign, bottom = parts.groups("")
    size = float(whole or 0) + float(top) / float(lower_sign + (bottom or "1"))
    places = None if bottom else len(top.partition(".")[2]) or 2 * ("e" in top.lower())
    return Written(0.0 - size if sign else size, places, "," in text)


@dataclass(frozen=True)
class NumberForm(Notation):
    """Fractions, or decimals like the student's.

    >>> NumberForm().vector([1 / 3, 0.5]), NumberForm(places=2, has_comma=True).vector([1 / 3, 0.5])
    ('(1/3, 1/2)', '(0,33; 0,5)')
    """

    places: int = 0  # none stands for fractions
    has_comma: bool = False

    @classmethod
    def shown_by(cls, numbers: Iterable[Written]) -> "NumberForm | None":
        """The commoner form. Whole numbers show neither."""
        numbers = list(numbers)
        places = [each.places for each in numbers if each.places]
        fractions = sum(each.places is None for each in numbers)
        if len(places) <= fractions:
            return cls() if fractions else None
        most = min(max(FEWEST_PLACES, *places), MOST_PLACES)
        return cls(places=most, has_comma=any(each.has_comma for each in numbers))

    def with_hyphens(self, value: float) -> str:
        if not self.places:
            fraction = Fraction(value).limit_denominator(MAX_DENOMINATOR)
            is_exact = isclose(fraction, value, rel_tol=1e-12, abs_tol=1e-12)
            return str(fraction) if is_exact else f"≈{value:.{MOST_PLACES}f}"
        # A half goes away from zero, as it does by hand.
        rounded = round(value * (1 + 1e-12), self.places) + 0.0
        text = f"{rounded:.{self.places}f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if self.has_comma else text

    def vector(self, values: Iterable[float]) -> str:
        return super().vector(values).replace(", ", "; " if self.has_comma else ", ")
