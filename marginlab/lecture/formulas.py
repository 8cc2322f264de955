"""LaTeX, typeset by Ziamath as outlines that need no font, script or network."""

import re
from functools import cache
from itertools import accumulate
from threading import Lock

from latex2mathml.commands import MATRICES
from latex2mathml.converter import convert
from latex2mathml.symbols_parser import parse_symbols
from ziamath.config import config
from ziamath.zmath import Latex

from marginlab.cache import cached
from marginlab.lecture.errors import DeckError, short, unknown
from marginlab.lecture.formula_rows import measure_rows_once
from marginlab.palette import LIGHT
from marginlab.shows.lecture_types import Formula

MAX_LETTERS = 1_000
MAX_DEPTH = 64  # of MathML elements; a fraction in brackets takes three
MAX_EMS = 50
SIZE = 100
LENGTH = re.compile(r'(?:height|depth|width|size|space|offset|thickness)="([^"]*)"')
COMMAND = re.compile(r"\\[A-Za-z]+")
MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)\b")
# Common LaTeX that the libraries would get wrong in silence, and its equal that they get right.
SAME_AS = {
    r"\{aligned\}": "{align*}",
    r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}": "",
    r"\\\\\[-?[\d.]+\w\w\]": r"\\\\ ",
    r"(?<=\})\\limits": "",
    r"\\(?:operatorname\*?|mathrm|text)\{arg(?:\\[, ]|\s)*(min|max)\}": r"\\arg\1 ",
    r"\\arg\s*\\(min|max)(?![a-z])": r"\\arg\1 ",
    r"\\operatorname\*": r"\\operatorname",
    r"\\mathop\s*\{\s*(\\argm\w\w)\s*\}": r"\1 ",
    r"\\math(?:op|ord|bin|rel|open|close|punct)(?![a-z])": "",
    r"\\mathbb\s*(?:\{1\}|1)": "𝟙",
    r"\\([RNZ])(?![A-Za-z])": r"\\mathbb{\1}",
    r"((?:[=,(<>\[]|\\(?:[lg]eq?|neq?|in|to|approx))\s*)([+-])": r"\1{\2}",  # a sign, not a sum
}
UNSUPPORTED = re.compile(r"(?<!\\)\$|color\s*(?:\[|\{[^}]*!)")
STRUCTURES = (
    "frac",
    "sqrt",
    "text",
    "mathbf",
    "mathrm",
    "mathcal",
    "left",
    "right",
    "operatorname",
)

config.svg2 = False  # plain paths, which every viewer draws
config.precision = 1
measure_rows_once()
lock = Lock()  # it reads all glyphs through one open font


@cached
def formula(latex: str, display: bool, key: str = "formula") -> Formula:
    if len(latex) > MAX_LETTERS:
        raise DeckError(key, "too_long", limit=MAX_LETTERS)
    check_latex(key, source := as_understood(latex))
    with lock:
        try:
            # Ziamath draws only the text of a token, and would drop anything else in it.
            if re.search(r"<m(?:[ion]|text)\b[^>/]*><m", mathml := convert(source)):
                raise DeckError(key, "unsupported", text=short(latex))
            for name in COMMAND.findall(mathml):
                raise unknown(key, name, commands(), "unknown_command")
            check_extent(key, mathml)
            # Ziamath would leave a gap for a letter that its font lacks.
            math = Latex(source, size=SIZE, inline=not display, color=LIGHT["ink"])
            for letter in latex:
                if letter > "~" and not math.font.glyphindex(letter):
                    raise DeckError(key, "no_glyph", letter=letter, formula=short(latex))
            svg = math.svgxml()
        except DeckError:
            raise
        except Exception:  # the libraries' errors share no class
            raise DeckError(key, "broken_formula", formula=short(latex)) from None
        _, top, width, height = (float(each) / SIZE for each in svg.attrib["viewBox"].split())
        return {
            "latex": latex,
            "svg": math.svg(),
            "width": width,
            "height": height,
            "depth": top + height,
        }


def as_understood(latex: str) -> str:
    for pattern, replacement in SAME_AS.items():
        latex = re.sub(pattern, replacement, latex)
    return latex


def check_latex(key: str, latex: str) -> None:
    """What the libraries would let pass, or would take too long over."""
    if MACRO.search(latex):
        raise DeckError(key, "macro")
    if found := UNSUPPORTED.search(latex):
        raise DeckError(key, "unsupported", text=short(latex[found.start() :]))
    for name in re.findall(r"\\begin\s*\{(.*?)\}", latex):
        if f"\\{name}" not in MATRICES:
            raise unknown(key, name, [each[1:] for each in MATRICES])
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        raise DeckError(key, "broken_formula", formula=short(latex))


def check_extent(key: str, mathml: str) -> None:
    """Time grows with the square of the depth, and of the length that a bracket stretches over."""
    steps = (-1 if tag[1] == "/" else tag[-2] != "/" for tag in re.findall("<[^>]*>", mathml))
    if max(accumulate(steps)) > MAX_DEPTH:
        raise DeckError(key, "deep_formula", limit=MAX_DEPTH // 3)
    ruler = Latex("x", size=SIZE).node
    lengths = (abs(ruler.size_px(each) / ruler.size_px("1em")) for each in LENGTH.findall(mathml))
    if not all(ems <= MAX_EMS for ems in lengths):
        raise DeckError(key, "large_formula", limit=MAX_EMS)


@cache
def commands() -> list[str]:
    symbols = [name for name in parse_symbols() if COMMAND.fullmatch(name)]
    return sorted([*symbols, *(f"\\{name}" for name in STRUCTURES)], key=str.islower)
