import numpy as np
import pytest

from marginlab.experiment.link import from_link
from tests.browser.screen import Screen, differs

THREE = "?algo=smo&kernel=linear&C=inf&data=own&points=3_3_1~4_3_1~1_1_-1"


def linked_rows(screen):
    listed = screen.query.get("points", "").split("\t")[0]
    return [[float(cell) for cell in row.split("_")] for row in listed.split("~") if row]


def wait_for_rows(screen, count):
    counted = """(count) =>
      (new URLSearchParams(location.search).get("points")?.split("~").length ?? 0) === count"""
    screen.page.wait_for_function(counted, arg=count)
    screen.settle()


def use(screen, action):
    screen.page.locator(f"[data-action={action}]").click()
    screen.settle()


def on_page(screen, pixel):
    box = screen.page.locator(".ml-plane canvas").first.bounding_box()
    return float(box["x"] + pixel[0]), float(box["y"] + pixel[1])


def start_drawing(screen, link):
    """Returns where on the page a point of the plane is."""
    screen.open(link)
    use(screen, "draw")
    screen.press("Home")
    to_pixel = screen.locate(from_link(link).points)
    screen.press("End")
    return lambda point: on_page(screen, to_pixel(point))


def test_every_edit_retrains_and_can_be_undone(screen):
    at, mouse = start_drawing(screen, THREE), screen.page.mouse
    line_before = screen.where("ink").mean(axis=0)
    use(screen, "snap")
    mouse.move(*at([1, 1]))
    mouse.down()
    mouse.move(*at([2.05, 1.95]), steps=4)
    screen.settle()  # while the button is still down
    assert screen.where("ink").mean(axis=0)[0] > line_before[0] + 10
    mouse.up()
    screen.wait_for_query("points", "3_3_1~4_3_1~2_2_-1")

    for tool, point, rows in [
        ("negative", [3, 1], "3_3_1~4_3_1~2_2_-1~3_1_-1"),
        ("flip", [3, 1], "3_3_1~4_3_1~2_2_-1~3_1_1"),
        ("erase", [4, 3], "3_3_1~2_2_-1~3_1_1"),
    ]:
        use(screen, tool)
        mouse.click(*at(point))
        screen.wait_for_query("points", rows)
    use(screen, "clear")
    screen.expect(".ml-sentence").to_contain_text("Add points")
    assert not len(screen.where("positive"))

    screen.press(*["Control+z"] * 5)
    screen.wait_for_query("points", "3_3_1~4_3_1~1_1_-1")
    use(screen, "redo")
    screen.wait_for_query("points", "3_3_1~4_3_1~2_2_-1")
    assert not screen.overflowing()


@pytest.mark.thorough
def test_a_finger_edits_a_cloud_which_then_follows_to_the_other_pages(browser, server):
    context = browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True)
    screen, link = Screen(context.new_page(), server), "?algo=pa&n=6"
    at, X = start_drawing(screen, link), from_link(link).points.X
    finger, middle = context.new_cdp_session(screen.page), X.mean(axis=0)
    path = [("touchStart", X[0]), ("touchMove", (X[0] + middle) / 2), ("touchMove", middle)]
    for kind, point in path:
        x, y = at(point)
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_for_rows(screen, 6)
    screen.page.touchscreen.tap(*at(X[0]))
    wait_for_rows(screen, 7)
    drawn = linked_rows(screen)
    assert np.allclose(np.array(drawn)[:, :2], [middle, *X[1:], X[0]], atol=0.06)

    for count, (page, layout) in enumerate([("Compare", "side"), ("Explore", "sweep")], start=8):
        screen.go_to(page)
        screen.expect("[data-player]").to_have_attribute("data-layout", layout)
        use(screen, "draw")
        screen.page.touchscreen.tap(*on_page(screen, (70, 90)))
        wait_for_rows(screen, count)
        assert linked_rows(screen)[:7] == drawn and not screen.overflowing()
    context.close()
    assert not screen.problems


def test_homework_is_typed_and_pasted_and_its_table_follows_the_player(screen):
    page = screen.page
    screen.open("exercises?algo=pa&data=own&points=1_2_1&shuffle=0&passes=1")
    screen.expect(".ml-step-table td:last-child").to_have_text("(1/6, 1/3, 1/6)")
    typed = [[1, 2, 1]]
    for k, line in enumerate(["{}\t{}\t{}\r\n", "{},{},{}", "({}, {}) {}", "{}; {}; {}"], start=1):
        typed.append([k, -k, (-1) ** k])
        page.evaluate("(text) => navigator.clipboard.writeText(text)", line.format(*typed[-1]))
        page.get_by_label(f"Row {k + 1}, x₁").click()
        page.keyboard.press("Control+v")
    wait_for_rows(screen, 5)
    assert linked_rows(screen) == typed
    page.get_by_label("Row 1, x₂").click()
    page.keyboard.type("1/2")
    screen.expect(".ml-step-table td:nth-child(2)").to_have_text("(1, 0.5)")

    before = screen.pixels()
    page.locator(".ml-step-table tbody tr").nth(2).click()
    screen.settle()
    assert screen.step == 3 and differs(before, screen.pixels()) > 1000
    screen.press("ArrowRight")
    assert screen.text(".ml-step-table [aria-current] td") == "4"


@pytest.mark.thorough
def test_the_table_takes_its_width_from_its_buttons_and_from_pasted_rows(screen):
    def paste(text):
        screen.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        screen.page.get_by_label("Row 1, x₁").click()
        screen.page.keyboard.press("Control+v")

    screen.open("exercises?data=own&points=1_2_1~3_1_-1")
    screen.click("Add a feature")
    screen.wait_for_query("points", "1_2_0_1~3_1_0_-1")
    paste("5\t6\n7\t8")  # no labels, so it is a block of features
    screen.wait_for_query("points", "5_6_0_1~7_8_0_-1")
    paste("1,-1\n2,1\n3,1")
    screen.wait_for_query("points", "1_-1~2_1~3_1")
    paste("1 2 3 4\t1\n5 6 7 8\t-1")
    screen.wait_for_query("points", "1_2_3_4_1~5_6_7_8_-1")
    screen.expect(".ml-typed input:last-of-type").to_be_in_viewport(ratio=1)


@pytest.mark.thorough
def test_a_question_opens_without_the_drawing_tools_that_were_left_open(screen):
    screen.open("?n=10")
    screen.click("Draw")
    screen.go_to("Questions")
    screen.page.get_by_text("How can 92% right be bad?").click()
    screen.expect("[data-player]").to_have_attribute("data-steps", "300")
    screen.expect("[data-action=draw]").to_be_visible()


@pytest.mark.thorough
def test_a_third_class_is_drawn_and_outlives_a_reload(screen):
    screen.open("?algo=softmax&n=10")
    screen.click("Draw")
    screen.click("New class")
    screen.point_at((90, 40))
    screen.page.mouse.down()
    screen.page.mouse.up()
    screen.settle()
    screen.reload()
    points = from_link(screen.page.url).points
    assert len(points.classes) == 3 and np.bincount(points.y.astype(int)).tolist() == [5, 5, 1]
    assert len(screen.where("class2"))
