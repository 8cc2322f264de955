"""Someone who has only the address."""

import pytest
from playwright.sync_api import expect

from learners import EVERY_LEARNER
from marginlab.data import SOURCES
from marginlab.experiment.first_run import FIRST_RUN, FIRST_STEP
from marginlab.experiment.link import from_link
from marginlab.text import catalogue
from tests.browser.screen import Screen, differs
from tests.decks import bundled_show
from tests.samples import ROOT

TEXT = catalogue()
CONTROLS = ":is(button, a, input, select, summary):visible"
SMALLEST_TYPE = """(root) => Math.min(...[...root.querySelectorAll("td, th, dd, li, p")]
  .filter((each) => each.checkVisibility() && each.innerText)
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def test_the_end_of_the_first_run_speaks_of_its_last_line(screen):
    trace = FIRST_RUN.run()
    assert (trace.y * trace.scores(trace.X) > 0).all()
    screen.open()
    screen.press("End")
    assert screen.text(".ml-sentence") == "Finished: every point is on its own side."


def test_the_first_screen_says_what_it_is_and_explains_its_words(screen):
    screen.open()
    assert screen.text("h1") == "Margin Lab" and screen.step == FIRST_STEP
    assert screen.page.locator(".ml-primary:visible").all_inner_texts() == ["Play"]
    assert screen.page.locator(CONTROLS).count() <= 30 and not screen.overflowing()
    assert not any(word in screen.player.inner_text() for word in ("bound", "w·x", "Layers"))

    before = screen.pixels()
    screen.drag(screen.page.get_by_role("slider", name="Learning rate"), 0.6, 0.35)
    screen.settle()
    assert differs(before, screen.pixels()) > 3000 and screen.step == FIRST_STEP
    screen.type_value("Learning rate", "1")
    screen.settle()
    assert screen.text(".ml-sentence") == "Point 11 was on the wrong side, so the line moved."

    card = screen.page.get_by_role("tooltip")
    screen.page.locator(".ml-sentence [data-term=mistake]").hover()
    expect(card).to_have_text(TEXT("player.term.mistake.says"))
    screen.page.get_by_role("img", name="margin").hover()  # on the picture itself
    expect(card).to_have_text(TEXT("player.term.margin.says"))
    screen.page.get_by_role("link", name="Take the").press("Tab")
    expect(card).to_have_text(TEXT("player.term.sample.says"))
    screen.press("Escape")
    expect(card).to_be_hidden()

    screen.page.get_by_role("button", name="Data:").click()
    expect(screen.page.locator(".ml-chooser figure canvas")).to_have_count(len(SOURCES) - 1)
    screen.page.locator("[value=moons]").dblclick(delay=40)  # the curve lies under it
    screen.wait_for_query("data", "moons")
    assert screen.step == FIRST_STEP
    screen.page.get_by_role("button", name="Learner:").dblclick()
    names = screen.page.locator(".ml-chooser section b:visible")
    expect(names).to_have_count(6)
    assert {"Logistic regression", "SVM by SMO"} < {*names.all_inner_texts()}
    screen.page.get_by_role("searchbox").fill("pa-ii")
    assert names.all_inner_texts() == ["PA-II"]
    screen.page.get_by_role("searchbox").fill("")
    screen.click("All learners")
    expect(names).to_have_count(len(EVERY_LEARNER))


@pytest.mark.thorough
def test_the_language_follows_the_browser_until_one_is_chosen(browser, server):
    with browser.new_context(locale="ja-JP") as context:
        with Screen(context.new_page(), server, remembers=True) as first:
            first.open()
            assert "学ぶ" in first.text(".lab-nav") and "直線" in first.text(".ml-sentence")
            first.page.get_by_role("radio", name="English").click()
            first.expect(".lab-nav").to_contain_text("Learn")
        with Screen(context.new_page(), server, remembers=True) as second:
            second.open("compare")
            assert "Learn" in second.text(".lab-nav") and "Point" in second.text(".ml-sentence")


@pytest.mark.thorough
def test_what_was_opened_stays_open(screen, context):
    screen.open()
    for name in ("Arithmetic", "More settings", "More"):
        screen.page.get_by_role("button", name=name, exact=True).click()
    screen.page.get_by_text("Shape the data").click()
    screen.settle()
    size = screen.page.locator(".ml-arithmetic").get_attribute("style")
    screen.go_to("Lecture")
    screen.reload()
    screen.go_to("Playground")
    assert screen.page.locator(".ml-arithmetic").get_attribute("style") == size
    for selector in (".ml-arithmetic", "[data-action=layers]", "[aria-label='Label noise']"):
        screen.expect(selector).to_be_visible()

    kept = (ROOT / "tests/fixtures/preferences-v1.json").read_text("utf-8")
    screen.page.evaluate("(kept) => (localStorage['marginlab:preferences'] = kept)", kept)
    later = Screen(context.new_page(), screen.server, remembers=True)
    later.open()
    for selector in (".ml-code", ".ml-weights", "[data-action=layers]", "[aria-label^=Target]"):
        later.expect(selector).to_be_visible()
    later.page.close()


@pytest.mark.thorough
def test_the_tour_leads_from_the_first_screen_back_to_its_run(screen):
    screen.open()
    screen.page.get_by_role("link", name="Take the").click()
    screen.page.locator("[data-guided][data-scene='1']").wait_for()
    screen.press("PageDown", "PageDown")
    assert "10 of 20" in screen.text(".ml-tally")
    box = screen.page.locator(".ml-plane canvas").bounding_box()
    for handle, (across, down) in enumerate([(0.72, 0.1), (0.26, 0.8)]):
        screen.page.locator(".ml-handle").nth(handle).hover()
        screen.page.mouse.down()
        screen.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
        screen.page.mouse.up()
    screen.expect(".ml-tally").to_contain_text("All 20")
    screen.press("PageDown", "PageDown", "PageDown", "PageDown")
    screen.click("It stays")
    assert screen.text("[data-right]") == "✓ It moves up"

    beats = [beat for scene in bundled_show("start", "en")["scenes"] for beat in scene["beats"]]
    for beat in beats[8:]:
        screen.click("Next")
        assert beat["say"] in screen.text(".ml-said") and not screen.overflowing()
    last = screen.text(".ml-said")
    screen.page.get_by_role("button", name="Open the Playground").click()
    screen.page.locator("[data-layout=single][data-steps]").wait_for()
    screen.settle()
    assert from_link(screen.page.url) == FIRST_RUN and screen.step == FIRST_STEP
    assert screen.text("h1") == "Margin Lab" and "Playground" in last


@pytest.mark.thorough
def test_a_question_leads_to_its_number_which_the_back_row_can_read(screen):
    screen.open("questions")
    assert all(screen.pixels(".ml-card canvas", k).std() > 10 for k in (0, 7))
    screen.page.get_by_role("link", name="What does overfitting look like?").click()
    screen.expect("td[data-column=held_out]").to_have_text("12.3%")
    screen.settle()
    assert "against 12%" in screen.text(".lab-notice")
    assert screen.player.evaluate(SMALLEST_TYPE) < 15
    screen.click("Large")
    for page in ("Playground", "Explore", "Exercises", "Compare"):
        screen.go_to(page)
        screen.press("End")
        assert not screen.page.get_by_text("against 12%").count()
        assert screen.player.evaluate(SMALLEST_TYPE) >= 15, page
        assert screen.player.evaluate("(root) => parseFloat(getComputedStyle(root).fontSize)") > 21
        assert not screen.overflowing(), page
    screen.press("l")
    screen.expect("[data-player]").to_have_attribute("data-form", "wide")
