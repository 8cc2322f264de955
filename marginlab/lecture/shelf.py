"""The decks that this server has: bundled, named by `--lecture`, or in the presenter's folder."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from marginlab.lecture import folder
from marginlab.lecture.deck import Deck, load_deck
from marginlab.lecture.errors import DeckError
from marginlab.lecture.files import check_total_size

LECTURES = ("talk", "why", "fit", "lab")
BUNDLED = (*LECTURES, "start", "questions")
MINE = "mine"  # the deck that a browser holds


@dataclass
class DeckFile:
    """Read again when it has been saved. While it is broken, the last good reading stands."""

    path: Path
    deck: Deck | None = None
    error: DeckError | None = None
    stamp: tuple[int, int] | None = None

    def read(self) -> Deck:
        try:
            status = self.path.stat()
            if (stamp := (status.st_mtime_ns, status.st_size)) != self.stamp:
                self.take(stamp)
        except OSError as error:
            if not self.deck:
                raise
            reason = f"{self.path.name}: {error.strerror}"
            self.stamp, self.error = None, DeckError("", "refused", reason=reason)
        assert self.deck
        return self.deck

    def take(self, stamp: tuple[int, int]) -> None:
        try:
            check_total_size(deck := load_deck(self.path))
            self.deck, self.error = deck, None
        except DeckError as error:
            if not self.deck:
                raise
            self.error = error
        self.stamp = stamp


class PublishedDeck(DeckFile):
    """On a static site, a teacher's deck has no file behind it."""

    def read(self) -> Deck:
        assert self.deck
        return self.deck


SHELF = {name: DeckFile(Path(__file__).parent / "decks" / f"{name}.toml") for name in BUNDLED}


def shelve(path: Path) -> str:
    """Returns its name in addresses. Raises if the file is no deck at all."""
    file = DeckFile(path.absolute())
    file.read()
    name = stem = folder.slug(path.stem)
    while name in (*SHELF, MINE):
        name = f"{stem}-{len(SHELF) - len(BUNDLED) + 1}" if name == stem else f"{name}-1"
    SHELF[name] = file
    return name


def served() -> list[str]:
    return [name for name in SHELF if name not in BUNDLED]


def deck_for(name: str, is_presenter: bool) -> Deck:
    """The notes of a teacher's deck are the presenter's alone. A bundled deck's are public."""
    deck = deck_named(name)
    return deck if is_presenter or name in BUNDLED else deck.without_notes()


def deck_named(name: str) -> Deck:
    return file_named(name).read()


def file_named(name: str) -> DeckFile:
    return SHELF.get(name) or filed(folder.paths()[name])


filed = lru_cache(8)(DeckFile)


def is_open_to(name: str, is_presenter: bool) -> bool:
    """To anyone else, a deck that has not been shared is as if it were not there."""
    if name in SHELF:
        return True
    path = folder.paths().get(name)
    try:
        return bool(path and (is_presenter or folder.is_shared(path)) and deck_named(name))
    except (DeckError, OSError):
        return False
