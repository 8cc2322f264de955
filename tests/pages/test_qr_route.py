from itertools import repeat

import pytest

from pages.site.qr_route import MAX_BYTES, qr_code
from tests.pages.asking import call


def ask(chunks):
    return call(qr_code, "POST", body=chunks)


@pytest.mark.parametrize("link", [b"a" * MAX_BYTES, b"\xff\x00", b"<script>", b"1"])
def test_whatever_fits_is_drawn_and_neither_echoed_nor_stored(link):
    reply = ask([link])
    assert reply.media_type == "image/svg+xml" and b"<script" not in reply.body
    assert reply.status_code == 200 and reply.headers["Cache-Control"] == "no-store"


def test_an_empty_or_long_link_is_refused_without_reading_it_all():
    bodies = [[], [b"a" * (MAX_BYTES + 1)], repeat(b"a" * 1000)]
    assert [ask(body).status_code for body in bodies] == [400, 413, 413]
