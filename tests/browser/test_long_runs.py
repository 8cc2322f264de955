from tests.browser.screen import differs


def test_a_long_run_shows_its_time_and_can_be_cancelled(screen):
    screen.open("?algo=scw2&data=overlap&n=2000&passes=1&step=40")
    screen.page.locator("summary", has_text="Training").click()
    screen.type_value("Passes", "100")
    screen.expect(".st-key-waiting").to_contain_text(" s")
    screen.page.get_by_role("button", name="Cancel").click()
    screen.settle()
    assert screen.player.get_attribute("data-steps") == "2000" and screen.query["passes"] == "1"
    assert not screen.text(".st-key-waiting")


def test_a_held_slider_on_compare_moves_its_own_learner_without_a_rerun(screen):
    screen.open("compare?algo=pa1&algo=pa2&data=overlap&n=40&step=30")
    screen.page.locator("summary", has_text="2 · PA-II").click()
    screen.settle()
    before = [screen.pixels(index=k) for k in (0, 1)]
    with screen.page.expect_response(lambda reply: "set=1.C" in reply.url):
        screen.drag(
            screen.page.get_by_role("slider", name="Aggressiveness").last, 0.3, 0.02, release=False
        )
    screen.page.wait_for_timeout(500)
    moved = [differs(before[k], screen.pixels(index=k)) for k in (0, 1)]
    assert moved[0] == 0 and moved[1] > 1000 and "C.2" not in screen.query
    screen.page.mouse.up()
    screen.page.wait_for_function("location.search.includes('C.2')")
