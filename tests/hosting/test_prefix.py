"""The app behind a proxy that strips a prefix. A request outside it gets a 404, and fails."""

from urllib.parse import urlsplit

import pytest

from tests.browser.screen import differs
from tests.hosting.visits import assign_a_class


@pytest.fixture
def server(prefixed):
    return prefixed


def test_the_playground_follows_a_slider_and_exports(screen):
    screen.open("?algo=pa1&data=overlap&C=0.001&step=1")
    before, slider = screen.pixels(), screen.page.get_by_role("slider", name="Aggressiveness")
    with screen.page.expect_response(lambda reply: "/answer?" in reply.url) as previewed:
        screen.drag(slider, 0.05, 0.4, 0.7, release=False)
    assert previewed.value.ok and previewed.value.url.startswith(screen.server)
    screen.expect("[data-topic=step] b").not_to_have_text("= 0.001")
    screen.page.mouse.up()
    screen.wait_for_query("C", slider.get_attribute("aria-valuetext"))
    assert differs(before, screen.pixels())
    screen.pick("Data", "moons")
    screen.click("Export")
    steps = screen.page.get_by_role("group", name="Step table").get_by_role("button", name="CSV")
    assert screen.download(steps)[0] == "pa1-moons-steps.csv"
    assert urlsplit(screen.page.url).path == "/~/+/"


def test_a_deep_link_opens_and_the_pages_keep_the_prefix(screen):
    screen.open("compare?algo=pa&algo=pa1&C.2=0.5&data=moons&step=7")
    assert (screen.player.get_attribute("data-layout"), screen.step) == ("side", 7)
    for name, path in (("Explore", "explore"), ("Playground", "")):
        screen.go_to(name)
        assert urlsplit(screen.page.url).path == f"/~/+/{path}"
    screen.reload()
    assert screen.query["data"] == "moons"


def test_the_lecture_fetches_its_scenes(screen):
    with screen.page.expect_response(lambda reply: "/scene?" in reply.url) as fetched:
        screen.open("lecture?scene=capped")
    assert fetched.value.ok and fetched.value.url.startswith(screen.server)
    scene, before = screen.player.get_attribute("data-scene"), screen.player.inner_text()
    while screen.player.get_attribute("data-scene") == scene:
        screen.press("PageDown")
    assert screen.player.inner_text() != before
    assert urlsplit(screen.page.url).path == "/~/+/lecture"


def test_a_class_list_is_uploaded_and_its_assignment_downloaded(screen):
    screen.open("exercises?view=assign", "[type=password]")
    assign_a_class(screen)
    assert urlsplit(screen.page.url).path == "/~/+/class"
