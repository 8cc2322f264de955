"""The presenter's key. A browser that has opened it once gets the notes of the server's decks."""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path
from secrets import token_urlsafe

COOKIE = "marginlab_presenter"


@cache
def presenter_key() -> str:
    """It is kept in the user's home folder. Where that cannot be written, it lasts for one run."""
    if given := os.environ.get("MARGINLAB_KEY"):
        return given
    key = token_urlsafe(24)
    with suppress(OSError, RuntimeError):
        (folder := Path.home() / ".marginlab").mkdir(mode=0o700, exist_ok=True)
        with suppress(FileExistsError), (folder / "key").open("x", encoding="utf-8") as file:
            (folder / "key").chmod(0o600)
            file.write(key)
        return (folder / "key").read_text(encoding="utf-8").strip() or key
    return key


def cookie_for(key: str) -> str:
    """Browsers send a cookie to every port of a host, so it is not the key itself."""
    return sha256(key.encode(errors="replace")).hexdigest()


def is_presenter(cookies: Mapping[str, str]) -> bool:
    held = str(cookies.get(COOKIE, "")).encode(errors="replace")
    return compare_digest(held, cookie_for(presenter_key()).encode())
