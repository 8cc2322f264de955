"""No text is cut off or lies over other text, on any page or bundled beat, at three sizes."""

from pathlib import Path

import pytest

from marginlab.cli import main
from marginlab.lecture.shelf import LECTURES, SHELF
from tests.contact_sheet import LANGUAGES, PAGES, READY, RUNS, SIZES, address_of

FINDER = Path(__file__).with_name("text-faults.js")
pytestmark = [pytest.mark.thorough, pytest.mark.parametrize("language", LANGUAGES)]


def each_size(screen):
    for name, (width, height) in SIZES.items():
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.settle()
        yield name


def test_every_page(screen, language):
    screen.page.add_init_script(path=FINDER)
    found = {}
    for name in PAGES | RUNS:
        screen.open(address_of(name, language), READY)
        for size in each_size(screen):
            screen.page.wait_for_timeout(350)  # Streamlit's header, and Plotly, follow late.
            found[name, size] = screen.page.evaluate("textFaults()")
    assert not any(found.values()), "\n".join(f"{k}: {all}" for k, all in found.items() if all)


@pytest.mark.parametrize("deck", [*LECTURES, "start"])
def test_every_beat(alone, deck, language):
    file, found = alone.folder / "deck.html", []
    assert main(["export", str(SHELF[deck].path), str(file), "--lang", language]) == 0
    alone.page.add_init_script(path=FINDER)
    alone.page.goto(file.as_uri())
    alone.page.wait_for_selector("[data-player][data-scene]")
    # The app's header takes this much of the window.
    alone.page.add_style_tag(content=".ml-page .ml-player { --above: 48px; margin-top: 56px }")
    for size in each_size(alone):
        alone.press("Home")
        beats = alone.page.evaluate("faultsOfEveryBeat()")
        found += [f"{size} {beat}: {faults}" for beat, faults in beats.items()]
    assert not found, "\n".join(found)
