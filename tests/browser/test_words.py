import pytest

pytestmark = pytest.mark.thorough
PASTED = "spam, Win <b>free</b> cash\nwork, Free lunch today\nspam, Cash prize\nwork, Team lunch"


def test_own_texts_are_stepped_asked_raced_and_never_lost(room):
    screen = room.screen
    screen.open("words")
    assert "score of −2" in screen.text(".ml-sum") and not screen.overflowing()
    screen.click("Use my texts")
    screen.unfold("Paste or type")
    screen.page.get_by_role("textbox", name="A label and").fill(PASTED.replace("work", "spam"))
    screen.click("Read them")
    screen.expect("dialog[open] [role=alert]").to_contain_text("spam")
    screen.page.get_by_role("textbox", name="A label and").fill(PASTED)
    screen.click("Read them")
    screen.click("Use these 4 texts")
    assert screen.step == 1 and "<" in screen.text(".ml-tinted")
    assert not screen.page.locator(".ml-tinted b").count()

    screen.press("End")
    screen.page.locator(".ml-ranking button", has_text="lunch").click()
    screen.expect(".ml-history").to_contain_text("Free lunch today")
    screen.click("Ask")
    screen.page.keyboard.type("cash upfront")
    screen.settle()
    assert screen.step == 12  # its letters are not the player's keys
    screen.expect(".ml-tabs-lens .ml-sum").to_contain_text("→ spam")
    screen.expect(".ml-tabs-lens [data-unknown]").to_contain_text("upfront")

    screen.click("Export")
    offer = screen.page.get_by_role("group", name="Word weights at this step")
    assert screen.download(offer.get_by_role("button"))[0].endswith("-words-step-12.csv")
    screen.press("Escape")

    screen.click("Race another learner")
    screen.go_to("Playground")
    screen.go_to("Words")
    room.survives(lambda: (screen.step, screen.text(".ml-left"), screen.text(".ml-tabs-lens")))
    assert screen.page.locator(".ml-left .ml-sum").count() == 2
