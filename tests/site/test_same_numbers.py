"""Python in the browser gives what it gives natively, and the recordings give what it would."""

import json
from base64 import b64decode

import pytest

from learners import LEARNERS
from marginlab.experiment.own_learners import add_learners
from marginlab.player.packing import unpack
from tests.snapshots import show_gist
from tests.views.tab import Tab
from tests.views.test_snapshots import SNAPSHOTS, as_stored, expected, leaves

ASK = """async (json) => {
  const head = new Uint32Array([new Blob([json]).size]);
  const { backend } = load("core/backend.js");
  const reply = await backend.fetch("answer?lang=en", { body: new Blob([head, json]) });
  const [reader, blob] = [new FileReader(), await reply.blob()];
  await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(blob));
  return reader.result.split(",")[1];
}"""
RECORDED = """async (message) => {
  const reply = await load("core/backend.js").backend.recorded(message, []);
  const plain = (_, each) => (ArrayBuffer.isView(each) ? undefined : each);
  return reply && JSON.parse(JSON.stringify(reply, plain));
}"""


@pytest.fixture(scope="module")
def page(visit, site):
    def with_modules_in_reach(route):
        route.fulfill(response=(reply := route.fetch()), body=f"{reply.text()};self.load = load")

    with visit(site, service_workers="block") as screen:
        screen.page.route("**/lab-*.js", with_modules_in_reach)
        screen.open()
        yield screen.page


class SiteTab(Tab):
    def __init__(self, browser_page, address):
        self.browser_page = browser_page
        super().__init__(address)

    def send(self, message, own):
        assert not own
        self.message = message
        return b64decode(self.browser_page.evaluate(ASK, json.dumps(message)))


@pytest.mark.parametrize("address", SNAPSHOTS)
def test_a_link_shows_what_it_does_natively(page, address):
    # On a site with a deck of its own, the bare address of the lecture opens that one.
    asked = "/lecture?deck=talk" if address.strip("/?") == "lecture" else address
    assert leaves(as_stored(SiteTab(page, asked))) == expected(address)


def assert_recorded(page, tab):
    recorded, reply = page.evaluate(RECORDED, tab.message), tab.reply
    assert recorded, tab.message
    for key in ("page", "language", "sidebar", "main", "inUse"):
        assert recorded[key] == reply[key], (key, tab.message)
    place = {key: str(value) for key, value in reply["view"].items() if value}
    assert {key: str(value) for key, value in recorded["view"].items() if value} == place
    assert recorded["remember"] == reply["remember"]
    names = [[run["name"] for run in each["show"]["runs"]] for each in (recorded, reply)]
    assert names[0] == names[1] and recorded["show"].get("title") == reply["show"].get("title")


@pytest.mark.parametrize("language", ["", "lang=ja"])
def test_a_walk_through_the_pages_is_recorded_as_python_answers_it(page, language):
    tab = SiteTab(page, f"/?{language}")
    pages = ["compare", "", "explore", "words", "exercises", "start", "lecture", "compare"]
    for name in [*pages, "questions", "explore", "deck", "lecture"]:
        assert_recorded(page, tab)
        tab.open(f"/{name}")
    for control, value in [("deck", "why"), ("language", "ja"), ("deck", "talk")]:
        tab.take(tab.ask(actions=[{"id": control, "value": value}], hasShow=False))
        recorded = page.evaluate(RECORDED, tab.message)
        assert all(recorded[key] == tab.reply[key] for key in ("link", "sidebar", "view"))
    for address in ("/lecture?scene=capped&beat=2", "/start?scene=3", "/lecture?deck=why&scene=2"):
        assert_recorded(page, tab.open(address))


@pytest.mark.parametrize(
    "message",
    [
        {"page": "compare", "remembered": {"experiment": "algo=arow&data=moons"}},
        {"page": "exercises", "remembered": {"piece.homework": "algo=pa&data=own"}},
        {"page": "playground", "link": "step=3"},
        {"page": "playground", "actions": [{"id": "eta", "value": "1"}]},
        {"page": "lecture", "link": "scene=no-such-scene"},
        {"page": "lecture", "link": "deck=no-such-deck"},
    ],
)
def test_what_would_differ_from_a_recording_goes_to_python(page, message):
    assert page.evaluate(RECORDED, {"language": "en", **message}) is None


def test_a_teachers_learner_trains_as_it_does_natively(page, sources):
    address = "/?algo=fading_perceptron&data=overlap"
    message = json.dumps({"page": "playground", "link": address[2:]})
    there = unpack(b64decode(page.evaluate(ASK, message)))["show"]
    add_learners(sources / "fading.py")
    try:
        here = Tab(address).show
    finally:
        del LEARNERS["fading_perceptron"]
    assert leaves(show_gist(there)) == pytest.approx(leaves(show_gist(here)))
    assert there["runs"][0]["workings"]["lines"] == here["runs"][0]["workings"]["lines"]
