"""A real server and a real browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[1]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
NO_BROWSER = "no Chromium or Chrome found: put one on PATH, or its path in MARGINLAB_BROWSER"


def find_browser() -> str | None:
    names = [os.environ["MARGINLAB_BROWSER"]] if "MARGINLAB_BROWSER" in os.environ else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def listening(
    command: list[str], port: int, folder: Path = ROOT
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a command until the block ends; the block starts once the port accepts."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            assert process.poll() is None, f"{command} ended"
            with suppress(OSError), socket.create_connection(("localhost", port), timeout=1):
                break
            time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


def publish(folder: Path, *options: str | Path) -> None:
    command = [sys.executable, "-m", "marginlab", "publish", folder, *options]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def host(folder: Path, port: int | None = None) -> Iterator[str]:
    """Python's own file server, which sets no special header. Its log is left out."""
    port = port or free_port()
    quiet = "import os, runpy, sys; sys.stderr = open(os.devnull, 'w'); "
    program = quiet + "runpy.run_module('http.server', run_name='__main__')"
    with listening([sys.executable, "-c", program, str(port), "--bind=127.0.0.1"], port, folder):
        yield f"http://localhost:{port}/"


@contextmanager
def serve(
    *options: str, script: str = "app.py", port: int | None = None, folder: Path = ROOT
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.headless=true"]
    with listening([*command, f"--server.port={port}", *options], port, folder) as process:
        yield f"http://localhost:{port}/", process
