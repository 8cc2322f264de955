import pytest

from tests.browser.screen import differs

pytestmark = pytest.mark.thorough

LIFT = "[data-why-picture=lift] canvas"


def test_rings_are_lifted_turned_and_kept_through_a_reload(screen):
    screen.open("?algo=pa1&data=rings&step=120")
    screen.click("Why it works")
    screen.click("3-D")
    screen.page.get_by_label("Lift by").select_option("bowl")
    screen.wait_for_query("features", "bowl")
    screen.wait_for_query("why", "lift")
    screen.expect(".ml-why-words").to_contain_text("wrong side: 0")
    assert screen.step == 120 and not screen.overflowing()

    first, canvas = screen.pixels(LIFT), screen.page.locator(LIFT)
    screen.drag(canvas, 0.4, 0.5, 0.6)
    screen.settle()
    dragged = int(canvas.get_attribute("aria-valuenow"))
    assert dragged > 0 and differs(first, screen.pixels(LIFT)) > 2000
    screen.press("Shift+ArrowRight", "ArrowRight")  # after a drag, the clicker still steps
    assert (int(canvas.get_attribute("aria-valuenow")), screen.step) == (dragged + 10, 121)
    screen.page.get_by_label("Lift by").focus()
    screen.press("Tab", "ArrowLeft", "ArrowLeft")
    assert (int(canvas.get_attribute("aria-valuenow")), screen.step) == (dragged - 10, 121)

    turned = screen.pixels(LIFT)
    screen.reload()
    assert differs(turned, screen.pixels(LIFT)) == 0
    screen.pick("Learner", "voted")  # which has no such picture
    assert screen.text("[data-why][aria-pressed=true]") != "3-D"
    screen.click("Curves")
    screen.page.wait_for_function("!location.search.includes('why')")


def test_a_dragged_point_moves_the_line_only_from_the_streets_edge_on(alone):
    alone.open("lecture?deck=why&scene=drag")
    box = alone.page.locator(".ml-handle").bounding_box()
    x, y, lines = box["x"] + 22, box["y"] + 22, []
    alone.page.mouse.move(x, y)
    alone.page.mouse.down()
    for across in (0, 120, 400):
        alone.page.mouse.move(x + across, y + 0.4 * across)
        alone.settle()
        lines.append({tuple(pixel) for pixel in alone.where("ink")})
    assert len(lines[0] ^ lines[1]) < 0.05 * len(lines[0]) < len(lines[0] ^ lines[2]) / 10
    alone.page.mouse.up()
    alone.press("PageDown")
    assert alone.page.locator(".ml-slider [type=text]").input_value() == "0.65"
