"""Writes a command's files into a folder, and never replaces one that is somebody's own work."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath

RECORD = ".marginlab-written.json"  # the digest of each file as the command wrote it
FORMAT = "marginlab-written"
VERSION = 1
NEW = re.compile(r"\.new\d*\.\w+$")  # as `beside` names a file


def write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def written_in(folder: Path) -> dict[str, str]:
    """Without a record that can be read, no file counts as the command's."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        return dict(record["files"]) if record["version"] == VERSION else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def beside(name: str, turn: int) -> str:
    """
    >>> [beside("gradebook.xlsx", turn) for turn in range(3)]
    ['gradebook.xlsx', 'gradebook.new.xlsx', 'gradebook.new2.xlsx']
    """
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}.new{turn if turn > 1 else ''}")) if turn else name


def update(files: Mapping[str, bytes], folder: Path) -> dict[str, str]:
    """Returns each file that was left as it is, with the name of the new one beside it."""
    record, spared = written_in(folder), {}

    def is_free(name: str, new: str) -> bool:
        if not (path := folder / name).exists():
            return not path.is_symlink()
        return path.is_file() and digest(path.read_bytes()) in (record.get(name), new)

    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in files.items():
            new = digest(content)
            free = next(each for turn in count() if is_free(each := beside(name, turn), new))
            write({free: content}, folder)
            record[free] = new
            if free != name:
                spared[name] = free
        for name in [each for each in record if NEW.search(each) and each not in spared.values()]:
            if is_free(name, record[name]):  # it would pass for the latest
                (folder / name).unlink(missing_ok=True)
                del record[name]
    finally:  # a file that is open in Excel ends the run, and those before it are still ours
        document = {"format": FORMAT, "version": VERSION, "files": record}
        (folder / RECORD).write_text(json.dumps(document), encoding="utf-8")
    return spared
