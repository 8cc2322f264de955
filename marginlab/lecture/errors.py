"""What can be wrong with a deck, in words that name the key and the way to mend it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial

from learners import InputError
from marginlab.text import Catalogue, catalogue

MOST_QUOTED = 60
MOST_LISTED = 30
# Likely guesses that are spelt nothing like the right name.
MEANT = {
    **dict.fromkeys(["text", "body", "sentence", "content"], "say"),
    **dict.fromkeys(["link", "url", "address", "algo", "learner"], "run"),
    **{"step": "at", "title": "headline", "picture": "image", "data": "file", "slider": "vary"},
    **{"slide": "scene", "line": "boundary", "margin": "band", "step_table": "steps"},
}


class DeckError(InputError):
    """`code` is a key under `deck_error` in the catalogue; `key` is the deck's key at fault."""

    def __init__(self, key: str, code: str, **details: object) -> None:
        self.key, self.code, self.details = key, code, details
        self.beat = 0  # from 1, in a scene that has several
        super().__init__(self.written(catalogue()), code, **details)

    def __reduce__(self) -> tuple[object, ...]:
        """An error that a worker finds is pickled on its way to the server."""
        return partial(DeckError, self.key, self.code, **self.details), (), vars(self)

    def written(self, text: Catalogue) -> str:
        details = {
            name: text.error(value) if isinstance(value, InputError) else value
            for name, value in self.details.items()
        }
        where = text("deck_error.beat", number=self.beat) * bool(
            self.beat
        ) + f"{self.key}: " * bool(self.key)
        return where + text(f"deck_error.{self.code}", **details)


def in_words(error: InputError, text: Catalogue) -> str:
    return error.written(text) if isinstance(error, DeckError) else text.error(error)


def short(value: object) -> str:
    words = " ".join(str(value).split())
    return words if len(words) <= MOST_QUOTED else words[:MOST_QUOTED] + "…"


def unknown(key: str, name: object, known: Collection[str], code: str = "unknown") -> DeckError:
    spellings = {each.lower(): each for each in known}
    asked = short(name).lower()
    near = [MEANT[asked]] if MEANT.get(asked) in known else get_close_matches(asked, spellings, 1)
    if near:
        return DeckError(key, f"{code}_near", name=short(name), near=spellings[near[0]])
    return DeckError(key, code, name=short(name), known=", ".join([*known][:MOST_LISTED]) or "–")


def check_names(key: str, names: Iterable[object], known: Collection[str]) -> None:
    """With no `key`, the names are themselves keys."""
    for name in names:
        if name not in known:
            raise unknown(key, name, known, "unknown" if key else "unknown_key")


@contextmanager
def in_beat(number: int) -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        error.beat = number
        raise


@contextmanager
def blamed_on(key: str) -> Iterator[None]:
    """Names the key whose value a reader or a learner refuses."""
    try:
        yield
    except DeckError:
        raise
    except InputError as error:
        raise DeckError(key, "refused", reason=error) from None
