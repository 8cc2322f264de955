"""A teacher's deck on a site: its outline and its recorded scenes, and nothing else of it.

So its notes stay on the teacher's disk, as do the columns of a data file that no scene shows.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict

from marginlab.lecture.deck import Deck, Table
from marginlab.lecture.shelf import PublishedDeck
from marginlab.lecture.staging import whole_show
from marginlab.player.packing import unpack
from marginlab.shows.lecture_types import Slide
from marginlab.static_site.files import Files
from marginlab.text import LANGUAGES, catalogue

OF_THE_OUTLINE = ("id", "headline", "chapter")


class RecordedScene(TypedDict):
    files: list[str]
    images: dict[str, str]  # the file of each, by its name in the deck


class RecordedDeck(TypedDict):
    heading: dict[str, Any]
    tables: list[Table]
    scenes: dict[str, dict[str, RecordedScene]]  # by language and id


def recorded(deck: Deck, files: Files) -> RecordedDeck:
    """It raises `InputError` if any scene has an error."""
    scenes: dict[str, dict[str, RecordedScene]] = {}
    for language in LANGUAGES:
        show = whole_show(deck, catalogue(language))
        images = {
            id: files.add("image", address.encode()) for id, address in show["images"].items()
        }
        scenes[language] = {
            slide["id"]: {
                "files": files.add_packed("scene", slide),
                "images": {each["name"]: images[each["id"]] for each in slide["images"]},
            }
            for slide in show["scenes"]
        }
    return {
        "heading": {"title": deck.title, "credit": deck.credit, "style": deck.style},
        "tables": [{k: table[k] for k in OF_THE_OUTLINE if k in table} for table in deck.tables],
        "scenes": scenes,
    }


def published(record: RecordedDeck, read: Callable[[str], bytes]) -> PublishedDeck:
    """`read` gives what one of the site's files holds."""

    def slide_at(index: int, language: str) -> tuple[Slide, dict[str, str]]:
        scene = [*record["scenes"][language].values()][index]
        slide: Slide = unpack(b"".join(map(read, scene["files"])))
        images = slide["images"]
        return slide, {each["id"]: read(scene["images"][each["name"]]).decode() for each in images}

    deck = Deck(record["tables"], **record["heading"], has_notes=False, recorded=slide_at)
    return PublishedDeck(Path(), deck)
