"""A deck's images and data: inside it, or for a deck on disk in its folder and below."""

from base64 import b64decode
from itertools import chain, islice
from pathlib import Path

from marginlab.lecture.deck import Deck, Table
from marginlab.lecture.errors import DeckError, short, unknown
from marginlab.lecture.limits import MAX_BYTES, check_size

MOST_NEIGHBOURS = 500


def names_in(table: Table, keys: tuple[str, ...] = ("file", "test_file", "image")) -> list[str]:
    """The files that a scene names in any language, even if it has errors."""
    beats = table["beat"] if isinstance(table.get("beat"), list) else []
    values = [t.get(key) for t in (table, *beats) if isinstance(t, dict) for key in keys]
    names = [name for v in values for name in (v.values() if isinstance(v, dict) else [v])]
    return list(dict.fromkeys(name for name in names if name and isinstance(name, str)))


def on_disk(deck: Deck, name: str) -> Path | None:
    """Links are followed first, so that none leads out of the folder."""
    try:
        path = deck.folder and (deck.folder / name.replace("\\", "/")).resolve()
        return path if path and deck.folder in path.parents and path.is_file() else None
    except (OSError, ValueError, RuntimeError):  # a name that no file can have, or a loop of links
        return None


def stamp_of(deck: Deck, name: str) -> tuple[int, int]:
    """Its size, and a number that changes when it does."""
    if name in deck.files:
        return len(deck.files[name]), hash(deck.files[name])
    path = on_disk(deck, name)
    return (path.stat().st_size, path.stat().st_mtime_ns) if path else (0, 0)


def check_total_size(deck: Deck) -> None:
    names = {name for table in deck.tables for name in names_in(table)}
    check_size(sum(stamp_of(deck, name)[0] for name in names))


def content_of(deck: Deck, key: str, name: str) -> bytes:
    if (stored := deck.files.get(name)) is not None:
        if not stored.startswith("data:"):
            return stored.encode(errors="replace")
        try:
            return b64decode(stored.partition(",")[2])
        except ValueError:
            raise DeckError(key, "damaged", name=short(name)) from None
    if not (path := on_disk(deck, name)):
        raise missing(deck, key, name)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DeckError(key, "refused", reason=f"{short(name)}: {error.strerror}") from None
    check_size(len(content))
    return content


def missing(deck: Deck, key: str, name: str) -> DeckError:
    """It says the same of a path outside the folder whether or not a file is there."""
    if name.startswith(("/", "\\")) or ".." in name or ":" in name:
        return DeckError(key, "outside", name=short(name))
    if not deck.folder:
        return unknown(key, name, deck.files, "not_inside")
    found = islice(chain(deck.folder.glob("*"), deck.folder.glob("*/*")), MOST_NEIGHBOURS)
    names = (path.relative_to(deck.folder).as_posix() for path in found)
    beside = [each for each in names if on_disk(deck, each)]
    error = unknown(key, name, [*deck.files, *beside], "not_beside")
    return error if error.code.endswith("_near") else DeckError(key, "not_beside", name=short(name))
