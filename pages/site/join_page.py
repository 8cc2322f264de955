"""The page that students open on their phones. It is light, and has no Streamlit in it."""

import json

from marginlab import palette
from marginlab.text import LANGUAGES, catalogue
from marginlab.text.markup import rendered


def join_page() -> bytes:
    text = catalogue()
    values = {"language": text.language, "title": text("app.name"), "languages": LANGUAGES}
    return rendered("join.html", **values).encode()


def join_words(language: str) -> bytes:
    """A lecture's show, without its scenes."""
    words = {"language": language, "text": catalogue(language).section("player")}
    return json.dumps(words | {"palettes": {"light": palette.LIGHT, "dark": palette.DARK}}).encode()
