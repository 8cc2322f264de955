"""A deck as the editor holds it, and from that as the text of a file."""

from contextlib import suppress
from math import isfinite
from typing import Any

import tomlkit

from marginlab.lecture.deck import KEYS, VERSION, Table, deck_of, document_in, json_document_in
from marginlab.lecture.errors import DeckError, check_names
from marginlab.lecture.script import BEAT_KEYS, FLEETING, SCENE_KEYS, beat_tables
from marginlab.workers import shared_out

ORDER = [*SCENE_KEYS, "say", *BEAT_KEYS]
MAX_SECONDS = 20


@shared_out(lambda content: len(content) // 100, MAX_SECONDS)
def editable_in(content: bytes) -> tuple[Table, list[DeckError]]:
    """From a deck file."""
    return editable(document_in(content))


@shared_out(lambda content: len(content) // 100, MAX_SECONDS)
def toml_of(content: bytes) -> bytes:
    """From the editor's JSON."""
    deck_of(document := json_document_in(content))  # It raises if this is no deck.
    return to_toml(document).encode()


def editable(document: Table) -> tuple[Table, list[DeckError]]:
    """Every scene has beats, and every value is JSON. Unknown keys come back as errors."""
    errors = []
    for key in document.keys() - {*KEYS, "headline"}:
        try:
            check_names("", [key], KEYS)
        except DeckError as error:
            errors.append(error)
    try:
        known = {key: value for key, value in document.items() if key in (*KEYS, "headline")}
        deck = deck_of(known)
    except DeckError as error:
        raise next(iter(errors), error) from None
    scenes = [with_beats(table) for table in deck.tables]
    return plain({**known, "version": VERSION, "scene": scenes}), errors


def with_beats(table: Table) -> Table:
    with suppress(DeckError):  # its slide will say so
        beats = beat_tables(table)
        return {key: value for key, value in table.items() if key not in FLEETING} | {"beat": beats}
    return table


def plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    is_json = isinstance(value, str | int) or (isinstance(value, float) and isfinite(value))
    return value if is_json else str(value)


def to_toml(document: Table) -> str:
    heading = {key: document[key] for key in KEYS[1:4] if document.get(key)}
    file = tomlkit.document()
    file.update(items_of({"version": VERSION} | heading))
    file["scene"] = tables_of(document["scene"])
    if files := document.get("files"):
        file["files"] = {name: item_of(content) for name, content in files.items()}
    return file.as_string()


def tables_of(tables: list[Table]) -> Any:
    array = tomlkit.aot()
    for table in tables:
        beats = table.get("beat")
        are_beats = isinstance(beats, list) and all(isinstance(beat, dict) for beat in beats)
        rest = {key: value for key, value in table.items() if not (key == "beat" and are_beats)}
        entry = tomlkit.table()
        entry.update(items_of(dict(sorted(rest.items(), key=place_of))))
        if are_beats and beats not in ([], [{}]):
            entry["beat"] = tables_of(table["beat"])
        array.append(entry)
    return array


def place_of(pair: tuple[str, Any]) -> int:
    return ORDER.index(pair[0]) if pair[0] in ORDER else len(ORDER)


def items_of(table: Table) -> Table:
    return {key: item_of(value) for key, value in table.items() if value is not None}


def item_of(value: Any) -> Any:
    """Text is literal where it can be, so that LaTeX reads as it was typed."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(items_of(value))
        return table
    if isinstance(value, list):
        # Adding to an array takes time in proportion to its length, so it is made in one go.
        return tomlkit.item([item_of(item) for item in value if item is not None])
    if isinstance(value, str) and "\r" not in value and not value.startswith("\n"):
        lines = "\n" in value or "'" in value
        if "\n" in value or "\\" in value or len(value) > 1000:
            with suppress(ValueError):
                return tomlkit.string(value, literal=True, multiline=lines)
    return value
