"""The presenter's own decks: ordinary deck files in one folder, which the editor saves to.

An empty file `NAME.shared` beside a deck lets everyone open it.
"""

import os
import re
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Lock
from typing import TypedDict

from marginlab.lecture.limits import MAX_BYTES

LONGEST_NAME = 60
writing = Lock()


class FiledDeck(TypedDict):
    name: str
    stamp: str  # It changes whenever the file does.
    shared: bool


def folder() -> Path:
    return Path(os.environ.get("MARGINLAB_DECKS") or Path.home() / "marginlab-decks")


def slug(words: str) -> str:
    return re.sub(r"[\W_]+", "-", words.lower()).strip("-")[:LONGEST_NAME] or "deck"


def paths() -> dict[str, Path]:
    """A name from a request is only ever looked up here, so it cannot lead out of the folder."""
    return {path.stem: path for path in sorted(folder().glob("[!.]*.toml")) if path.is_file()}


def is_shared(path: Path) -> bool:
    return path.with_suffix(".shared").exists()


def stamp_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


def entry(path: Path) -> FiledDeck:
    with path.open("rb") as file:
        stamp = stamp_of(file.read(MAX_BYTES + 1))
    return {"name": path.stem, "stamp": stamp, "shared": is_shared(path)}


def save(
    content: bytes, name: str, stamp: str, title: str, taken: set[str], is_renamed: bool = False
) -> FiledDeck:
    """A file that has changed since `stamp` is left alone, and this gets a name of its own.

    A shared deck keeps its name, since that is in its address.
    """
    with writing:
        old = paths().get(name)
        if old and entry(old)["stamp"] not in (stamp, stamp_of(content)):
            old = None
        stays = old and (not is_renamed or is_shared(old) or old.stem == slug(title))
        path = old if old and stays else unused(folder(), slug(title), taken)
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=folder(), prefix=".", delete=False) as file:
            try:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)
        if old and not stays:
            old.unlink()
        return entry(path)


def unused(parent: Path, stem: str, taken: set[str]) -> Path:
    """A marker that has outlived its deck must not share a new one."""
    names = (stem if k == 1 else f"{stem}-{k}" for k in count(1))
    free = (parent / f"{name}.toml" for name in names if name not in taken)
    return next(path for path in free if not (path.exists() or is_shared(path)))


def share(path: Path, is_wanted: bool) -> None:
    marker = path.with_suffix(".shared")
    marker.touch() if is_wanted else marker.unlink(missing_ok=True)


def discard(path: Path) -> None:
    """It goes to the folder `deleted`, where a slip of the hand can be undone."""
    with writing:
        share(path, False)
        (folder() / "deleted").mkdir(exist_ok=True)
        path.replace(unused(folder() / "deleted", path.stem, set()))
