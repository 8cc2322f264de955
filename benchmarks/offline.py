"""The size of an offline page at the limits, and what keeps it from being smaller."""

import gzip
import json
import time

from marginlab.export.subject import linked_subject
from marginlab.player.embed import offline_page
from marginlab.player.packing import pack
from marginlab.player.pooling import pooled

LINK = "algo=arow&data=overlap&n=20000&passes=10"


def measure() -> dict[str, float]:
    show = linked_subject(LINK).show()
    start = time.perf_counter()
    page = offline_page(show, "").encode()
    figures = {
        "AROW at the limits, offline page (MB)": len(page) / 1e6,
        "  made from the trained run in (s)": time.perf_counter() - start,
    }
    sent = pooled(pack(show))
    body = 4 + int.from_bytes(sent[:4], "little")
    header = json.loads(sent[4:body])
    figures["  distinct magnitudes (millions)"] = header["pool"]["shape"][1] / 1e6
    for name in ("pool", "codes", "rest"):
        _, offset, length = header[name]["$"]
        zipped = gzip.compress(sent[body + offset : body + offset + length], compresslevel=6)
        figures[f"  {name}, gzipped and in base 64 (MB)"] = len(zipped) * 4 / 3 / 1e6
    return figures
