"""Students without browsers. Each asks a server on loopback for what its real page asks for."""

import asyncio
import json
import time
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlencode, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

Json = dict[str, Any]


def body_for(message: Json) -> bytes:
    content = json.dumps(message).encode()
    return len(content).to_bytes(4, "little") + content


def header_of(packed: bytes) -> Json:
    return dict(json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")]))


def start_of(zipped: bytes) -> bytes:
    """A reply without its arrays, which are work for the student's own machine."""
    stream = zlib.decompressobj(wbits=31)
    size = stream.decompress(zipped, 4)
    return size + stream.decompress(stream.unconsumed_tail, int.from_bytes(size, "little"))


class Http:
    """Connections that are kept open. A client library would use up the server's two cores."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def ask(self, path: str, posted: bytes = b"", unzip: bool = True) -> bytes:
        """Like the page, it tries again while the server is busy."""
        is_old = bool(self.idle)
        reader, writer = (
            self.idle.pop() if is_old else await asyncio.open_connection("127.0.0.1", self.port)
        )
        request = f"{'POST' if posted else 'GET'} /{path} HTTP/1.1\r\nHost: localhost\r\n"
        request += f"Accept-Encoding: gzip\r\nContent-Length: {len(posted)}\r\n\r\n"
        try:
            writer.write(request.encode() + posted)
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().splitlines()
            headers = dict(line.split(": ", 1) for line in lines if line)
            body = await self.body(reader, headers)
        except BaseException as error:
            writer.close()
            if is_old and isinstance(error, asyncio.IncompleteReadError | OSError):
                return await self.ask(path, posted, unzip)  # the server had closed it
            raise
        self.idle.append((reader, writer))
        if " 503 " in status:
            await asyncio.sleep(1)
            return await self.ask(path, posted, unzip)
        assert " 200 " in status, f"{path}: {status}"
        is_zipped = unzip and headers.get("content-encoding") == "gzip"
        return start_of(body) if is_zipped else body

    async def body(self, reader: asyncio.StreamReader, headers: dict[str, str]) -> bytes:
        if "content-length" in headers:
            return await reader.readexactly(int(headers["content-length"]))
        chunks = []
        while size := int(await reader.readline(), 16):
            chunks.append((await reader.readexactly(size + 2))[:-2])
        await reader.readline()
        return b"".join(chunks)


class Student:
    """As `web/app/` does it."""

    def __init__(self, http: Http, socket: ClientConnection, link: str) -> None:
        self.http, self.socket = http, socket
        self.page, _, self.link = link.partition("?")
        self.remembered: Json = {}
        self.errors = 0

    async def mounted(self) -> None:
        """Streamlit's one run, which brings the component."""
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = self.link, self.page
        await self.socket.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            self.errors += reply.delta.new_element.HasField("exception")
            if reply.delta.new_element.bidi_component.id:
                return

    async def answer(self, **more: Any) -> Json:
        message = {"page": self.page or "playground", "link": self.link, **more}
        body = body_for(message | {"remembered": self.remembered})
        reply = header_of(await self.http.ask("answer", body))
        self.link, self.remembered = reply["link"], self.remembered | reply["remember"]
        return dict(reply.get("show", {}))

    async def open(self) -> float:
        """Returns the moment at which its picture had come."""
        await self.mounted()
        origin = (await self.answer()).get("origin", {})
        moment = time.monotonic()
        for entry in origin["outline"]["entries"][1:] if origin else ():  # in the background
            query = urlencode({"lang": "en", "scene": entry["id"], "stamp": entry["key"]})
            await self.http.ask(f"decks/{origin['name']}/scene?{query}", unzip=False)
        return moment

    async def slide(self, C: float) -> Json:
        """Lets go of the slider at C, and returns the picture."""
        actions = [{"id": "pa1.0.C", "value": str(C)}]
        return await self.answer(actions=actions, hasWords="en", hasShow=True)


@asynccontextmanager
async def visit(address: str, link: str, files: Sequence[str] = ()) -> AsyncIterator[Student]:
    """A tab that has fetched these files, and is connected."""
    http = Http(urlsplit(address).port or 0)
    stream = address.replace("http", "ws") + "_stcore/stream"
    patient: Json = {"max_size": None, "open_timeout": None, "ping_interval": None}
    try:
        for path in files:
            await http.ask(path, unzip=False)
        async with connect(stream, proxy=None, close_timeout=0, **patient) as socket:
            yield Student(http, socket, link)
    finally:
        for _, writer in http.idle:
            writer.close()
