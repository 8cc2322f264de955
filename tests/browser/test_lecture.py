import numpy as np
import pytest

from marginlab.export.decks import deck_file
from marginlab.lecture.shelf import deck_named
from tests.browser.screen import differs
from tests.decks import bundled_show

pytestmark = pytest.mark.thorough

# Waits for the paint that follows a key press, and describes it.
STATE = """async () => {
  for (let k = 0; k < 2; k++) await new Promise(requestAnimationFrame);
  const root = document.querySelector("[data-player]");
  const { scene, beat, step } = root.dataset;
  const ink = [...root.querySelectorAll(".ml-sheet canvas")].map((canvas) => {
    const top = Math.round(0.7 * canvas.height);
    const { data } = canvas.getContext("2d").getImageData(0, top, canvas.width, 8);
    return data.reduce((sum, value, k) => (sum + value * (k % 251)) % 1e9, 0);
  });
  const smallest = Math.min(...[...root.querySelectorAll(".ml-said p")].map(
    (p) => parseFloat(getComputedStyle(p).fontSize)));
  return { scene: +scene, beat: +beat, step, ink, smallest, words: root.innerText };
}"""


@pytest.mark.parametrize(("language", "width", "height"), [("en", 1920, 1080), ("ja", 1366, 768)])
def test_a_clicker_goes_through_the_whole_lecture_and_back(alone, language, width, height):
    alone.page.set_viewport_size({"width": width, "height": height})
    alone.open(f"lecture?lang={language}")
    scenes = bundled_show("talk", language)["scenes"]
    assert alone.player.get_attribute("data-scenes") == str(len(scenes))
    seen = []
    for number, scene in enumerate(scenes, start=1):
        for beat, press in enumerate(scene["beats"], start=1):
            state = alone.page.evaluate(STATE)
            assert (state["scene"], state["beat"]) == (number, beat)
            assert scene["headline"] in state["words"] and press["say"] in state["words"]
            assert not any(slip in state["words"] for slip in ("NaN", "undefined", "{"))
            assert all(state["ink"]) and state["smallest"] >= height / 36, scene["id"]
            assert not alone.overflowing(), scene["id"]
            seen.append(state)
            alone.page.keyboard.press("PageDown")
    for state in reversed(seen if language == "ja" else seen[-8:]):  # once is enough for the rest
        assert alone.page.evaluate(STATE) == state
        alone.page.keyboard.press("PageUp")


@pytest.mark.parametrize(("language", "is_exported"), [("en", False), ("ja", True)])
def test_a_clicker_goes_through_why_it_works_and_back(screen, tmp_path, language, is_exported):
    if is_exported:
        (page := tmp_path / "why.html").write_bytes(deck_file(deck_named("why"), "html", language))
        screen.server = page.as_uri()
    screen.open("" if is_exported else "lecture?deck=why")
    seen = []
    for number, scene in enumerate(bundled_show("why", language)["scenes"], start=1):
        for beat in range(1, len(scene["beats"]) + 1):
            state = screen.page.evaluate(STATE)
            assert (state["scene"], state["beat"]) == (number, beat)
            assert not any(slip in state["words"] for slip in ("NaN", "undefined", "{", "why."))
            assert all(state["ink"]) and not screen.overflowing(), scene["id"]
            seen.append(state)
            screen.page.keyboard.press("PageDown")
    for state in reversed(seen):
        # A legend keeps the most room that it has needed in a scene, so a picture may be lower.
        back = screen.page.evaluate(STATE)
        assert all(back["ink"]) and back | {"ink": state["ink"]} == state
        screen.page.keyboard.press("PageUp")


def test_the_audience_can_type_drag_vote_and_slide(alone):
    alone.open("lecture?scene=spam&beat=2")
    assert "+1: spam" in alone.text(".ml-mail")
    alone.page.get_by_label("Your e-mail").fill("")
    alone.page.keyboard.type("Thesis seminars in the office, cash window")
    alone.expect(".ml-mail").to_contain_text("work words: 3")
    assert "sales words: 1" in alone.text(".ml-mail") and "not spam" in alone.text(".ml-mail")

    alone.press("PageDown")
    assert alone.page.get_by_label("Type any sentence").input_value().startswith("Thesis seminars")
    alone.press("PageDown")
    assert alone.text(".ml-tally") != "Wrong: 0 of 8"
    alone.drag(alone.page.get_by_role("slider", name="Direction"), 0.9, 0.15)
    alone.expect(".ml-tally").to_have_text("Wrong: 0 of 8")
    alone.page.locator(".ml-plane canvas").click(position={"x": 150, "y": 400})
    alone.expect(".ml-tally").not_to_have_text("Wrong: 0 of 8")

    alone.press("t")
    alone.page.get_by_role("button", name="Which line is best?").click()
    alone.page.get_by_role("button", name="C", exact=True).click()
    assert not len(alone.where("accent"))
    alone.press("PageDown")
    assert alone.text(".ml-picked") == "C" and "Gap" in alone.text(".ml-stats")

    alone.press("t")
    alone.page.get_by_role("button", name="Two dials").click()
    alone.settle()
    before = alone.pixels()
    alone.drag(alone.page.get_by_role("slider"), 0.5, 0.9, release=False)
    alone.settle()
    assert differs(before, alone.pixels()) > 2000
    alone.page.mouse.up()
    alone.press("PageDown", "n")
    assert alone.player.get_attribute("data-beat") == "2"
    assert "finished run" in alone.text(".ml-notes") and not alone.overflowing()


def test_a_scene_survives_a_reload_and_a_change_of_language_and_opens_in_the_playground(screen):
    screen.open("lecture?scene=7")
    screen.press("PageDown")
    screen.wait_for_query("beat", "2")
    screen.open(screen.page.url.removeprefix(screen.server))
    assert (screen.query["scene"], screen.step) == ("three-cases", 2)
    screen.page.get_by_role("radio", name="日本語").click()
    screen.expect(".ml-headline").to_contain_text("間違いから学ぶ")
    screen.press("PageDown")
    screen.wait_for_query("beat", "3")
    assert screen.query["lang"] == "ja"
    link = screen.page.get_by_role("link", name="プレイグラウンドで開く").get_attribute("href")
    screen.open(link.removeprefix(screen.server))
    screen.click("計算")
    after = screen.text("[data-topic=weights] b").split()[1:]
    assert np.array(after, dtype=float).tolist() == [0, 3] and "誤分類" in screen.text(
        ".ml-sentence"
    )
