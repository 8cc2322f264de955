from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.server import serve


def test_the_example_page_plays_and_follows_streamlits_slider(context):
    with serve(script="examples/streamlit_page.py") as (address, _), context.new_page() as page:
        screen = Screen(page, address)
        page.goto(address)
        frame = page.frame_locator("iframe")
        step_size = frame.locator("[data-topic=step]")
        expect(step_size).to_contain_text("min(0.1,")
        page.get_by_role("slider").press("ArrowLeft")
        expect(step_size).to_contain_text("min(0.09,")
        frame.get_by_role("button", name="Next", exact=True).click()
        expect(frame.locator("[data-player]")).to_have_attribute("data-step", "11")
        assert not screen.problems
