import re

from tests.browser.screen import differs


def test_a_long_run_shows_its_time_and_can_be_cancelled(screen):
    screen.open("?algo=scw2&data=overlap&n=2000&passes=1&step=40")
    screen.page.locator("summary", has_text="Training").click()
    screen.type_value("Passes", "100")
    screen.expect(".st-key-waiting").to_contain_text(" s")
    screen.expect(":has(.st-key-cancel) ~ :has([data-player])").to_have_css("opacity", "0.4")
    assert not screen.page.get_by_role("button", name="Stop").count()
    screen.page.get_by_role("button", name="Cancel").click()
    screen.settle()
    assert screen.player.get_attribute("data-steps") == "2000" and screen.query["passes"] == "1"
    assert not screen.text(".st-key-waiting")


def test_a_cancelled_link_keeps_its_settings_and_can_be_trained_after_all(screen):
    screen.page.goto(screen.server + "?algo=scw2&data=overlap&n=2000&passes=99")
    screen.click("Cancel")
    assert "You cancelled" in screen.text(".st-key-notices") and screen.query["passes"] == "99"
    screen.page.get_by_role("button", name="Train it").click()
    screen.expect(".st-key-waiting").to_contain_text(" s")


def test_a_held_slider_on_compare_moves_its_own_learner_without_a_rerun(screen):
    screen.open("compare?algo=pa1&algo=pa2&data=overlap&n=40&step=30")
    screen.page.locator("summary", has_text="2 · PA-II").click()
    screen.settle()
    before, reruns = [screen.pixels(index=k) for k in (0, 1)], screen.reruns
    with screen.page.expect_response(lambda reply: "set=1.C" in reply.url):
        screen.drag(
            screen.page.get_by_role("slider", name="Aggressiveness").last, 0.3, 0.02, release=False
        )
    screen.page.wait_for_timeout(500)
    moved = [differs(before[k], screen.pixels(index=k)) for k in (0, 1)]
    assert moved[0] == 0 and moved[1] > 1000 and screen.reruns == reruns
    screen.page.mouse.up()
    screen.page.wait_for_function("location.search.includes('C.2')")


def test_in_a_crowd_sliders_need_no_rerun_and_nothing_that_they_set_is_lost(screen):
    page, asked = screen.page, []
    screen.open("?algo=svm&data=overlap&step=1")
    page.route("**/lull", lambda _: None)  # there never is one
    page.on("request", lambda request: "picture/" in request.url and asked.append(request.url))
    eta, alpha = (page.get_by_role("slider", name=name) for name in ("η", "α"))
    reruns = screen.reruns
    for slider in (eta, alpha):
        with page.expect_response(lambda reply: "set=" in reply.url):
            slider.fill("5")
    assert [each.get_attribute("aria-valuetext") for each in (eta, alpha)] == ["0.003", "0.00025"]
    screen.expect(".ml-arithmetic").to_contain_text("7.5×10⁻⁷")  # their product
    assert screen.reruns == reruns
    page.locator("summary", has_text="Training").click()
    screen.settle()
    assert {"eta", "alpha"} <= screen.query.keys() and len(asked) == 2

    with page.expect_response(lambda reply: "set=" in reply.url):
        eta.fill("9")
    held = eta.get_attribute("aria-valuetext")
    screen.reload()
    screen.wait_for_query("eta", held)
    page.unroute_all(behavior="ignoreErrors")


def test_a_busy_server_is_asked_again(screen):
    screen.page.route("**/picture/**", lambda route: route.fulfill(status=503), times=1)
    screen.open("?algo=pa&step=2")
    assert screen.step == 2 and "503" in screen.problems.pop()


def test_a_held_slider_on_explore_moves_the_line_and_its_release_brings_the_rest(screen):
    screen.open("explore?algo=pa1&vary=separation&data=overlap&n=40&step=30")
    before, slider = screen.pixels(), screen.page.get_by_role("slider", name="Aggressiveness")
    chart = screen.pixels(".ml-sweep-charts canvas")
    screen.drag(slider, 0.4, 0.02, release=False)
    screen.expect("[data-partial]").to_be_visible()
    assert not differs(chart, screen.pixels(".ml-sweep-charts canvas"))
    screen.page.mouse.up()
    screen.wait_for_query("C", slider.get_attribute("aria-valuetext"))
    assert differs(before, screen.pixels()) and not screen.page.locator("[data-partial]").count()


def test_streamlits_scripts_are_the_same_from_memory(screen):
    ask = screen.page.request.get
    script = re.search(r"static/js/[\w.-]+\.js", ask(screen.server).text())[0]
    replies = [ask(screen.server + script) for _ in range(3)]
    plain = ask(screen.server + script, headers={"Accept-Encoding": "identity"})
    assert {reply.body() for reply in replies} == {plain.body()}
    assert replies[-1].headers["content-type"] == plain.headers["content-type"]
