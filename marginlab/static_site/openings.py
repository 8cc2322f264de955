"""The answers that a site has ready before Python has started: each page as it opens.

`answer` is pure, so a recorded one holds for every tab that remembers the same of what it read.
`web/site/recordings.js` looks them up.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict, TypeVar

from marginlab.experiment.link import parse, query_string
from marginlab.lecture.pages import DeckPage
from marginlab.lecture.shelf import LECTURES, MINE, deck_named, served
from marginlab.service import page_reply
from marginlab.static_site.files import Files
from marginlab.static_site.pages import SITE_PAGES
from marginlab.text import LANGUAGES
from marginlab.views.request import Request

T = TypeVar("T")
Place = tuple[str, str | None]  # a page, and its link without the view; None for a bare address


class Opening(TypedDict):
    page: str
    link: str | None
    language: str
    remembered: dict[str, str | None]  # what it read of the tab's memory
    lacks: list[str]  # the kinds of own work that it looked for
    scenes: list[str]  # that a link can turn it to
    differs: dict[str, Any]  # the parts of the reply that are kept out of its files, to share those
    files: list[str]


@dataclass
class Watched(Mapping[str, T]):
    """It notes what is looked up in it."""

    held: Mapping[str, T]
    read: dict[str, T | None] = field(default_factory=dict)

    def __getitem__(self, key: str) -> T:
        self.read[key] = self.held.get(key)
        return self.held[key]

    def __iter__(self) -> Iterator[str]:
        raise TypeError("a recorded answer has to say by name what it reads")

    def __len__(self) -> int:
        return len(self.held)


def openings(files: Files) -> list[Opening]:
    """Pages are opened until none leaves a link or a memory that has not been tried."""
    places: dict[Place, None] = {(name, None): None for name in SITE_PAGES}
    places |= {("lecture", f"deck={name}"): None for name in (*LECTURES, MINE, *served())}
    memories: dict[str, dict[str, None]] = {}
    found: dict[str, Opening] = {}

    def try_each(place: Place, language: str, memory: dict[str, str]) -> None:
        key = repr((place, language, sorted(memory.items())))
        if key not in found:
            found[key], reply = opening_of(place, language, memory, files)
            if reply["link"] or issubclass(SITE_PAGES[place[0]], DeckPage):
                places[place[0], without_language(reply["link"])] = None
            for name, value in reply["remember"].items():
                memories.setdefault(name, {})[value] = None
        for name in [each for each in found[key]["remembered"] if each not in memory]:
            for value in [*memories.get(name, ())]:
                try_each(place, language, memory | {name: value})

    count = -1
    while count < (count := len(found)):
        for place in [*places]:
            for language in LANGUAGES:
                try_each(place, language, {})
    return [*found.values()]


def opening_of(
    place: Place, language: str, memory: dict[str, str], files: Files
) -> tuple[Opening, dict[str, Any]]:
    page, link = place
    remembered, own = Watched(memory), Watched[bytes]({})
    # A deck's link that has only a view is not bare, so one key of a view stands in for it.
    asked = "" if link is None else link or "beat=1"
    reply = page_reply(SITE_PAGES[page], Request(f"?{asked}", own, language, remembered=remembered))
    deck = parse(reply["remember"].get(f"page.{page}", "")).get("deck", [MINE])[0]
    differs = {key: reply[key] for key in ("remember", "view")}
    opening: Opening = {
        "page": page,
        "link": link,
        "language": language,
        "remembered": remembered.read,
        "lacks": [*own.read],
        "scenes": [] if link is None or deck == MINE else deck_named(deck).ids,
        "differs": differs,
        "files": files.add_packed("page", {k: v for k, v in reply.items() if k not in differs}),
    }
    return opening, reply


def without_language(link: str) -> str:
    return query_string({key: values for key, values in parse(link).items() if key != "lang"})
