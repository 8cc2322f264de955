"""What the dialogs that read files have in common."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, wraps
from typing import TypeVar

from learners import InputError
from marginlab.text import Catalogue

T = TypeVar("T")

MOST_READINGS = 4  # A file's cells can take a hundred megabytes, and cannot be weighed cheaply.
YES_OR_NO = (True, False)
WORDS: dict[object, str] = {True: "yes", False: "no", ".": "point", ",": "comma"}


def last_files(read: Callable[..., T]) -> Callable[..., T]:
    """Each choice in a dialog builds it again, so the last few readings and refusals are kept."""

    @lru_cache(MOST_READINGS)
    def outcome(*arguments: Hashable) -> T | InputError:
        try:
            return read(*arguments)
        except InputError as error:
            return error.with_traceback(None)

    @wraps(read)
    def recall(*arguments: Hashable) -> T:
        if isinstance(found := outcome(*arguments), InputError):
            raise found.with_traceback(None)
        return found

    return recall


def option_named(name: str | None, options: Iterable[T]) -> T | None:
    """A choice comes back from the browser as text, and counts only while it is on offer."""
    return next((option for option in options if str(option) == name), None)


def names_of(options: Iterable[T], text: Catalogue) -> dict[T, str]:
    return {option: text(f"upload.option.{WORDS.get(option, option)}") for option in options}
