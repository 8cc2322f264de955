"""A deck as a document: one TOML file, or the same tables from the editor.
See docs/teacher/decks.md.

Its scenes stay as they were written, so that an error in one leaves the others whole.
"""

import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tomli  # unlike Python 3.11's own copy, it bounds what a key or a nesting can cost

from marginlab.lecture.errors import DeckError, check_names, short
from marginlab.lecture.limits import MAX_BYTES, check_count, check_source, check_values
from marginlab.shows.lecture_types import Slide
from marginlab.text import LANGUAGES

VERSION = 2
KEYS = ("version", "title", "credit", "style", "scene", "files")
STYLES = ("talk", "guided", "gallery")
# These come with text that was copied from a web page or a word processor.
ODD_SPACE = re.compile(r"[^\S \t\r\n]|[\u200b-\u200d\u2060\ufeff]")
CURLY_QUOTE = re.compile("[“”‘’„]")
SCENE_HEADER = re.compile(rb"^\[\[scene\]\]", re.MULTILINE)

Table = dict[str, Any]
Words = str | dict[str, str]


@dataclass(frozen=True)
class Deck:
    tables: list[Table]
    title: Words = ""
    credit: Words = ""
    style: str = "talk"
    files: dict[str, str] = field(default_factory=dict)  # text, or a `data:` address, by name
    folder: Path | None = None  # only a deck on disk has one
    has_notes: bool = True
    # A published deck has only its outline. This gives a slide, by its index and language, with
    # the addresses of its images.
    recorded: Callable[[int, str], tuple[Slide, dict[str, str]]] | None = None

    def without_notes(self) -> "Deck":
        """They go before anything is staged, so that not even an error quotes them."""
        tables = [{key: table[key] for key in table if key != "notes"} for table in self.tables]
        return replace(self, tables=tables, has_notes=False)

    @property
    def ids(self) -> list[str]:
        """A scene without one goes by its number."""
        return [str(table.get("id", number)) for number, table in enumerate(self.tables, start=1)]

    def chapter_at(self, index: int, language: str) -> str:
        named = [table["chapter"] for table in self.tables[: index + 1] if table.get("chapter")]
        return any_words(named[-1], language) if named else ""

    def index_of(self, name: str) -> int | None:
        """Of the scene with this id or number."""
        numbers = {str(k + 1): k for k in range(len(self.tables))}
        return (numbers | {id.lower(): k for k, id in enumerate(self.ids)}).get(name.lower())


def load_deck(path: Path) -> Deck:
    with path.open("rb") as file:
        return deck_of(document_in(file.read(MAX_BYTES + 1)), path.resolve().parent)


def document_in(content: bytes) -> Table:
    """The limits that can be seen without parsing are checked first."""
    check_count(len(SCENE_HEADER.findall(content)))
    check_source(content)
    try:
        document = tomli.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise DeckError("", "not_utf8") from None
    except tomli.TOMLDecodeError as error:
        line = "".join(error.doc.split("\n")[error.lineno - 1 : error.lineno])
        code = "backslash" if "\\" in line and '"' in line else "not_toml"
        if odd := ODD_SPACE.match(error.doc, error.pos):
            name = f"U+{ord(odd[0]):04X} {unicodedata.name(odd[0], '').lower()}"
            raise DeckError(
                "", "odd_space", line=error.lineno, column=error.colno, name=name
            ) from None
        if CURLY_QUOTE.match(error.doc, error.pos):
            code = "curly_quote"
        elif re.search(r"=\s*'.*'.*'", line):
            code = "apostrophe"
        elif not line.strip() and (opened := re.search(r"(?s).*=\s*('''|\"\"\")", error.doc)):
            raise DeckError("", "unclosed", line=opened[0].count("\n") + 1) from None
        raise DeckError(
            "", code, line=error.lineno, text=short(line), reason=short(error.msg)
        ) from None
    except (RecursionError, ValueError) as error:
        raise DeckError("", "refused", reason=short(error)) from None
    check_values(document)
    return document


def json_document_in(content: bytes) -> Table:
    """As the editor sends it."""
    check_source(content)
    try:
        document = dict(json.loads(content))
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()  # so it can be written
    except (ValueError, TypeError, RecursionError):
        raise DeckError("", "no_scenes") from None
    check_values(document)
    return document


def deck_of(document: Table, folder: Path | None = None) -> Deck:
    version = document.get("version", VERSION)
    if type(version) is not int or version < 1:
        raise DeckError("version", "not_whole", value=short(version))
    if version > VERSION:
        raise DeckError("version", "newer", version=version, known=VERSION)
    if "headline" in document:
        raise DeckError("", "no_scenes")
    check_names("", document, KEYS)
    tables, files = document.get("scene"), document.get("files", {})
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise DeckError("", "no_scenes")
    check_count(len(tables))
    if not (isinstance(files, dict) and all(isinstance(each, str) for each in files.values())):
        raise DeckError("files", "not_files")
    title, credit, style = (document.get(key, "") for key in ("title", "credit", "style"))
    for key, words in (("title", title), ("credit", credit)):
        if not all(isinstance(in_language(key, words, each), str) for each in LANGUAGES):
            raise DeckError(key, "not_text", value=short(words))
    check_names("style", filter(None, [style]), STYLES)
    if "version" not in document:
        tables = [migrated(table) for table in tables]
    return Deck(tables, title, credit, style or "talk", files, folder)


def migrated(table: Table) -> Table:
    """A chapter's scene, which always has these keys, drew no layer unless it named one."""
    return {"layers": [], **table} if table.keys() >= {"id", "pages", "notes"} else table


def in_language(key: str, value: Any, language: str) -> Any:
    """Each `{en = …, ja = …}` as its text in this language, or else in one that it has."""
    if isinstance(value, list):
        return [in_language(key, item, language) for item in value]
    if not isinstance(value, dict) or not value:
        return value
    if len(value) > 1 or len(next(iter(value))) > len("en"):
        check_names(key, value, LANGUAGES)
    return value.get(language, value.get("en", next(iter(value.values()))))


def any_words(value: Any, language: str) -> str:
    """The best that can be made of a text, even in a scene with errors."""
    if isinstance(value, dict):
        value = value.get(language) or next(iter(value.values()), "")
    return str(value)
