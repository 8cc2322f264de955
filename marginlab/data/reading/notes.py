"""What a reader has to say. The words are in the catalogue, so the app can translate them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from learners import InputError
from marginlab.data.points import DataError
from marginlab.text import Catalogue, catalogue
from marginlab.text.prose import literal

MOST_LISTED = 8


@dataclass(frozen=True)
class Note:
    key: str  # under `note` in the catalogue
    values: dict[str, object] = field(default_factory=dict)
    skipped: int = 0  # rows of data

    def written(self, text: Catalogue, quote: Callable[[str], str] = str) -> str:
        return text(f"note.{self.key}", count=self.skipped, **quoted(self.values, quote))


class AmbiguityWarning(UserWarning):
    """The file can be read in another way too. `keyword` is the argument that settles which."""

    def __init__(self, doubt: str, keyword: str) -> None:
        super().__init__(doubt, keyword)
        self.doubt, self.keyword = doubt, keyword

    def __str__(self) -> str:
        return catalogue()("doubt.settle", doubt=self.doubt, option=f"{self.keyword}=")


def quoted(values: Mapping[str, object], quote: Callable[[str], str]) -> dict[str, object]:
    """Any text but row numbers may be the user's own."""
    return {
        name: quote(value) if isinstance(value, str) and name not in ("row", "rows") else value
        for name, value in values.items()
    }


def explained(error: InputError, text: Catalogue) -> str:
    """As prose, in which what is quoted from a user's data stays plain text."""
    if not isinstance(error, DataError):
        return text.error(error)
    return text(f"error.{error.code}", **quoted(error.details, literal))


def skipped(key: str, rows: Sequence[int], **values: object) -> list[Note]:
    """A note on these rows of the file, if there are any."""
    return [Note(key, {"rows": listed(rows), **values}, len(rows))] if rows else []


def listed(items: Iterable[object]) -> str:
    first = [str(item) for item, _ in zip(items, range(MOST_LISTED + 1), strict=False)]
    return ", ".join(first[:MOST_LISTED] + ["…"] * (len(first) > MOST_LISTED))


def refusal(code: str, **details: object) -> DataError:
    return DataError(catalogue()(f"error.{code}", **details), code, **details)
