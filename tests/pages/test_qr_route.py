import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import pytest
from starlette.requests import Request

from pages.site.qr_route import MAX_BYTES, qr_code


def ask(chunks):
    chunks = iter(chunks)

    async def receive():
        chunk = next(chunks, b"")
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    request = Request({"type": "http", "method": "POST", "headers": []}, receive)
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running in this one
        return thread.submit(asyncio.run, qr_code(request)).result()


@pytest.mark.parametrize("link", [b"a" * MAX_BYTES, b"\xff\x00", b"<script>", b"1"])
def test_whatever_fits_is_drawn_and_neither_echoed_nor_stored(link):
    reply = ask([link])
    assert reply.media_type == "image/svg+xml" and b"<script" not in reply.body
    assert reply.status_code == 200 and reply.headers["Cache-Control"] == "no-store"


def test_an_empty_or_long_link_is_refused_without_reading_it_all():
    bodies = [[], [b"a" * (MAX_BYTES + 1)], repeat(b"a" * 1000)]
    assert [ask(body).status_code for body in bodies] == [400, 413, 413]
