"""Messages with a little Markdown, in which a user's own text stays plain."""


def literal(value: object, most: int = 60) -> str:
    """Shortened, and inert inside a code span."""
    text = " ".join(str(value).replace("`", "'").split())
    return f"`{text[:most] + '…' if len(text) > most else text or ' '}`"
