"""`make test-site`: a published course, on a plain file server, under a prefix."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screen import Screen
from tests.server import NO_BROWSER, ROOT, find_browser, host, publish

expect.set_options(timeout=30_000)
PREFIX = "ml 101/lab"
COURSE = ["--lecture", "logistic-regression.toml", "--learners", "fading.py"]
ONLY_LOCALHOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"


def publish_course(sources, folder):
    publish(folder, *(word if word[0] == "-" else sources / word for word in COURSE))


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    return shutil.copytree(ROOT / "examples", tmp_path_factory.mktemp("teacher") / "course")


@pytest.fixture(scope="session")
def www(tmp_path_factory, sources):
    folder = tmp_path_factory.mktemp("www")
    publish_course(sources, folder / PREFIX)
    return folder


@pytest.fixture(scope="session")
def site(www):
    with host(www) as address:
        yield f"{address}{PREFIX}/"


@pytest.fixture(scope="session")
def visit():
    """Opens a new browser profile, in which no other host can be reached."""
    if not (path := find_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[ONLY_LOCALHOST])

        @contextmanager
        def visit(address, **options):
            usual = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
            with (
                browser.new_context(**usual | options) as context,
                Screen(context.new_page(), address, remembers=True) as screen,
            ):
                yield screen

        yield visit


@pytest.fixture
def screen(visit, site):
    with visit(site, permissions=["clipboard-read", "clipboard-write"]) as screen:
        yield screen


@pytest.fixture
def intercepted(visit, site):
    """Without a service worker, so that a test can stand between the page and its host."""
    with visit(site, service_workers="block") as screen:
        yield screen
