"""Rooms over HTTP: a stream of events to each browser, and short requests back."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from learners import InputError
from marginlab.lecture.deck import deck_of, json_document_in
from marginlab.lecture.errors import in_words
from marginlab.lecture.limits import MAX_BYTES
from marginlab.lecture.shelf import deck_named, is_open_to
from marginlab.room.keeping import answers_csv, cloud_piece
from marginlab.room.live import Room, TooFast
from marginlab.room.polls import MOST_DEVICES, Closed, Full, Poll
from marginlab.room.state import RoomState
from marginlab.waiting import Busy
from pages.site.presenter import is_presenter
from pages.site.replies import NO_STORE, Packed, Refused, body_of, packed_reply, text_of
from pages.site.welcome import way_in

MOST_ROOMS, MOST_ANSWER_BYTES, SWEEP_SECONDS = 20, 1000, 60
CODE, DEVICE = re.compile("[A-Z]{6}"), re.compile("[0-9a-f]{16,32}")
STATUSES = {ValueError: 400, LookupError: 400, TypeError: 400, Closed: 409, TooFast: 429, Full: 503}
STATUSES |= {Busy: 503, RecursionError: 400}
STREAMING = NO_STORE | {"X-Accel-Buffering": "no", "Content-Encoding": "identity"}

rooms: dict[str, Room] = {}


async def sweep_rooms() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        for code in [code for code, room in rooms.items() if room.is_idle]:
            rooms.pop(code).end({"isOver": True})


async def room_route(request: Request) -> Response:
    """Other sites cannot use the presenter's cookie, as a browser asks before a PUT."""
    code, wanted = request.path_params["code"].upper(), request.path_params["wanted"]
    leads = request.method == "PUT" or (request.method == "GET" and "whole" in request.query_params)
    try:
        if leads and not is_presenter(request.cookies):
            raise Refused(403)
        if request.method == "GET":
            return await sent(request, rooms.get(code), wanted, leads)
        async with body_of(request, MAX_BYTES if leads else MOST_ANSWER_BYTES) as body:
            if leads:
                return await led(request, code, wanted, body)
            return answered(room_at(code), json.loads(body))
    except Refused as refused:
        return Response(status_code=refused.status, headers=NO_STORE)
    except InputError as error:
        return Response(in_words(error, text_of(request)), 400, NO_STORE, "text/plain")
    except tuple(STATUSES) as error:
        status = next(n for kind, n in STATUSES.items() if isinstance(error, kind))
        return Response(status_code=status, headers=NO_STORE)


def room_at(code: str) -> Room:
    if code not in rooms:
        raise Refused(404)
    return rooms[code]


async def sent(request: Request, room: Room | None, wanted: str, leads: bool) -> Response:
    if wanted == "events":
        return StreamingResponse(events(room, leads), 200, STREAMING, "text/event-stream")
    if not (room and (scene := await room.scene(request.query_params["id"], leads))):
        raise Refused(404)
    return packed_reply(request, Packed(scene, "gzip"))


async def events(room: Room | None, leads: bool) -> AsyncIterator[str]:
    """A refusal is an event too, since a browser's `EventSource` cannot read a status."""
    if not room or (room.phones >= MOST_DEVICES and not leads):
        yield f"data: {json.dumps({'refusal': 'full' if room else 'unknown'})}\n\n"
        return
    async for news in room.for_presenter() if leads else room.for_phone():
        yield f"data: {news}\n\n"


def answered(room: Room, message: Any) -> Response:
    if not DEVICE.fullmatch(device := message["device"]):
        raise Refused(400)
    room.answer(device, message["poll"], message["serial"], message["answer"])
    return Response(status_code=204, headers=NO_STORE)


async def led(request: Request, code: str, wanted: str, body: bytes) -> Response:
    message = await asyncio.to_thread(json_document_in, body)
    if wanted == "open":
        return JSONResponse({"epoch": opened(request, code, message).state.epoch, **way_in()})
    if wanted == "csv":
        table = answers_csv(RoomState.restored(message).polls.values())
        return Response(table.encode("utf-8-sig"), 200, NO_STORE, "text/csv")
    if wanted == "points":
        return JSONResponse(cloud_piece(Poll.restored(message)), 200, NO_STORE)
    room = room_at(code)
    if wanted == "close":
        rooms.pop(code).end({"isOver": True})
    elif message["epoch"] != room.state.epoch:
        raise Refused(404)
    else:
        await room.lead(message["orders"])
    return Response(status_code=204, headers=NO_STORE)


def opened(request: Request, code: str, message: Any) -> Room:
    """The server's own copy stays if it is the one that the presenter's record was taken from."""
    name, record, room = message["name"], message["record"], rooms.get(code)
    own = "own" in message and deck_of(message["own"]).without_notes()
    if not CODE.fullmatch(code) or not (own or is_open_to(name, True)):
        raise Refused(400)
    if not room and len(rooms) >= MOST_ROOMS:
        raise Refused(507)

    def read_deck() -> Any:
        return own or deck_named(name).without_notes()

    if not room or room.state.epoch != record.get("epoch"):
        rooms[code] = Room(RoomState.restored(record), read_deck, text_of(request))
        if room:
            room.end({"refusal": "unknown"})
    room = rooms[code]
    room.read_deck, room.text, room.state.deck = read_deck, text_of(request), str(record["deck"])
    return room
