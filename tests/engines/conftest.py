import os
import shutil

import pytest

from tests.engines.drivers import firefox, webkit
from tests.engines.tab import Tab
from tests.server import serve

PROGRAMS = {firefox: ["firefox-esr"], webkit: ["WebKitWebDriver", "Xvfb"]}


@pytest.fixture(scope="session")
def server():
    with serve() as (address, _):
        yield address


@pytest.fixture(scope="session", params=PROGRAMS)
def engine(request, tmp_path_factory):
    if missing := [name for name in PROGRAMS[request.param] if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not on PATH: {missing}")
    with request.param(tmp_path_factory.mktemp("home")) as command:
        command("resize", width=1366, height=860)
        yield command


@pytest.fixture
def tab(engine, server):
    """Runs a test in each engine. It fails if the page throws, and leaves nothing stored."""
    tab = Tab(engine, server)
    yield tab
    problems = tab.problems
    tab.run("() => { sessionStorage.clear(); localStorage.clear(); }")
    assert not problems
