"""The size of an offline page at the limits."""

import time

from marginlab.export.subject import linked_subject
from marginlab.player.embed import offline_page

LINK = "algo=arow&data=overlap&n=20000&passes=10"


def measure() -> dict[str, float]:
    show = linked_subject(LINK).show()
    start = time.perf_counter()
    page = offline_page(show, "").encode()
    return {
        "AROW at the limits, offline page, MB (≤ 15)": len(page) / 1e6,
        "  made from the trained run in, s": time.perf_counter() - start,
    }
