"""Students without browsers. Each asks a server on loopback for what its real page asks for."""

import asyncio
import json
import time
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

HEADER_BYTES = 12_000  # of a picture; unpacking the rest is work for the student's own machine
HEAD_START = 0.3  # as in `sidebar-slider.js`

Json = dict[str, Any]


def header_of(packed: bytes) -> Json:
    return dict(json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")]))


class Http:
    """Connections that are kept open. A client library would use up the server's two cores."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def ask(self, path: str, method: str = "GET", unzip: bool = True) -> bytes:
        """Like the page, it tries again while the server is busy."""
        is_old = bool(self.idle)
        reader, writer = (
            self.idle.pop() if is_old else await asyncio.open_connection("127.0.0.1", self.port)
        )
        request = f"{method} /{path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n"
        try:
            writer.write(request.encode())
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().splitlines()
            headers = dict(line.split(": ", 1) for line in lines if line)
            body = await self.body(reader, headers)
        except BaseException as error:
            writer.close()
            if is_old and isinstance(error, asyncio.IncompleteReadError | OSError):
                return await self.ask(path, method, unzip)  # the server had closed it
            raise
        self.idle.append((reader, writer))
        if " 503 " in status:
            await asyncio.sleep(1)
            return await self.ask(path, method, unzip)
        assert " 200 " in status, f"{path}: {status}"
        is_zipped = unzip and headers.get("content-encoding") == "gzip"
        return zlib.decompressobj(wbits=31).decompress(body, HEADER_BYTES) if is_zipped else body

    async def body(self, reader: asyncio.StreamReader, headers: dict[str, str]) -> bytes:
        if "content-length" in headers:
            return await reader.readexactly(int(headers["content-length"]))
        chunks = []
        while size := int(await reader.readline(), 16):
            chunks.append((await reader.readexactly(size + 2))[:-2])
        await reader.readline()
        return b"".join(chunks)


class Student:
    """As `web/streamlit/` does it."""

    def __init__(self, http: Http, socket: ClientConnection, link: str) -> None:
        self.http, self.socket = http, socket
        self.page, _, self.query = link.partition("?")
        self.ids: dict[str, str] = {}  # of components, by their keys
        self.stamp: Json = {}
        self.show: Json = {}
        self.shown = asyncio.Event()
        self.errors = self.reruns = self.count = 0
        self.value = self.told = self.drawn_at = 0.0
        self.telling: asyncio.Task[None] | None = None

    async def rerun(self, key: str = "", state: Json | None = None) -> None:
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = self.query, self.page
        if state:
            widget = request.rerun_script.widget_states.widgets.add(id=self.ids[key])
            widget.json_value = json.dumps(state)
        await self.socket.send(request.SerializeToString())
        self.reruns += 1
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            if reply.HasField("script_finished"):
                if reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return
            elif reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            element = reply.delta.new_element
            self.errors += element.HasField("exception")
            if (component := element.bidi_component).id:
                self.ids[component.id.rpartition("-")[2]] = component.id
                if component.bytes:
                    self.show = header_of(component.bytes)
                    self.shown.set()
                elif component.id.endswith("-reply"):
                    self.stamp = json.loads(component.json)

    async def open(self) -> float:
        """Until the whole page has come. Returns the moment at which its picture had."""

        async def pictured() -> float:
            await self.shown.wait()
            if "picture" in self.show:
                await self.http.ask(self.show["picture"], unzip=False)
            moment = time.monotonic()
            await self.read_on()
            return moment

        async def drawn() -> None:
            await self.rerun()
            self.drawn_at = time.monotonic()

        return (await asyncio.gather(pictured(), drawn()))[0]

    async def read_on(self) -> None:
        """What a lecture fetches in the background."""
        if not (origin := self.show.get("origin")):
            return
        for entry in origin["outline"]["entries"][1:]:
            query = urlencode({"lang": "en", "scene": entry["id"], "stamp": entry["key"]})
            await self.http.ask(f"decks/{origin['name']}/scene?{query}", unzip=False)

    async def slide(self, C: float) -> Json:
        """Let go of the slider at C. Returns the picture as soon as it has come."""
        self.value = C
        picture = asyncio.ensure_future(self.fetched(C))
        await asyncio.wait([picture], timeout=HEAD_START)
        if not self.telling or self.telling.done():
            self.telling = asyncio.create_task(self.tell())
        return await picture

    async def fetched(self, C: float) -> Json:
        return header_of(await self.http.ask(f"{self.show['picture']}&set=0.C.{C}"))

    async def tell(self) -> None:
        while self.told != self.value:
            await self.http.ask("lull", "POST")
            self.told, self.count = self.value, self.count + 1
            change = {"to": "pa1-0-C", "event": "set", "value": self.told, "ended": True}
            post = {"session": self.stamp["session"], "held": [*self.stamp["pieces"]]}
            messages = [{"number": self.count} | change]
            await self.rerun("post", {"post": post | {"unkept": False, "messages": messages}})


class FirstReleaseStudent(Student):
    """There each release set off a rerun, which brought the picture again."""

    async def fetched(self, C: float) -> Json:
        return header_of(await self.http.ask(f"preview/C?{self.query}&to={C}"))

    async def tell(self) -> None:
        while self.told != self.value:
            self.told = self.value
            await self.rerun("C", {"message": {"value": self.told, "ended": True, "id": self.told}})


@asynccontextmanager
async def visit(
    kind: type[Student], address: str, link: str, files: Sequence[str] = ()
) -> AsyncIterator[Student]:
    """A tab that has fetched these files, and is connected."""
    http = Http(urlsplit(address).port or 0)
    stream = address.replace("http", "ws") + "_stcore/stream"
    patient: Json = {"max_size": None, "open_timeout": None, "ping_interval": None}
    try:
        for path in files:
            await http.ask(path, unzip=False)
        async with connect(stream, proxy=None, close_timeout=0, **patient) as socket:
            student = kind(http, socket, link)
            try:
                yield student
            finally:
                if student.telling:
                    student.telling.cancel()
                    with suppress(asyncio.CancelledError):
                        await student.telling
    finally:
        for _, writer in http.idle:
            writer.close()
