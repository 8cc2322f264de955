import re

import pytest

pytestmark = pytest.mark.thorough


def test_a_long_run_shows_its_progress_gives_way_and_can_be_cancelled(screen):
    page = screen.page
    page.goto(screen.server + "compare?view=luck&seeds=50&n=200&passes=5")
    screen.expect(".lab-wait").to_contain_text("of 150 runs")
    screen.click("Cancel")
    assert "You cancelled" in screen.text(".lab-notice") and screen.query["seeds"] == "50"
    page.get_by_role("button", name="Train it").click()
    screen.expect(".lab-wait").to_contain_text(" s")
    page.get_by_role("radio", name="Apart").click()
    screen.expect("[data-player]").to_have_attribute("data-steps", "1000")

    page.route("**/answer?*", lambda route: route.fulfill(status=503), times=1)
    screen.open("?algo=scw2&data=overlap&n=2000&passes=1&step=40")
    assert "503" in screen.problems.pop()
    screen.unfold("Training")
    screen.type_value("Passes", "100")
    screen.expect(".lab-wait").to_contain_text(" s")
    screen.expect(".lab-stage").to_have_css("opacity", "0.4")
    screen.click("Cancel")
    assert screen.player.get_attribute("data-steps") == "2000" and screen.query["passes"] == "1"
    assert page.get_by_role("textbox", name="Passes").input_value() == "1"
    screen.expect(".lab-wait").to_be_hidden()


def test_streamlits_scripts_are_the_same_from_memory(screen):
    ask = screen.page.request.get
    script = re.search(r"static/js/[\w.-]+\.js", ask(screen.server).text())[0]
    replies = [ask(screen.server + script) for _ in range(3)]
    plain = ask(screen.server + script, headers={"Accept-Encoding": "identity"})
    assert {reply.body() for reply in replies} == {plain.body()}
    assert replies[-1].headers["content-type"] == plain.headers["content-type"]
