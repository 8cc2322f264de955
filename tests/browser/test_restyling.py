"""One careless `:has()` makes the browser restyle, and lay out, the whole player in every frame."""

import json

import pytest

pytestmark = pytest.mark.thorough

MOST_AT_ONCE = 60  # the player's ancestors and one rewritten part, but not the whole player


def test_playback_restyles_little_of_the_page(browser, screen):
    screen.open("?algo=pa1&data=overlap&passes=10")
    screen.page.get_by_label("Speed").select_option("100")
    screen.page.locator("[data-action=play]").click()
    browser.start_tracing(page=screen.page, categories=["devtools.timeline"])
    screen.page.wait_for_function("document.querySelector('[data-player]').dataset.step > 150")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyles = [each["args"] for each in events if each["name"] == "UpdateLayoutTree"]
    counts = sorted(each.get("elementCount", 0) for each in restyles)
    assert 0 < counts[len(counts) // 2] < MOST_AT_ONCE
