"""A teacher's own deck: built in the editor, served from a file, presented, and embedded."""

import io
import json
import os
import shutil
import sys
import tomllib

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from marginlab.cli import main
from marginlab.experiment.link import from_link
from marginlab.lecture.deck import load_deck
from marginlab.lecture.staging import whole_show
from marginlab.text import catalogue
from pages.site.presenter import presenter_key
from tests.browser.screen import Screen, differs
from tests.browser.test_work import OWN, plant_old_deck, upload
from tests.files import matlab
from tests.samples import ROOT, two_clouds
from tests.server import free_port, listening

FIXTURE = ROOT / "tests/fixtures/deck-v1.toml"
REVEAL = ROOT / "node_modules/reveal.js/dist"


def capture(screen, said):
    screen.page.locator("[data-action=capture]").dblclick()
    screen.expect(".lab-capture p").to_contain_text(said)


def act(screen, name):
    screen.page.locator(f"[data-action={name}]:visible").first.click()
    screen.settle()


def headlines(screen):
    return screen.page.locator(".ml-face > b").all_inner_texts()


def shared(screen, kind, path):
    act(screen, "share")
    with screen.page.expect_download() as pending:
        screen.page.locator(f"[data-share={kind}]").click()
    pending.value.save_as(path)
    screen.press("Escape")
    return path


def place(screen):
    return [int(screen.player.get_attribute(f"data-{name}")) for name in ("scene", "beat", "step")]


def test_a_captured_race_keeps_its_held_out_points_and_texts(screen, tmp_path):
    def offer(opening, content, closing):
        screen.click(opening)
        screen.offer(content, "mine")
        screen.click(closing)

    screen.open(f"compare{OWN}&algo=svm")
    X, y = two_clouds(300, apart=1)
    offer("Upload a file", matlab(X=X, y=y, Xval=-X[:9], yval=y[:9]), "Use these 300 points")
    screen.press("End")
    screen.reload()
    capture(screen, "scene 1")
    screen.go_to("Words")
    content = "".join(f'{k % 2}\ttext, "number" {k}\n' for k in range(60)).encode()
    offer("Use my texts…", content, "Use these 60 texts")
    capture(screen, "scene 2")
    screen.open("deck")
    screen.page.locator(".ml-strip button").first.click()
    screen.settle()
    assert all(len(screen.where(f"run{k}", ".ml-preview .ml-plane canvas", k)) for k in (0, 1))

    deck = load_deck(shared(screen, "deck", tmp_path / "deck.toml"))
    race, words = (each["pictures"][0]["runs"] for each in whole_show(deck, catalogue())["scenes"])
    assert len(race) == 2 and np.array_equal(race[1]["points"]["X"], X)
    unseen = race[1]["points"]["heldOut"]
    assert np.array_equal(unseen["X"], -X[:9]) and np.array_equal(unseen["y"], y[:9])
    assert [len(words[0]["words"][part]["y"]) for part in ("training", "heldOut")] == [48, 12]


@pytest.mark.thorough
def test_a_deck_is_built_from_the_pages_outlives_its_tab_and_comes_back_from_its_file(
    screen, context, tmp_path
):
    page = screen.page
    screen.open(f"{OWN}&passes=1&step=2")
    upload(screen, 300)
    screen.press("Home", "u", "u")
    step = screen.step
    screen.point_at((300, 300))
    page.mouse.wheel(0, -120)
    page.click("[data-tab=code]")
    capture(screen, "scene 1")
    for name, number in (("Compare", 2), ("Explore", 3), ("Exercises", 4)):
        screen.go_to(name)
        capture(screen, f"scene {number}")
    page.get_by_role("link", name="Open my deck").click()
    screen.expect("[data-layout=editor]").to_have_attribute("data-scene", "4")
    screen.settle()
    assert screen.page.locator(".ml-preview .ml-step-table").is_visible()

    page.locator(".ml-strip button").first.click()
    page.locator("[name=headline]").fill(r"Mine, with $\tau$")
    screen.settle()
    assert screen.step == step and page.locator(".ml-preview .ml-headline .ml-maths").is_visible()
    page.locator(".ml-preview").click(position={"x": 5, "y": 5})
    screen.press("ArrowRight", "ArrowRight")
    page.locator("[data-action=add_beat]").dblclick()
    page.keyboard.type("Two *later*")
    page.locator(".ml-beat[aria-current=true]").get_by_label("Question").select_option("predict")
    screen.settle()
    assert screen.text(".ml-preview .ml-said em") == "later" and screen.step == step + 2
    act(screen, "beat_up")
    act(screen, "duplicate")
    act(screen, "down")
    page.locator(".ml-strip li").last.drag_to(page.locator(".ml-strip li").first)
    screen.settle()
    built = headlines(screen)
    assert [name[:4] for name in built] == ["Perc", "Mine", "PA ·", "Mine", "PA"]
    page.locator("[data-action=bin]").dblclick()
    screen.settle()
    assert len(headlines(screen)) == 4

    other = Screen(context.new_page(), screen.server, remembers=True)
    other.open("deck")
    other.press("Control+z")
    assert headlines(other) == built
    saved = shared(other, "deck", tmp_path / "deck.toml")
    other.page.close()
    page.bring_to_front()
    expect(page.locator(".ml-strip li")).to_have_count(5)

    homework, mine, race, _, sweep = whole_show(load_deck(saved), catalogue())["scenes"]
    assert np.array_equal(
        mine["pictures"][0]["runs"][0]["points"]["X"], two_clouds(300, apart=2)[0]
    )
    assert [press["step"] for press in mine["beats"]] == [step + 2, step + 3, step]
    assert mine["beats"][0]["panels"] == ["plane", "curves", "code"] and mine["beats"][2]["zoom"]
    assert len(race["pictures"][0]["runs"]) == 3 and "sweep" in sweep["pictures"][0]
    assert homework["beats"][0]["panels"] == ["plane", "steps", "code"]
    page.locator("[name=deck]").set_input_files(FIXTURE)
    screen.expect(".ml-message").to_contain_text("is in My work")
    page.locator("[name=deck]").set_input_files(saved)
    screen.expect(".ml-strip li:nth-child(2)").to_contain_text("Mine")
    again = shared(screen, "deck", tmp_path / "again.toml")
    assert tomllib.loads(again.read_text("utf-8")) == tomllib.loads(saved.read_text("utf-8"))


@pytest.mark.thorough
def test_a_stored_deck_is_edited_without_a_server_and_presented_after_a_restart(room):
    screen, page = room.screen, room.screen.page
    plant_old_deck(screen, json.loads((FIXTURE.with_name("own-deck-v1.json")).read_text("utf-8")))
    screen.open("deck")
    assert page.locator(".ml-image img").evaluate("(image) => image.naturalWidth") == 4
    say = page.get_by_label("Beat 1")
    say.fill(r"$\frac{1$")
    screen.expect(".ml-problem").to_contain_text("Scene 1, “A kept picture”: say: this formula")
    page.locator("[name=deck]").set_input_files(
        {"name": "a.toml", "mimeType": "text/plain", "buffer": b"[["}
    )
    screen.expect(".ml-message").to_contain_text("Line 1 is not valid TOML")
    screen.problems.remove(
        "Failed to load resource: the server responded with a status of 400 (Bad Request)"
    )
    page.locator("[name=scene]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": b"x"}
    )
    screen.expect(".ml-message").to_contain_text("“a.png” is not a PNG")
    page.get_by_label("Question").select_option("own")
    page.get_by_label("Right answer").select_option("No")
    page.get_by_label("Choices, one").fill("Maybe\nYes\nNo")
    expect(page.get_by_label("Right answer")).to_have_value("3")
    page.get_by_label("Question").select_option("none")
    act(screen, "add_scene")
    page.locator(".ml-menu [data-new=borrow]").click()
    page.locator(".ml-borrow [data-scene=three-cases]").dblclick()
    screen.press("Escape")
    assert len(headlines(screen)) == 2
    page.locator(".ml-strip button").first.click()
    with room.cut(restart=True):
        say.fill("Typed in the dark")
        screen.expect(".ml-message").to_contain_text("no connection")
    screen.expect(".ml-said").to_have_text("Typed in the dark")
    page.get_by_role("link", name="Present").click()
    screen.expect("[data-layout=lecture] .ml-said").to_have_text("Typed in the dark")
    screen.settle()
    screen.press("PageDown", "PageDown")
    screen.reload()
    assert place(screen) == [2, 2, 2]
    page.get_by_role("link", name="Edit").click()
    screen.expect("[data-layout=editor][data-loading='0']").to_have_attribute("data-scene", "2")


@pytest.mark.thorough
def test_a_served_file_follows_its_edits_and_shows_a_slip_on_its_own_scene(context, tmp_path):
    deck, port = tmp_path / "week.toml", free_port()
    text = '[[scene]]\nheadline = "One"\nnotes = "Hush"\n'
    text += '[[scene]]\nheadline = "Two"\nrun = "algo=pa"\nat = 3\n'
    deck.write_text(text)
    screen = Screen(context.new_page(), f"http://localhost:{port}/")
    command = [sys.executable, "-m", "marginlab", f"--port={port}", f"--lecture={deck}"]
    with listening(command, port):
        screen.open("lecture?key=")
        screen.press("n")
        assert screen.text(".ml-notes").startswith("Only the presenter sees")
        screen.open(f"lecture?key={presenter_key()}")
        screen.press("n")
        assert screen.text(".ml-notes") == "Hush" and "key" not in screen.query
        screen.press("n", "PageDown")
        deck.write_text(text.replace("at = 3", "at = 12").replace('"One"', '"One"\nsai = ""'))
        screen.expect("[data-player]").to_have_attribute("data-step", "12")
        screen.press("PageUp")
        assert "Did you mean “say”" in screen.text(".ml-problem")
        deck.write_text(text + "[[")
        screen.expect(".ml-problem").to_contain_text("Line 8")
        deck.write_text(text)
        screen.expect(".ml-problem").to_be_hidden()
        screen.wait_for_query("deck", "week")
        screen.press("PageDown")
        for value in ("0.5", "2"):  # the slider was never moved, so it follows the file
            deck.write_text(text.replace('pa"', f'pa1&n=9&C={value}"\nvary = "C"'))
            screen.expect(".ml-sweep-slider [type=range]").to_have_attribute(
                "aria-valuetext", value
            )
            screen.press("PageUp", "PageDown")
        screen.open("lecture?scene=capped")  # a released link still means the talk
        assert screen.player.get_attribute("data-scenes") == "35" and not screen.problems
        screen.page.close()


@pytest.fixture
def offline(context, tmp_path):
    """A page with no server, and a way to export into its folder."""
    screen = Screen(context.new_page(), f"{tmp_path.as_uri()}/")
    screen.export = lambda source, name, *more: main(
        ["export", str(source), str(tmp_path / name), *more]
    )
    yield screen
    screen.page.close()
    assert not screen.problems


@pytest.mark.thorough
def test_the_presenters_tools_work_in_the_offline_file(offline):
    screen, page = offline, offline.page
    screen.export(FIXTURE, "deck.html", "--notes")
    screen.open("deck.html")
    with page.expect_popup() as pending:
        screen.press("s")
    window = pending.value
    expect(window.locator(".ml-upcoming")).to_contain_text("two")
    window.keyboard.press("PageDown")
    screen.settle()
    assert place(screen) == [2, 1, 1] and "Some notes" in window.locator(".ml-now").inner_text()
    assert (
        page.locator(".ml-maths").evaluate_all("(all) => all.map((one) => one.naturalWidth > 0)")
        == [True] * 3
    )
    screen.press("PageDown")
    expect(window.locator(".ml-upcoming")).to_contain_text("An update")
    expect(window.locator(".ml-clock")).not_to_have_text("0:00")
    screen.reload(ready="[data-steps]")
    (window,) = (each for each in page.context.pages if each.title() == "Presenter")
    window.get_by_role("button", name="Back", exact=True).click()
    screen.settle()
    assert place(screen) == [2, 1, 1]
    window.close()

    scripted = screen.pixels()
    screen.press("e", "PageDown", "PageDown")
    screen.point_at((200, 150))
    page.mouse.wheel(0, -240)
    page.mouse.move(0, 0)
    assert place(screen) == [2, 1, 3]
    screen.press("r")
    assert place(screen) == [2, 1, 1] and not differs(scripted, screen.pixels())

    def red_at(x, y):
        red, green, _ = Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((x, y))
        return red > 2 * green + 50

    screen.press("p")
    page.mouse.move(700, 30)
    page.mouse.down()
    page.mouse.move(900, 30)
    page.mouse.up()
    screen.press("o", "PageUp")
    assert not red_at(800, 30)
    page.mouse.move(1000, 40)
    screen.press("PageDown")
    assert red_at(800, 30) and red_at(1000, 40)
    screen.press("c", "o", "b")
    assert not np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB")).any()
    screen.press("PageDown")
    assert (
        place(screen) == [2, 1, 1]
        and not page.locator(".ml-blank").is_visible()
        and not red_at(800, 30)
    )


@pytest.mark.thorough
def test_every_scene_of_the_example_fits_a_projector_and_a_phone(offline):
    offline.export(ROOT / "examples/logistic-regression.toml", "deck.html")
    offline.open("deck.html")
    for _ in range(17):
        assert not offline.overflowing(), place(offline)
        offline.press("PageDown")
    assert place(offline)[0] == 10
    offline.page.set_viewport_size({"width": 390, "height": 720})
    for _ in range(17):
        offline.press("PageUp")
        assert offline.page.evaluate("document.documentElement.scrollWidth") <= 390, place(offline)


def test_nothing_in_a_deck_runs(offline, tmp_path):
    attack = "<img src=x onerror=window.ran=1></script><script>window.ran=1</script>"
    attack += " [a](javascript:ran=1)"
    svg = '<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1" width="9" height="9">'
    svg += "<script>top.ran=1</script></svg>"
    texts = "".join(
        f"{key} = '{attack}'\n" for key in ("headline", "chapter", "notes", "say", "alt", "id")
    )
    deck = f"title = '{attack}'\n[[scene]]\n{texts}choices = ['{attack}']\ntable = [['{attack}']]\n"
    (tmp_path / "a.toml").write_text(f"{deck}image = 'a.svg'\n[files]\n'a.svg' = '{svg}'")
    offline.export(tmp_path / "a.toml", "a.html")
    offline.open("a.html")
    offline.press("n", "t")
    assert (
        offline.text(".ml-headline") == attack
        and offline.page.locator(".ml-image img").is_visible()
    )
    assert not offline.page.evaluate("window.ran") and not offline.page.locator("a[href]").count()


@pytest.mark.thorough
def test_in_reveal_js_a_scene_and_a_run_take_the_clicker_and_pass_it_on(offline, tmp_path):
    if not REVEAL.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `npm install` for reveal.js")
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(REVEAL / name, tmp_path)
    offline.export(FIXTURE, "scene.html", "--scene", "own")
    offline.export(link := "algo=pa&n=2&passes=1", "run.html")
    frame = (
        '<section><iframe src="{}.html" data-autoplay width="900" height="500"></iframe></section>'
    )
    (tmp_path / "slides.html").write_text(
        '<link rel="stylesheet" href="reveal.css"><div class="reveal"><div class="slides">'
        f"<section>a</section>{frame.format('scene')}{frame.format('run')}<section>z</section></div></div>"
        '<script src="reveal.js"></script><script>Reveal.initialize({transition: "none"})</script>'
    )
    page = offline.page
    page.goto(f"{offline.server}slides.html")
    scene, run = (
        page.frame_locator(f"[src='{name}.html']").locator("[data-steps]")
        for name in ("scene", "run")
    )
    for each in (scene, run):
        each.wait_for(state="attached")

    def press(key, times, slide, holder):
        for _ in range(times):
            page.keyboard.press(key)
        there = """([k, source]) => Reveal.getIndices().h === k
          && (document.activeElement.getAttribute("src") ?? "") === source"""
        page.wait_for_function(there, arg=[slide, holder], timeout=5000)

    press("PageDown", 1, 1, "scene.html")
    press("PageDown", 4, 1, "scene.html")
    expect(scene).to_have_attribute("data-beat", "5")
    press("PageDown", 1, 2, "run.html")
    press("PageDown", from_link(link).run().steps + 1, 3, "")
    press("PageUp", 1, 2, "run.html")
    press("PageUp", 3, 1, "scene.html")
    press("PageUp", 5, 0, "")
