"""Writes a site into a folder, where it replaces only what an earlier site has put there."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from learners import InputError
from marginlab.static_site.files import FOLDER

RECORD = ".marginlab-site.json"  # the digest of each file as it was written
FORMAT, VERSION = "marginlab-site", 1


def digest(content: bytes) -> str:
    """Git on Windows may change the ends of lines, which is no edit."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def written_in(folder: Path) -> dict[str, str]:
    """Without a record that can be read, no file counts as the site's."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        names = record["files"] if record["version"] == VERSION else {}
        inside = (name for name in names if folder.resolve() in (folder / name).resolve().parents)
        return {name: names[name] for name in inside}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """They are written in order, and the old ones go last, so the site works at every moment."""
    record = written_in(folder)

    def is_ours(name: str) -> bool:
        """A file that is named after its content can only have been damaged, and not edited."""
        if not (path := folder / name).is_file():
            return not path.exists() and not any(map(Path.is_file, path.parents))
        known = record.get(name), digest(files[name]) if name in files else None
        return name.startswith(f"{FOLDER}/") or digest(path.read_bytes()) in known

    if taken := [name for name in files if not is_ours(name)]:
        raise InputError(
            f"{folder / taken[0]} is in the way: `publish` did not write it, or it has been "
            "edited since. Nothing was changed. Move it, or publish to a folder of its own."
        )
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in files.items():
            replace(folder / name, content)
            record[name] = digest(content)
        for name in record.keys() - files.keys():
            if is_ours(name):
                (folder / name).unlink(missing_ok=True)
                with suppress(OSError):  # It still holds other files.
                    (folder / name).parent.rmdir()
            del record[name]
    finally:  # A full disk ends the writing, and the files before it are still the site's.
        document = {"format": FORMAT, "version": VERSION, "files": dict(sorted(record.items()))}
        replace(folder / RECORD, json.dumps(document, indent=1).encode() + b"\n")


def replace(path: Path, content: bytes) -> None:
    """A file that would not change keeps its date, so that tools which copy a site skip it."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
