"""The player and one show as HTML that needs no server: a piece of a page, or a whole one."""

import gzip
from base64 import b64encode
from dataclasses import dataclass
from uuid import uuid4

from marginlab.player.bundle import bundle
from marginlab.player.packing import pack
from marginlab.player.pooling import pooled
from marginlab.player.trimming import trimmed
from marginlab.shows.types import Show
from marginlab.text import catalogue
from marginlab.text.markup import rendered


@dataclass(frozen=True, repr=False)
class Inline:
    """Jupyter draws this when it is the last value of a cell, or is passed to `display`."""

    show: Show

    @property
    def html(self) -> str:
        """A whole page, for a frame in any other app."""
        return offline_page(self.show, catalogue(self.show["language"])("app.name"))

    def _repr_html_(self) -> str:
        return rendered("notebook-cell.html", **in_cell(self.show))

    def __repr__(self) -> str:
        return f"<Margin Lab player: {', '.join(run['name'] for run in self.show['runs'])}>"


def player(show: Show, style: str, waiting: str = "") -> dict[str, str]:
    """The values of the template `player.html`."""
    packed = gzip.compress(pooled(pack(trimmed(show))), compresslevel=6)
    return {
        "id": f"ml-{uuid4().hex}",
        "style": style,
        "waiting": waiting,
        "bundle": bundle("embed.js"),
        "packed": b64encode(packed).decode(),
    }


def in_cell(show: Show) -> dict[str, str]:
    return player(show, "ml-cell", catalogue(show["language"])("export.untrusted"))


def offline_page(show: Show, title: str) -> str:
    values = player(show, "ml-page")
    return rendered("player-page.html", language=show["language"], title=title, **values)
