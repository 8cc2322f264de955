"""`make test-engines`: a short visit in Firefox and in WebKit."""

import json
from urllib.request import urlopen

import pytest

from marginlab.cli import main
from tests.browser.screen import differs
from tests.decks import bundled_show
from tests.prying import THWARTED, listener, prying
from tests.server import host, publish


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    def export(source):
        file = tmp_path_factory.mktemp("export") / "page.html"
        assert main(["export", source, str(file)]) == 0
        return file.as_uri()

    return export


def check_stepping(tab):
    assert tab.shows("positive", 200) and tab.shows("negative", 200)
    before = tab.pixels()
    tab.press("ArrowRight", "ArrowRight")
    assert tab.number("step") == 2 and differs(before, tab.pixels()) > 1000
    assert "Point" in tab.text(".ml-sentence") and not tab.overflowing()

    before = tab.pixels()
    tab.click(".ml-pop-up button")
    tab.click(".ml-menu [name=boundary]")
    tab.press("Escape")
    assert tab.read(".ml-menu", "e.hidden") and differs(before, tab.pixels()) > 100


def check_lecture(tab):
    scenes = bundled_show("talk", "en")["scenes"]
    tab.press(*["PageDown"] * sum(len(scene["beats"]) for scene in scenes[:5]))
    assert tab.number("scene") == 6 and tab.text(".ml-headline") == scenes[5]["headline"]
    assert tab.shows("positive", 100) and not tab.overflowing()


def test_the_playground_steps_and_retrains(tab):
    tab.open("?algo=pa1&n=20")
    check_stepping(tab)
    before = tab.pixels()
    tab.click(".lab-sidebar input[type=range]", across=0.1)
    tab.wait_until("() => new URLSearchParams(location.search).has('C')")
    tab.settle()
    assert differs(before, tab.pixels()) > 1000

    tab.reload()
    assert tab.number("step") == 2


def test_own_points_outlive_their_address(tab):
    tab.open("?data=own&points=3_3_1~4_3_1~1_1_-1")
    tab.click("[data-action=draw]")
    tab.click(".ml-plane canvas", across=0.3, down=0.3)
    tab.wait_until("() => location.search.includes('work=')")
    tab.open("lecture")
    tab.run("() => { addEventListener('pagehide', () => sessionStorage.clear()); }")
    tab.open("?data=own")
    assert tab.number("steps") == 12


def test_the_lecture_goes_on_by_clicker(tab):
    tab.open("lecture")
    check_lecture(tab)


def test_an_offline_run_steps(tab, exported):
    tab.open(exported("algo=pa1&n=20"))
    check_stepping(tab)


def test_the_offline_lecture_goes_on_by_clicker(tab, exported):
    tab.open(exported("lecture"))
    check_lecture(tab)


def test_a_deck_is_kept_by_the_browser_and_presented_with_its_formula(tab):
    tab.open("?algo=pa1&n=20&step=4")
    tab.click("[data-action=capture]")
    tab.wait_until("() => document.querySelector('.lab-capture p').innerText.includes('scene')")
    tab.open("deck")
    tab.click("[name=headline]", across=0.95)
    tab.press(*" $x$")
    tab.open("lecture?deck=mine")
    tab.wait_until("() => document.querySelector('.ml-headline .ml-maths')?.naturalWidth > 0")
    assert tab.number("step") == 4 and tab.count("positive") > 100 and not tab.overflowing()


def test_a_decks_code_runs_but_reaches_nothing_and_can_be_stopped(tab):
    def run(code):
        tab.read(".ace_editor", f"ace.edit(e).setValue({json.dumps(code)}) && 1")
        tab.click("[data-code=run]")
        tab.wait_until("() => !!document.querySelector('.lab-code[aria-busy=false]')")
        return tab.text(".lab-code-said")

    urlopen(f"{tab.server}runtime/marginlab").close()  # The first request makes Python's files.
    tab.open("lecture?deck=lab&scene=own")
    tab.click("[data-action=edit_code]")
    with listener() as (host, heard):
        assert THWARTED in run(prying(host))
        assert "did not come back" in run("sum(range(10**15))")
        assert "your rule 13, PA 8" in run("def update(self, x, y):\n    self.w = self.w + y * x")
        assert not heard and not tab.run("() => caches.has('pried')")


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    publish((folder := tmp_path_factory.mktemp("www")) / "lab")
    return folder


def test_a_static_site_trains_cancels_and_works_offline(tab, www):
    def retrain(across):
        before, address = tab.pixels(), tab.run("() => location.href")
        tab.click(".lab-sidebar input[type=range]", across=across)
        tab.wait_until("(old) => location.href !== old", address)
        tab.settle()
        assert differs(before, tab.pixels()) > 500

    with host(www) as address:
        tab.server = f"{address}lab/"
        tab.open("?algo=pa1&n=20")
        check_stepping(tab)
        retrain(0.1)
        tab.click("nav section button")
        tab.click("nav [data-page=lecture]")
        tab.wait_until("() => !!document.querySelector('[data-scene]')")
        check_lecture(tab)
        tab.wait_until("() => document.documentElement.dataset.offline === 'ready'")

    tab.open("?algo=scw2&data=overlap&n=2000&passes=1&step=40")
    typed = "(e.value = 100, e.dispatchEvent(new Event('change')))"
    tab.read("[data-control$=passes] input:not([type=range])", typed)
    tab.wait_until("() => document.querySelector('.lab-wait').innerText.includes('200,000')")
    tab.run("() => { Worker.prototype.terminate = () => problems.push('restarted'); }")
    tab.click(".lab-wait button")
    retrain(0.1)
