"""What a browser can ask about a deck: its outline, a scene, an image, or a file of it."""

import json
from collections.abc import Mapping

from marginlab.export.decks import ENDINGS, deck_file
from marginlab.lecture.deck import Deck, deck_of, json_document_in
from marginlab.lecture.errors import unknown
from marginlab.lecture.files import names_in
from marginlab.lecture.images import image_address
from marginlab.lecture.shelf import BUNDLED, SHELF, deck_for
from marginlab.lecture.slides import slide_of
from marginlab.lecture.staging import served_outline
from marginlab.lecture.writing import editable_in, toml_of
from marginlab.player.packing import pack
from marginlab.text import Catalogue

Query = Mapping[str, str]


def of_posted(body: bytes, wanted: str, query: Query, text: Catalogue) -> bytes:
    """A deck that a browser sends has no folder, so it can read nothing from the disk."""
    if wanted == "document":
        return document_of(body, text)
    if wanted == "toml":
        return toml_of(body)
    return made(deck_of(json_document_in(body)), wanted, query, text)


def of_shelved(name: str, wanted: str, query: Query, text: Catalogue, with_notes: bool) -> bytes:
    """The source of a teacher's deck, and its data files, stay on their disk."""
    if wanted == "outline":
        return json.dumps(served_outline(name, text, with_notes)).encode()
    if wanted == "document" and name in BUNDLED:
        return document_of(SHELF[name].path.read_bytes(), text)
    return made(deck_for(name, with_notes), wanted, query, text)


def document_of(content: bytes, text: Catalogue) -> bytes:
    document, errors = editable_in(content)
    problems = [error.written(text) for error in errors]
    return json.dumps({"deck": document, "problems": problems}).encode()


def made(deck: Deck, wanted: str, query: Query, text: Catalogue) -> bytes:
    index = deck.index_of(query["scene"]) if "scene" in query else None
    if "scene" in query and index is None:
        raise unknown("scene", query["scene"], deck.ids)
    if wanted == "scene":
        return pack(slide_of(deck, index or 0, text))
    if wanted == "image":
        shown = names_in(deck.tables[index or 0], keys=("image",))
        if (name := query.get("image", "")) not in shown:
            raise unknown("image", name, shown)
        return image_address(deck, name).encode()
    if wanted not in ENDINGS:
        raise unknown("", wanted, ENDINGS)
    return deck_file(deck, wanted, text.language, index, notes="notes" in query)
