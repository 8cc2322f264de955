import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.browser.conftest import browser, context, screen  # noqa: F401
from tests.hosting.proxy import NGINX, SHIPPED, Replica, nginx


@pytest.fixture(scope="session")
def replicas():
    """By the name that the cookie gives them."""
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no nginx found")
    both = [Replica(), Replica()]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Replica.start, both))
        yield {replica.name: replica for replica in both}
    finally:
        for replica in both:
            replica.kill()


@pytest.fixture
def proxy(replicas):
    """New for each test, so that its cache and its log are empty."""
    with nginx(SHIPPED, *(replica.port for replica in replicas.values())) as proxy:
        yield proxy


@pytest.fixture(scope="session")
def prefixed(replicas):
    replica, _ = replicas.values()
    with nginx(Path(__file__).with_name("prefix.conf"), replica.port) as proxy:
        yield f"{proxy.address}~/+/"
