"""What the server's process does as it starts and ends."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

import streamlit as st

from marginlab import workers
from marginlab.workers.jobs import Pool
from pages.site.room_routes import sweep_rooms
from pages.site.welcome import keep_public_address_private, welcome

OPEN_FILES = 10_240  # A browser holds up to nine connections, and macOS allows no higher limit.


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # Without this, a crowded server would spend an eighth of its time looking for garbage.
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
    allow_more_open_files()
    keep_public_address_private()
    workers.pool = pool = Pool(os.cpu_count() or 1, ("marginlab.shows.runs",))

    def end(*_: object) -> NoReturn:
        """Browsers hold all that it knows, so it need not wait for any request to finish."""
        pool.close()
        sys.stdout.flush()
        os._exit(0)

    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, end)
    pool.add_worker()  # The first formula would otherwise wait for one to start.
    welcome()
    sweeping = asyncio.create_task(sweep_rooms())
    try:
        yield
    finally:
        sweeping.cancel()
        pool.close()


def allow_more_open_files() -> None:
    """A Mac starts with 256, which 30 students use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY and soft < most:
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
