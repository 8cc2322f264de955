"""Opens ZIP archives, nested ones too, within one budget of files and bytes.

The smallest files are taken first. Answer files are small, so an archive that is too large for the
budget is left out by itself, and the rest of the class is read.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from marginlab.data.reading.notes import refusal
from marginlab.grading.documents import Unreadable

MOST_FILES = 10_000
MOST_BYTES = 100 * 2**20  # of one file that is given, and of all that is unpacked together
LARGEST_MEMBER = 20 * 2**20  # unless it is an archive itself
DEEPEST = 4  # archives, one inside the other
LONGEST_NAME = 200
ENTRY = b"PK\x01\x02"  # starts each entry of an archive's directory
OFFICE_PARTS = {"[Content_Types].xml", "content.xml"}

Given = tuple[str, bytes | Path]  # a file's name, and its content or where that is


@dataclass(frozen=True)
class File:
    name: str  # with the archives that it is in
    content: bytes = b""
    is_packed: bool = False  # whether it comes out of an archive
    expanded: int = 0  # the size of its parts, if it is a workbook
    why: str = ""  # it was not read; under `marks.reject` in the catalogue


@dataclass(order=True, frozen=True)
class Waiting:
    size: int
    name: str
    depth: int
    read: Callable[[], bytes] = field(compare=False)


class Counted(io.BytesIO):
    """Refuses a directory of too many entries before `ZipFile` makes an object of each."""

    room: float = float("inf")

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        if data.startswith(ENTRY) and data.count(ENTRY) > self.room:
            raise Unreadable("many")
        return data


def is_hidden(name: str) -> bool:
    """What Finder, Windows and Excel leave in a folder."""
    parts = PurePosixPath(name).parts
    return any(
        p.startswith((".", "__MACOSX", "~$")) or p in ("Thumbs.db", "desktop.ini") for p in parts
    )


def printable(name: str) -> str:
    """Students choose the names, which then stand in a terminal and in a spreadsheet."""
    if len(name) > LONGEST_NAME:
        name = f"{name[: LONGEST_NAME // 2]}…{name[-LONGEST_NAME // 2 :]}"
    return "".join(c if c.isprintable() or c == "\N{IDEOGRAPHIC SPACE}" else "?" for c in name)


def check_size(files: int, size: int = 0) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        raise refusal("many_answers", count=MOST_FILES, limit=MOST_BYTES // 2**20)


def inflated(archive: ZipFile, member: ZipInfo) -> bytes:
    """Never more than the declared size, which `ZipFile.read` would check only afterwards."""
    if member.file_size > LARGEST_MEMBER and not member.filename.lower().endswith(".zip"):
        raise Unreadable("large")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack in one piece
        raise Unreadable("packed")
    if member.flag_bits & 1:  # it has a password
        raise Unreadable("packed")
    with archive.open(member) as stream:
        return stream.read(member.file_size)


class Unpacker:
    def __init__(self, given: Sequence[Given]) -> None:
        check_size(len(given))
        self.files_left, self.bytes_left = MOST_FILES - len(given), MOST_BYTES
        self.queue: list[Waiting] = []
        for name, source in given:
            if isinstance(source, Path):
                self.add(source.stat().st_size, name, 0, source.read_bytes)
            else:
                self.add(len(source), name, 0, partial(bytes, source))

    def add(self, size: int, name: str, depth: int, read: Callable[[], bytes]) -> None:
        heappush(self.queue, Waiting(size, printable(name), depth, read))

    def __iter__(self) -> Iterator[File]:
        while self.queue:
            waiting = heappop(self.queue)
            try:
                file = self.opened(waiting)
            except Unreadable as error:
                file = File(waiting.name, why=error.why)
            except Exception:  # `zipfile` meets a damaged archive with errors of every type
                file = File(waiting.name, why="damaged")
            if file:
                yield file

    def opened(self, waiting: Waiting) -> File | None:
        """None for an archive, whose members join the queue."""
        is_packed = waiting.depth > 0
        if waiting.size > (self.bytes_left if is_packed else MOST_BYTES):
            raise Unreadable("many")
        self.bytes_left -= waiting.size * is_packed
        content = waiting.read()
        if not content.startswith(b"PK"):
            return File(waiting.name, content, is_packed)
        stream = Counted(content)
        stream.room = self.files_left
        archive = ZipFile(stream)
        members, names = archive.infolist(), set(archive.namelist())
        if names & OFFICE_PARTS:  # a workbook is an archive too, and stays whole
            if not any(name.startswith(("xl/", "content.xml")) for name in names):
                raise Unreadable("foreign")
            return File(waiting.name, content, is_packed, sum(m.file_size for m in members))
        if waiting.depth >= DEEPEST:
            raise Unreadable("deep")
        self.files_left -= len(members)
        if not (files := [m for m in members if not (m.is_dir() or is_hidden(m.filename))]):
            raise Unreadable("empty")
        for member in files:
            size, name = max(member.file_size, member.compress_size), member.filename
            read = partial(inflated, archive, member)
            self.add(size, f"{waiting.name}/{name}", waiting.depth + 1, read)
        return None
