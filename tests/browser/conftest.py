import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.room import Room
from tests.browser.screen import Alone, Screen
from tests.server import NO_BROWSER, find_browser, serve

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not (path := find_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture(scope="session")
def context(browser):
    """Shared, so that Streamlit's scripts are fetched and compiled once."""
    context = browser.new_context(
        viewport={"width": 1366, "height": 768},
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.new_page()  # keeps the window open: a new one costs nearly as much as loading the app
    return context


@pytest.fixture
def screen(context, server):
    """A fresh tab. The test fails if it logs an error or asks another host for anything."""
    with Screen(context.new_page(), server) as screen:
        yield screen


@pytest.fixture
def alone(context, tmp_path):
    """As `screen`, for a test of the player, which needs no server."""
    with Alone(context.new_page(), tmp_path) as alone:
        yield alone


@pytest.fixture(scope="session")
def unreliable(browser):
    with Room() as room:
        yield room


@pytest.fixture
def room(context, unreliable):
    """A fresh tab, as `room.screen`, on a server that can be restarted and cut off."""
    with Screen(context.new_page(), unreliable.address) as unreliable.screen:
        yield unreliable
