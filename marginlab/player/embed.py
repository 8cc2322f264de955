"""The player and one show as HTML that needs no server: a piece of a page, or a whole one."""

import gzip
from base64 import b64encode
from html import escape
from uuid import uuid4

from marginlab.player.bundle import bundle
from marginlab.player.packing import pack
from marginlab.player.pooling import pooled
from marginlab.player.trimming import trimmed
from marginlab.shows.types import Show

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


def fragment(show: Show, style: str, waiting: str = "") -> str:
    """`style` is a class in `embed.css`. `waiting` is what stays where scripts do not run."""
    return FRAGMENT.format(
        id=f"ml-{uuid4().hex}",
        style=style,
        waiting=escape(waiting),
        bundle=bundle(),
        show=b64encode(gzip.compress(pooled(pack(trimmed(show))), compresslevel=6)).decode(),
    )


def offline_page(show: Show, title: str) -> str:
    body = fragment(show, "ml-page")
    return PAGE.format(language=show["language"], title=escape(title), fragment=body)
