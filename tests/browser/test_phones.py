"""Students follow along on phones. Every touch here goes through the browser's own input."""

import numpy as np
import pytest

from tests.browser.screen import Screen, differs

pytestmark = pytest.mark.thorough

UPRIGHT, SIDEWAYS = {"width": 390, "height": 720}, {"width": 844, "height": 340}
PAGES = {
    "en": ["Playground", "Compare", "Explore", "Exercises", "Tour", "Lecture", "Questions"],
    "ja": ["プレイグラウンド", "比較", "探索", "演習", "ツアー", "講義", "疑問集"],
}
# Wholly in the window, and under nothing else.
IN_VIEW = """(all) => all.length > 0 && all.every((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const over = document.elementFromPoint((left + right) / 2, bottom - 3);
  const holder = each.closest(".ml-sheet") ?? each;
  const inside = left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight;
  return inside && holder.contains(over);
})"""
COVERED = """() => [...document.querySelectorAll(".ml-note, .ml-ending")].some((banner) => {
  const a = banner.getBoundingClientRect();
  return a.height > 0 && [...document.querySelectorAll(".ml-plane canvas")].some((canvas) => {
    const b = canvas.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  });
})"""


class Phone(Screen):
    def __init__(self, page, server):
        super().__init__(page, server)
        self.tools = page.context.new_cdp_session(page)

    def swipe(self, selector, across, down, start=(0.6, 0.5), while_held=lambda: None):
        box = self.page.locator(f"{selector}:visible").first.bounding_box()
        x, y = box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"]
        for share in (*np.linspace(0, 1, 7), None):
            kind = "touchEnd" if share is None else "touchMove" if share else "touchStart"
            points = [] if share is None else [{"x": x + share * across, "y": y + share * down}]
            if share is None:
                self.page.wait_for_timeout(120)  # or the page would be flung on
                while_held()
            self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.settle()

    def tap(self, selector):
        self.page.locator(f"{selector}:visible").first.tap()
        self.settle()

    def scrolled(self, selector=".lab-scroller"):
        return self.page.locator(selector).first.evaluate("(each) => each.scrollTop")

    def scroll_to(self, top):
        self.page.locator(".lab-scroller").evaluate(f"(main) => main.scrollTo(0, {top})")

    def sees(self, *selectors):
        return all(self.page.locator(each).evaluate_all(IN_VIEW) for each in selectors)

    def sees_page(self):
        """Whether the page, and not the drawer, is at the top of the window's left side."""
        return self.page.evaluate("!!document.elementFromPoint(100, 70).closest('.lab-scroller')")

    def visit(self, name):
        self.page.locator(f'a[href]:has-text("{name}")').first.dispatch_event("click")
        self.settle()


@pytest.fixture(scope="module")
def handsets(browser):
    context = browser.new_context(
        viewport=UPRIGHT, has_touch=True, is_mobile=True, reduced_motion="reduce"
    )
    context.new_page()  # keeps the window open
    yield context
    context.close()


@pytest.fixture
def phone(handsets, server):
    with Phone(handsets.new_page(), server) as phone:
        yield phone


@pytest.mark.parametrize("language", PAGES)
def test_every_page_fits_either_way_up_and_a_swipe_changes_nothing(phone, language):
    phone.open(f"?lang={language}")
    for name in PAGES[language]:
        phone.visit(name)
        for size in (UPRIGHT, SIDEWAYS):
            phone.page.set_viewport_size(size)
            phone.scroll_to(0)
            phone.settle()
            layout, where = phone.player.get_attribute("data-layout"), (name, size)
            assert phone.page.locator(".lab-scroller").evaluate(
                "(e) => e.scrollWidth <= e.clientWidth"
            )
            if layout != "gallery":
                words = (
                    [".ml-said"] if layout == "lecture" else [".ml-sentence"] * (size == UPRIGHT)
                )
                assert phone.sees(".ml-plane canvas", "[data-action=next]", *words), where
                assert not phone.page.evaluate(COVERED), where
            assert not any(
                word in phone.player.inner_text() for word in ("Space", "lick", "クリック")
            )
            room = phone.page.locator(".lab-scroller").evaluate(
                "(e) => e.scrollHeight - e.clientHeight"
            )
            state = (
                phone.step,
                phone.page.locator(".ml-sheet canvas").first.evaluate("(c) => c.toDataURL()"),
            )
            phone.swipe(".ml-sheet canvas", 4, -70)
            after = (
                phone.step,
                phone.page.locator(".ml-sheet canvas").first.evaluate("(c) => c.toDataURL()"),
            )
            assert after == state and phone.scrolled() >= min(room, 30) - 1, where
        phone.page.set_viewport_size(UPRIGHT)


def test_a_vertical_swipe_scrolls_and_a_sideways_one_or_a_tap_acts(phone):
    phone.open("?algo=svm")
    assert "Tap" in phone.text(".ml-sentence")
    phone.tap("[data-action=next]")
    phone.tap("[data-action=next]")
    phone.swipe(".ml-scrubber", 0, -80)
    assert phone.step == 2 and phone.scrolled() > 30
    phone.tap("[data-tab=curves]")
    phone.scroll_to(2000)
    bottom = phone.scrolled()
    phone.swipe(".ml-chart canvas", -5, 80)
    assert phone.step == 2 and phone.scrolled() < bottom
    phone.swipe(".ml-scrubber", 60, 3, start=(0.2, 0.5))
    assert 60 < phone.step < 130
    phone.tap(".ml-sentence [data-term=sample]")
    assert phone.sees(".ml-sentence") and "halo" in phone.text("[data-player] .ml-definition")

    phone.tap(".lab-opener")
    phone.swipe(".ml-cover", 3, -80, start=(0.2, 0.5))
    assert "eta" not in phone.query and phone.scrolled(".lab-sidebar") > 30
    page_seen = []
    phone.swipe(".ml-cover", -60, 0, while_held=lambda: page_seen.append(phone.sees_page()))
    assert page_seen == [True] and not phone.sees_page()
    phone.page.wait_for_function("location.search.includes('eta=')")

    phone.tap(".lab-nav > button")
    phone.tap("a[href$=questions]")
    phone.expect(".lab-nav a").to_be_hidden()
    phone.page.get_by_role("link", name="What does C trade?").tap()
    phone.page.locator(".ml-scoreboard").wait_for()
    phone.page.go_back()
    phone.page.wait_for_function("document.querySelector('.lab-scroller')?.scrollTop > 1000")


def test_full_screen_scrolls_and_only_a_point_holds_the_page_while_drawing(phone):
    phone.open("?algo=arow&data=own&points=0_0_1~2_2_-1~-2_-2_1&step=1")
    phone.press("f")
    phone.swipe(".ml-plane canvas", 0, -150)
    assert phone.scrolled("[data-player]") > 60
    phone.press("f")
    phone.tap("[data-action=draw]")
    phone.scroll_to(0)
    (x, y), box = np.median(phone.where("negative"), axis=0), phone.pixels().shape
    phone.swipe(".ml-plane canvas", 0, 60, start=(x / box[1], y / box[0]))
    phone.page.wait_for_function("!location.search.includes('~2_2_-1')")
    points = phone.query["points"]
    assert phone.scrolled() == 0
    phone.swipe(".ml-plane canvas", 0, -60, start=(0.85, 0.8))
    assert phone.scrolled() > 30 and phone.query["points"] == points


def test_the_lecture_starts_each_beat_at_the_top_and_next_stays_put(phone):
    phone.open("lecture?scene=by-hand")
    before = phone.pixels()
    phone.swipe(".ml-handle", -20, -120, start=(0.5, 0.5))
    assert differs(before, phone.pixels()) > 1000 and phone.scrolled() == 0
    places = set()
    for _ in range(5):
        phone.swipe(".ml-headline", 0, -40)
        phone.tap("[data-action=next]")
        assert phone.sees(".ml-headline")
        places.add(str(phone.page.locator("[data-action=next]").bounding_box()))
    assert len(places) == 1
    phone.open("lecture?scene=margin")
    phone.tap("[data-action=tools]")
    phone.tap(".ml-correction summary")
    assert phone.sees(".ml-correction .ml-menu", "[data-action=next]", "[data-action=tools]")


def test_one_tap_loads_a_cell_of_the_heat_map(phone):
    phone.page.set_viewport_size(UPRIGHT | {"height": 640})
    phone.open("explore?algo=svm&data=overlap&n=20&view=map", ready=".heatmap-label")
    cells = phone.page.locator(".heatmap-label")
    left, right = (cells.nth(k).bounding_box() for k in (57, 58))
    assert left["x"] + left["width"] <= right["x"] and left["height"] > 11
    phone.swipe(".lab-plot", 0, -60, start=(0.4, 0.5))
    assert phone.query["view"] == "map"
    stated = cells.nth(57).text_content()
    cells.nth(57).tap(force=True)
    phone.expect(".ml-sweep-charts").to_contain_text("held-out")
    exact = phone.text(".ml-sweep-charts").rpartition("held-out")[2].strip(" %\n")
    assert float(exact) == pytest.approx(float(stated.strip("%")), abs=0.5)


@pytest.mark.parametrize(
    ("address", "width", "height"),
    [
        ("?algo=cw&step=180", 1366, 650),
        ("?algo=smo", 820, 1100),
        ("compare?flip=3&step=90", 1024, 768),
    ],
)
def test_a_small_window_cuts_no_number_short(screen, address, width, height):
    screen.page.set_viewport_size({"width": width, "height": height})
    screen.open(address)
    whole = "[data-tab=why], [data-tab=evaluation]"  # These hide the others.
    tabs = screen.page.locator(f"[data-tab]:not({whole})").all()[1:]
    for tab in tabs + screen.page.locator(f":is({whole}):visible").all():
        tab.click()
        screen.settle()
        cut = """(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1
          || parseFloat(getComputedStyle(each).fontSize) < 12).map((each) => each.innerText)"""
        shown = screen.page.locator(":is(.ml-chart-heading, .ml-board, .ml-arithmetic):visible")
        assert shown.evaluate_all(cut) == [] and not screen.page.evaluate(COVERED)
        assert screen.page.locator("[data-action=next]").evaluate_all(IN_VIEW)
