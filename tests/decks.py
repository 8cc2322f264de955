"""The bundled decks, each staged once for all the tests that look at it."""

from functools import cache

from marginlab.lecture.shelf import deck_named
from marginlab.lecture.staging import whole_show
from marginlab.text import catalogue


@cache
def bundled_show(name, language):
    return whole_show(deck_named(name), catalogue(language))
