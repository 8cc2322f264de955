"""Tables as HTML. Every cell is escaped, as it may be a user's own text."""

from collections.abc import Iterable
from html import escape


def html_table(headings: Iterable[str], rows: Iterable[Iterable[str]], style: str) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    head, body = line("th", headings), "".join(line("td", row) for row in rows)
    return f'<table class="{style}"><thead>{head}</thead><tbody>{body}</tbody></table>'
