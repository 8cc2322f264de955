"""A teacher's text as a tree of a few known tags. It is never HTML, so nothing in it can run."""

import re
from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from marginlab.lecture.errors import DeckError, in_beat, short
from marginlab.lecture.limits import MAX_DEPTH
from marginlab.shows.lecture_types import Span, Typeset
from marginlab.workers import shared_out

MAX_SECONDS = 10
MAX_SCENE_LETTERS = 60_000  # of all the texts that have marks
MAX_SCENE_LATEX = 6_000
MARKED = re.compile(r"[*_`$\\\[\n\x08\x0c\x1b]|^\s*(?:-|\d+[.)])\s")
BRACKETED = re.compile(
    r"(?<!\\)\\(?:\((.{1,1000}?)\\\)|\[(.{1,1000}?)\\\])", re.DOTALL
)  # \(…\), \[…\]
LIT = re.compile(r"(\$\$.+?\$\$|\$.+?\$|\[|\])", re.DOTALL)
FORMULA = re.compile(r"\$\$?[^$]+\$\$?|\\[(\[].{1,1000}?\\[)\]]", re.DOTALL)
LATEX = re.compile(r"[\\^_{]")
# What TOML makes of \tau, \beta, \frac, \rho, \eta and \nabla between double quotes.
SWALLOWED = re.compile(r"(?<![\n\t])[\t\r][a-z]|[\x08\x0c\x1b]|\n(?:abla|eq|otin)\b")
NESTING = {"{": 1, "}": -1, r"\left": 1, r"\right": -1}
TAGS = {"code_inline": "code", "fence": "pre", "softbreak": "br", "hardbreak": "br"}


def times_sign(state: StateInline, silent: bool) -> bool:
    """The star in w*x starts no emphasis."""
    around = state.src[max(0, state.pos - 1) : state.pos + 2]
    if not re.fullmatch(r"[A-Za-z0-9]\*[A-Za-z0-9]", around):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


MARKDOWN = MarkdownIt("zero").use(
    dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True
)
MARKDOWN.enable(["list", "fence", "emphasis", "backticks", "link", "escape", "newline"])
MARKDOWN.inline.ruler.before("emphasis", "times_sign", times_sign)
MARKDOWN.validateLink = lambda url: url.lower().startswith(("http://", "https://", "mailto:"))  # type: ignore[method-assign]


@dataclass(frozen=True)
class Text:
    words: str
    kind: str  # as in `Typeset`
    key: str  # The key and the beat place an error.
    beat: int = 0

    @property
    def has_marks(self) -> bool:
        return self.kind == "formula" or bool(MARKED.search(self.words))


def weighted_length(latex: str) -> int:
    """Each level of nesting adds about a third to the time that a character takes."""
    parts = re.findall(r"\\left\b|\\right\b|\\.|.", latex, re.DOTALL)
    depths = accumulate(NESTING.get(part, 0) for part in parts)
    return len(latex) + sum(max(0, depth - 1) for depth in depths) // 3


def check_amount(texts: tuple[Text, ...]) -> None:
    letters = latex = 0
    for text in texts:
        if (letters := letters + len(text.words)) > MAX_SCENE_LETTERS:
            raise DeckError(text.key, "long_scene", limit=MAX_SCENE_LETTERS)
        found = [text.words] if text.kind == "formula" else FORMULA.findall(text.words)
        if (latex := latex + sum(map(weighted_length, found))) > MAX_SCENE_LATEX:
            raise DeckError(text.key, "many_formulas", limit=MAX_SCENE_LATEX)


@shared_out(lambda _: 1, MAX_SECONDS)
def typeset_scene(texts: tuple[Text, ...]) -> list[Typeset]:
    """All of a scene's texts are one job, which ends when its time is up."""
    check_amount(texts)
    typeset_texts: list[Typeset] = []
    for text in texts:
        with in_beat(text.beat):
            if text.kind == "formula":
                pieces = typeset_formula(text.words)
            else:
                pieces = typeset(text.key, text.words, text.kind == "blocks") or []
        typeset_texts.append({"text": text.words, "kind": text.kind, "pieces": pieces})
    return [each for each in typeset_texts if each["pieces"]]


def typeset(key: str, words: str, blocks: bool = False) -> list[Span] | None:
    """None for plain words. With `blocks`, the pieces are paragraphs and lists."""
    if "$" in words:
        check_quoting(key, words)
    if not MARKED.search(words):
        return None
    words = re.sub(r"^\+ ", r"\\+ ", words)  # a sentence about a plus sign is no list
    words = BRACKETED.sub(lambda m: f"${m[1].strip()}$" if m[1] else f"$${m[2]}$$", words)
    tokens = MARKDOWN.parse(words) if blocks else MARKDOWN.parseInline(words)
    inside = (child for token in tokens for child in token.children or [])
    if max(accumulate(token.nesting for token in inside), default=0) > MAX_DEPTH:
        raise DeckError(key, "too_deep", limit=MAX_DEPTH)
    return pieces_of(key, SyntaxTreeNode(tokens))


def check_quoting(key: str, words: str) -> None:
    if SWALLOWED.search(words):
        raise DeckError(key, "swallowed")


def pieces_of(key: str, parent: SyntaxTreeNode) -> list[Span]:
    pieces: list[Span] = []
    for node in parent.children:
        if node.type == "inline" or node.hidden:
            pieces += pieces_of(key, node)
        elif node.type.startswith("math"):
            pieces.append(maths(key, node.content, display=node.type != "math_inline"))
        elif node.type == "text":
            if re.search(
                r"\\begin\{" if "$" not in node.content else r"\\[A-Za-z]{2}", node.content
            ):
                raise DeckError(key, "no_dollars", text=short(node.content))
            pieces.append({"text": node.content})
        else:
            inside = pieces_of(key, node) or [{"text": node.content}]
            attributes = {name: str(node.attrs[name]) for name in {"href", "start"} & {*node.attrs}}
            pieces.append(
                {"tag": TAGS.get(node.type, node.tag), "inside": inside, "set": attributes}
            )
    return pieces


def maths(key: str, latex: str, display: bool) -> Span:
    """The typesetter is slow to import, so it waits for the first formula."""
    formula = import_module("marginlab.lecture.formulas").formula(latex.strip(), display, key=key)
    return {"formula": formula, "tag": "div" if display else "span"}


def typeset_formula(words: str) -> list[Span]:
    """All LaTeX, or else as it is written, with `$…$` typeset and `[…]` lit."""
    check_quoting("formula", words)
    if "$" not in words and LATEX.search(words):
        return [maths("formula", words, display=True)]
    pieces: list[Span] = []
    open_list = pieces
    for part in filter(None, LIT.split(words)):
        if part == "[":
            pieces.append({"tag": "mark", "inside": (open_list := [])})
        elif part == "]":
            open_list = pieces
        elif part[0] == part[-1] == "$" and part.strip("$ "):
            open_list.append({**maths("formula", part.strip("$"), display=True), "tag": "span"})
        elif "$" in part:
            raise DeckError("formula", "no_dollars", text=short(words))
        else:
            open_list.append({"text": part})
    return pieces
