"""The user's work, put through reloads, restarts, cuts, other pages and hasty hands."""

import json

import numpy as np
import pytest

from marginlab.experiment.link import from_link
from marginlab.experiment.saved import from_json
from tests.browser.screen import Screen, differs
from tests.browser.test_own_points import on_page, use
from tests.samples import two_clouds

FIVE = [
    ["1", "2.5", "+1"],
    ["-1/2", "0", "-1"],
    ["3", "1", "+1"],
    ["0", "-2", "-1"],
    ["2", "2", "+1"],
]
OWN = "?algo=pa&data=own&points=3_3_1~4_3_1~1_1_-1"


def picture(screen):
    """All that the player says, its step, and the settings in the sidebar."""
    boxes = screen.page.locator("[data-testid=stSidebar] .ml-slider input[type=text]")
    values = boxes.evaluate_all("(all) => all.map((box) => box.value)")
    return screen.player.inner_text(), screen.step, values


def steps(screen):
    return int(screen.player.get_attribute("data-steps"))


def cells(screen):
    screen.page.locator(".ml-typed input").first.wait_for()
    values = screen.page.locator(".ml-typed input").evaluate_all("(a) => a.map((e) => e.value)")
    return [row for row in np.reshape(values, (-1, 3)).tolist() if any(row)]


def type_rows(screen, rows):
    screen.page.get_by_label("Row 1, x₁").click()
    screen.page.keyboard.type("".join(f"{cell}\n" for row in rows for cell in row))
    screen.settle()


def type_homework(screen):
    screen.open("exercises")
    screen.choose("Exercise", "My own")
    type_rows(screen, FIVE)


def upload(screen, count):
    table = np.column_stack(two_clouds(count, apart=2))
    text = "a,b,label\n" + "\n".join(",".join(map(repr, row)) for row in table.tolist())
    screen.click("Upload a file")
    file = {"name": "points.csv", "mimeType": "text/csv", "buffer": text.encode()}
    screen.page.locator("[role=dialog] input[type=file]").set_input_files(file)
    screen.click(f"Use these {count:,} points")


def test_the_playground_keeps_twenty_thousand_points_and_its_place(room):
    screen = room.screen
    screen.open(f"{OWN}&passes=1")
    upload(screen, 20_000)
    screen.press("Home", "u", "u", "d", "ArrowRight")
    screen.page.click("[data-tab=code]")
    assert "of 20,000" in room.survives(lambda: picture(screen))[0]
    assert not screen.page.locator(".stAlert").count()

    screen.go_to("Lecture")
    screen.reload()
    screen.go_to("Playground")
    assert steps(screen) == 20_000 and screen.step > 1
    screen.click("Bring back your points (3)")
    assert steps(screen) == 3


def test_the_first_change_after_a_restart_holds_at_the_same_step(room):
    screen = room.screen
    screen.open("?algo=pa1&C=0.5&step=30")
    with room.cut(restart=True):
        screen.type_value("Aggressiveness", "2")
        screen.expect(".ml-waiting").to_contain_text("No connection")
    screen.pick("Data", "moons")  # at once, while the session is still being rebuilt
    screen.wait_for_query("step", "30")
    assert (screen.query["C"], screen.query["data"], screen.step) == ("2", "moons", 30)
    score = from_link("algo=pa1&C=2&data=moons").run().sample_scores[29]
    assert f"{abs(score):.4g}" in screen.text("[data-topic=score]")
    assert picture(screen)[2] == ["2"] and not screen.text(".ml-waiting")


@pytest.mark.parametrize("ending", ["reconnect", "restart and reload"])
def test_points_drawn_without_a_connection_are_trained_on(room, ending):
    screen = room.screen
    screen.open(f"{OWN}&passes=1&until_clean=1")
    use(screen, "draw")
    with room.cut(restart=ending != "reconnect"):
        for x in (300, 340, 380):
            screen.page.mouse.click(*on_page(screen, (x, 60)))
        screen.expect(".ml-ending").to_be_hidden()
        if ending != "reconnect":
            screen.page.evaluate("dispatchEvent(new Event('pagehide'))")
            stored = screen.page.evaluate("JSON.stringify(sessionStorage)")
    if ending != "reconnect":  # with only what was stored while the line was down
        screen.page.add_init_script(
            f"sessionStorage.clear(); Object.assign(sessionStorage, {stored})"
        )
        screen.page.goto(f"{screen.server}{OWN}&passes=1&until_clean=1")
        screen.page.locator("[data-player]").wait_for()
    screen.settle()
    screen.wait_for_query("step", str(steps(screen)))
    experiment = from_link(screen.page.url)
    assert len(experiment.points) == 6 and steps(screen) == experiment.run().steps


def test_compare_keeps_its_flips_and_its_rivals(room):
    screen, link = room.screen, "compare?algo=pa&algo=pa1&C.2=0.3&separation=1"
    screen.open(link)
    points = from_link(link).points
    screen.page.mouse.click(
        *on_page(screen, screen.locate(points)(points.X[points.X[:, 0].argmax()]))
    )
    screen.page.mouse.move(0, 0)
    screen.press("End")
    before = room.survives(lambda: picture(screen))
    assert "was" in before[0]
    screen.go_to("Playground")
    screen.reload()
    screen.go_to("Compare")
    assert picture(screen) == before


def test_explore_keeps_its_stop(room):
    screen = room.screen
    screen.open("explore?algo=pa1&n=20&vary=C&step=17")
    screen.drag(screen.page.get_by_role("slider", name="Aggressiveness"), 0.4, 0.9)
    text, step, _ = room.survives(lambda: picture(screen))
    assert step == 17 and float(screen.query["C"]) > 10 and "Step 17" in text


def test_homework_and_a_half_done_problem_both_stay(room):
    screen = room.screen
    type_homework(screen)
    screen.page.keyboard.type("7\n")  # a row that is not finished
    screen.choose("View", "Practice")
    screen.page.get_by_role("button", name="Show this step").dblclick(delay=150)
    screen.settle()
    screen.page.get_by_role("textbox", name="Score").fill("-3")
    screen.page.get_by_text("Yes", exact=True).click()

    def practice():
        score = screen.page.locator(".stForm input[type=text]").first
        screen.expect(".stForm input[type=radio]").to_be_checked()
        return screen.text(".ml-table"), screen.text(".stForm p"), score.input_value()

    assert room.survives(practice)[1:] == ("Step 2", "-3")
    for _ in range(4):
        screen.click("Show this step")
    screen.click("Watch it")
    assert cells(screen) != FIVE
    screen.choose("Exercise", "Li Hang")
    screen.type_value("Learning rate", "0.5")
    screen.settle()
    screen.reload()
    screen.choose("Exercise", "My own")
    assert cells(screen) == [*FIVE, ["7", "", ""]] and steps(screen) == 5


def test_the_lecture_stays_as_it_was_left(room):
    screen = room.screen
    screen.open("lecture?scene=spam&beat=2")
    spam = int(screen.player.get_attribute("data-scene"))
    screen.page.get_by_label("Your e-mail").fill("free prize")
    screen.press("PageDown", "PageDown")
    screen.drag(screen.page.get_by_role("slider", name="Direction"), 0.9, 0.15)
    screen.press("t", "PageDown", "PageUp")  # the clicker closes the contents, and goes on
    screen.press("PageUp", "PageUp")
    assert screen.page.get_by_label("Your e-mail").input_value() == "free prize"

    screen.open("lecture?scene=capped")
    slider = screen.page.get_by_role("slider")
    screen.drag(slider, 0.5, 1.1)
    state = room.survives(
        lambda: (screen.player.inner_text(), slider.get_attribute("aria-valuetext"))
    )
    assert state[1] == "100" and "49.5%" in state[0]
    screen.press("t")
    screen.page.locator(".ml-contents nav button").nth(spam).click()
    screen.settle()
    assert screen.text(".ml-tally") == "Wrong: 0 of 8"


def test_zero_fits_the_lectures_picture_again(screen):
    screen.open("lecture?scene=capped")
    before = screen.pixels()
    screen.point_at((200, 200))
    screen.page.mouse.wheel(0, -240)
    screen.page.mouse.move(0, 0)
    screen.settle()
    assert differs(before, screen.pixels()) > 1000
    screen.press("0")
    assert differs(before, screen.pixels()) < 100


def test_after_a_held_key_the_numbers_and_the_legend_are_those_of_its_last_step(screen):
    screen.open("?algo=pa&data=overlap&step=30")
    wanted = screen.player.inner_text()
    screen.page.emulate_media(reduced_motion="no-preference")
    screen.press("Home", *["ArrowRight"] * 30)
    screen.expect("[data-player]").to_have_attribute("data-moving", "false")
    assert screen.player.inner_text() == wanted


def test_a_reload_in_mid_play_keeps_the_place(screen):
    screen.page.emulate_media(reduced_motion="no-preference")
    screen.open("?n=200")
    screen.page.keyboard.press("Space")
    screen.page.wait_for_function("document.querySelector('[data-player]').dataset.step > 3")
    reached = screen.step
    screen.reload()
    assert reached <= screen.step < reached + 30

    screen.open("lecture")
    moving = screen.page.locator("[data-moving=true]")
    for _ in range(20):  # in a hurry, so that the address is left behind
        screen.page.keyboard.press("PageDown")
    place = [screen.player.get_attribute(f"data-{name}") for name in ("scene", "beat")]
    screen.reload()
    assert [screen.player.get_attribute(f"data-{name}") for name in ("scene", "beat")] == place
    assert not moving.count()


def test_every_key_counts_on_a_busy_machine_and_just_before_a_reload(screen):
    screen.open("?data=own&passes=1")
    screen.page.get_by_text("Type the points").click()
    screen.page.get_by_label("Row 1, x₁").wait_for()
    tools = screen.page.context.new_cdp_session(screen.page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    type_rows(screen, FIVE)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert cells(screen) == FIVE and steps(screen) == 5
    screen.page.keyboard.type("4\n4\n1")
    screen.reload()
    assert steps(screen) == 6


def test_two_tabs_keep_their_own_work(screen, context):
    other = Screen(context.new_page(), screen.server)
    screen.open(OWN)
    other.open("?data=own&points=5_5_1")
    for tab, count in ((screen, 9), (other, 3)):
        tab.page.bring_to_front()
        tab.open()
        assert steps(tab) == count
    other.page.close()


def test_back_returns_to_the_last_experiment_and_forward_to_the_next(screen):
    screen.open("?algo=pa1&n=20")
    screen.pick("Data", "moons")
    screen.go_to("Explore")
    screen.pick("Data", "rings")
    for move, data in [
        ("back", "moons"),
        ("back", "moons"),
        ("back", "blobs"),
        ("forward", "moons"),
    ]:
        getattr(screen.page, f"go_{move}")()
        screen.settle()
        shown = screen.page.get_by_role("button", name="Data:").inner_text()
        assert data in shown.lower() and screen.query.get("data", "blobs") == data


def test_two_exports_in_a_row_both_arrive(screen):
    names = []
    screen.page.on("download", lambda file: names.append(file.suggested_filename))
    screen.open("?n=8")
    screen.click("Export")
    screen.page.get_by_role("button", name="Animation: GIF").dblclick()
    screen.expect(".st-key-making").to_contain_text("Making")
    screen.click("Step table: CSV")
    assert sorted(names) == ["perceptron-blobs-animation.gif", "perceptron-blobs-steps.csv"]


@pytest.mark.parametrize(
    "refusal",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new DOMException('') } })",
    ],
    ids=["full", "forbidden"],
)
def test_a_browser_that_will_not_store_the_work_offers_its_file(screen, refusal):
    screen.page.add_init_script(refusal)
    screen.open()
    assert not screen.page.locator(".stAlert").count()  # there is nothing to lose yet
    screen.open(OWN)
    screen.expect(".st-key-unkept").to_contain_text("will not store")
    with screen.page.expect_download() as pending:
        screen.click("Save your points")
    assert from_json(pending.value.path().read_bytes()) == from_link(OWN)
    assert not screen.overflowing()


def test_damaged_storage_is_reported_and_does_no_harm(screen):
    notes = {
        "version": 1,
        "places": {"playground": {"step": "x", "cameras": [7]}},
        "unsent": [None],
    }
    spoilt = {"marginlab:/:work:index": "{", "marginlab:/:notes:all": json.dumps(notes)}
    screen.page.add_init_script(f"Object.assign(sessionStorage, {json.dumps(spoilt)})")
    screen.open()
    screen.expect("[data-testid=stToast]").to_contain_text("damaged")
    screen.press("End")
    assert screen.step == 60
