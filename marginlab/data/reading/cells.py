"""What one cell says: a number, a class, or nothing."""

import re
import unicodedata
from decimal import Decimal
from math import nan

from learners.options import MAX_MAGNITUDE

GAPS = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"})
LONGEST_GAP = max(map(len, GAPS))
SIGNS = {"+": 1.0, "-": -1.0}
# Classes whose side is plain even with no other class beside them.
SIDES: dict[float | str, float] = {1: 1, 0: -1, -1: -1, "true": 1, "false": -1, "yes": 1, "no": -1}
# These are known for labels even in a file so short that none of them recurs.
USUAL_LABEL = re.compile(
    r"[+-]?[01](\.0+)?|[+-]|true|false|yes|no|(not |non-?)?spam|ham|pos(itive)?|neg(ative)?"
    r"|スパム|迷惑(メール)?|通常|正常|ポジティブ|ネガティブ|肯定|否定"
)
CODE = re.compile(r"(?=.*[\d@])[\w@.:/#+-]{1,100}", re.ASCII)
LETTER = re.compile(r"[^\W\d_]")
OTHER_MARK = {".": ",", ",": "."}
SPELLINGS = {
    # In India, the groups before the last have two digits.
    mark: re.compile(
        rf"[+-]?((\d+|[1-9]\d{{0,2}}({inner})*[{group} '’]\d{{3}})([{mark}]\d*)?|[{mark}]\d+)"
        r"(e[+-]?\d+)?"
    )
    for mark, group, inner in ((".", ",", r"[, '’]\d{3}|,\d\d"), (",", ".", r"[. '’]\d{3}"))
}
WITH_POINT = {mark: str.maketrans(mark, ".", group + " '’") for mark, group in OTHER_MARK.items()}
ACCOUNTANTS_MINUS = re.compile(r"^\(([\d.,]+)\)$|^([\d.,]+)-$")  # (0.5) and 0.5-
CURRENCY = (
    r"[a-z]{0,2}\$|[¢-¥֏฿\u20a0-\u20c0円元원]|usd|eur|gbp|jpy|cny|rmb|inr|krw|chf|cad|aud|nzd|brl|mxn"
    r"|sek|nok|dkk|pln|czk|huf|rub|zar|sgd|hkd|twd|kr\.?|rs\.?|zł|kč"
)
SHARES = {"%": -2, "‰": -3}  # powers of ten
WITH_UNIT = re.compile(
    rf"(?P<sign>[+(-]?) ?(?P<before>{CURRENCY}|%)? ?(?P<digits>[+(-]?[\d.,'’ ]++(e[+-]?\d+)?\)?)"
    rf" ?(?P<after>{CURRENCY}|[%‰])?(?P<close>\)?)"
)
PLAIN = re.compile(r"-?[0-9]{1,15}(?P<decimals>\.[0-9]{1,2}|\.[0-9]{4,25})?")  # most cells are so
LONGEST_NUMBER = 80  # characters

Class = float | str


def tidy(cell: str) -> str:
    """Full-width digits, typeset minus signs, letter case and padding make no difference."""
    if not cell.isascii() and len(cell := cell.strip()) <= LONGEST_NUMBER:
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return cell.strip().casefold()


def is_gap(cell: str) -> bool:
    return len(cell.strip()) <= LONGEST_GAP and tidy(cell) in GAPS


def is_usual_label(cell: str) -> bool:
    return len(cell) <= LONGEST_NUMBER and bool(USUAL_LABEL.fullmatch(tidy(cell)))


def is_code(cell: str) -> bool:
    """One word with a digit or an @ in it, as an ID, a date or an address is."""
    return bool(CODE.fullmatch(tidy(cell[:200])))


def figure_of(cell: str) -> tuple[str, str]:
    """What may be a number, and its currency or per cent sign.

    >>> figure_of("-$35,000"), figure_of("(5,5 %)"), figure_of("12 cm")
    (('-35,000', '$'), ('-5,5', '%'), ('12 cm', ''))
    """
    text, unit = tidy(cell), ""
    if len(text) > LONGEST_NUMBER:
        return "", ""
    if (parts := WITH_UNIT.fullmatch(text)) and bool(parts["before"]) != bool(parts["after"]):
        text = parts["sign"] + parts["digits"].strip() + parts["close"]
        unit = parts["before"] or parts["after"]
    return ACCOUNTANTS_MINUS.sub(r"-\1\2", text) if text.endswith((")", "-")) else text, unit


def marks_of(cell: str) -> list[str]:
    """The decimal marks with which this cell is a number."""
    if plain := PLAIN.fullmatch(cell):
        return ["."] if plain["decimals"] else [".", ","]
    text, _ = figure_of(cell)
    return [mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(text)]


def number(cell: str, decimal: str = ".") -> float:
    """NaN unless the cell is a usable number. `decimal` settles cells such as 1,234.

    >>> number("1,234"), number("1,234", ","), number("−1,5"), number("1.234,5"), number("1,2,3")
    (1234.0, 1.234, -1.5, 1234.5, nan)
    >>> number("54%"), number("$35,000")
    (0.54, 35000.0)
    """
    if PLAIN.fullmatch(cell):
        return float(cell)
    text, unit = figure_of(cell)
    for mark in (decimal, OTHER_MARK[decimal]):
        if SPELLINGS[mark].fullmatch(text):
            value = float(text.translate(WITH_POINT[mark]))
            if unit in SHARES:  # dividing would make 0.007 of 0.7% only nearly
                value = float(Decimal(repr(value)).scaleb(SHARES[unit]))
            return value if abs(value) <= MAX_MAGNITUDE else nan
    return nan


def class_of(cell: str, decimal: str = ".") -> Class | None:
    """Spellings of one class come out equal: 1, 1.0 and +1, or Yes and YES."""
    text, value = tidy(cell), number(cell, decimal)
    if text in GAPS:
        return None
    is_bare_number = value == value and not figure_of(cell)[1]
    return value if is_bare_number else SIGNS.get(text, " ".join(text.split()))


def class_order(key: Class) -> tuple[bool, Class]:
    """Numbers by size, then text by the alphabet."""
    return isinstance(key, str), key
