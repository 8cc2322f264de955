"""The player and one show as HTML that needs no server: a piece of a page, or a whole one."""

import gzip
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from uuid import uuid4

from marginlab.player.bundle import bundle
from marginlab.player.packing import pack
from marginlab.player.pooling import pooled
from marginlab.player.trimming import trimmed
from marginlab.shows.types import Show
from marginlab.text import catalogue

FRAGMENT = """<div id="{id}" class="{style}">{waiting}</div>
<script type="module">
{bundle}
const {{ embed }} = load("embed.js");
await embed("{id}", "{show}");
</script>
"""
PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
</head>
<body>
{fragment}</body>
</html>
"""


@dataclass(frozen=True, repr=False)
class Inline:
    """Jupyter draws this when it is the last value of a cell, or is passed to `display`."""

    show: Show

    @property
    def html(self) -> str:
        """A whole page, for a frame in any other app."""
        return offline_page(self.show, catalogue(self.show["language"])("app.name"))

    def _repr_html_(self) -> str:
        waiting = catalogue(self.show["language"])("export.untrusted")
        # marimo makes a document of this, and fits its frame to one that has a doctype.
        return "<!doctype html>" + fragment(self.show, "ml-cell", waiting)

    def __repr__(self) -> str:
        return f"<Margin Lab player: {', '.join(run['name'] for run in self.show['runs'])}>"


def fragment(show: Show, style: str, waiting: str = "") -> str:
    """`style` is a class in `embed.css`. `waiting` is what stays where scripts do not run."""
    return FRAGMENT.format(
        id=f"ml-{uuid4().hex}",
        style=style,
        waiting=escape(waiting),
        bundle=bundle("embed.js"),
        show=b64encode(gzip.compress(pooled(pack(trimmed(show))), compresslevel=6)).decode(),
    )


def offline_page(show: Show, title: str) -> str:
    body = fragment(show, "ml-page")
    return PAGE.format(language=show["language"], title=escape(title), fragment=body)
