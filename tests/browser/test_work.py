"""The user's work and place, put through reloads, closed tabs, restarts and other tabs."""

import io
import json
import tomllib
from zipfile import ZipFile

import numpy as np
import pytest

from marginlab.experiment.link import from_link
from marginlab.experiment.saved import from_json
from pages.site.presenter import presenter_key
from tests.browser.screen import Screen, differs
from tests.browser.test_own_points import on_page, use
from tests.samples import ROOT, two_clouds
from tests.server import serve

FIVE = [["1", "2.5", "+1"], ["-1/2", "0", "-1"], ["3", "1", "+1"], ["0", "-2", "-1"]]
FIVE += [["2", "2", "+1"]]
OWN = "?algo=pa&data=own&points=3_3_1~4_3_1~1_1_-1"
STORE = "(await import(new URL('player.js', location.href))).load('work/store.js').workStore()"
PLANT = """async ([name, records]) => {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => {
    if (name.endsWith("deck")) return request.result.createObjectStore("records");
    request.result.createObjectStore("entries", { keyPath: "id" });
    request.result.createObjectStore("parts");
  };
  await new Promise((done) => (request.onsuccess = done));
  const transaction = request.result.transaction(Object.keys(records), "readwrite");
  for (const [table, rows] of Object.entries(records)) {
    for (const row of rows) transaction.objectStore(table).put(...row);
  }
  await new Promise((done) => (transaction.oncomplete = done));
  request.result.close();
}"""


def fixture(name):
    return json.loads((ROOT / "tests/fixtures" / name).read_text("utf-8"))


def plant_old_deck(screen, records):
    """From a page of the app's own origin that runs none of its scripts."""
    screen.page.route("**/blank", lambda route: route.fulfill(body="", content_type="text/html"))
    screen.page.goto(f"{screen.server}blank")
    rows = [[value, key] for key, value in records.items()]
    screen.page.evaluate(PLANT, ["marginlab:/:deck", {"records": rows}])


def steps(screen):
    return int(screen.player.get_attribute("data-steps"))


def cells(screen):
    screen.page.locator(".ml-typed input").first.wait_for()
    values = screen.page.locator(".ml-typed input").evaluate_all("(a) => a.map((e) => e.value)")
    return [row for row in np.reshape(values, (-1, 3)).tolist() if any(row)]


def upload(screen, count, name="points.csv"):
    table = np.column_stack(two_clouds(count, apart=2))
    text = "a,b,label\n" + "\n".join(",".join(map(repr, row)) for row in table.tolist())
    screen.click("Upload a file")
    screen.offer(text.encode(), name)
    screen.click(f"Use these {count:,} points")


def draw(screen, *pixels):
    if screen.page.locator("[data-action=draw]").is_visible():
        use(screen, "draw")
    for place in [on_page(screen, pixel) for pixel in pixels]:
        screen.page.mouse.click(*place)
    screen.settle()


def listed(screen):
    """Each entry of My work, as its name and what it holds."""
    screen.page.locator(".lab-work > *").first.wait_for()
    rows = screen.page.locator("[data-piece]")
    names, abouts = (rows.locator(tag).all_inner_texts() for tag in ("h2", "h2 + p"))
    return sorted((name, about.split(" · ")[0]) for name, about in zip(names, abouts, strict=True))


def another_tab(screen, address):
    other = Screen(screen.page.context.new_page(), screen.server, remembers=True)
    other.open(address, ready=".lab[data-theme]")
    return other


def test_the_address_holds_the_view_and_back_and_forward_return_to_it(screen, browser):
    page = screen.page
    screen.open("?algo=pa1&n=20")
    screen.press("u", "u", "u")
    screen.click("Layers")
    page.locator(".ml-menu [name=trail]").check()
    page.locator(".ml-menu [name=band]").uncheck()
    screen.press("Escape")
    screen.click("Code")
    screen.point_at((200, 200))
    page.mouse.wheel(0, -240)
    page.mouse.move(0, 0)
    screen.settle()
    assert (screen.query["layers"], screen.query["panel"]) == ("-band.trail", "code")
    seen, link = screen.pixels(), page.url
    page.click("[data-action=link]")
    assert page.evaluate("navigator.clipboard.readText()") == link

    screen.pick("Data", "moons")
    screen.press("End")
    screen.go_to("Explore")
    screen.pick("Data", "rings")
    for move, data in [("back", "moons"), ("back", "moons"), ("back", "blobs")]:
        getattr(page, f"go_{move}")()
        screen.settle()
        shown = page.get_by_role("button", name="Data:").inner_text()
        assert data in shown.lower() and screen.query["data"] == data
    assert page.url == link and differs(seen, screen.pixels()) < 200
    page.go_forward()
    screen.settle()
    assert (screen.query["data"], screen.step) == ("moons", 60)

    # A link that implies another page opens that one, and Streamlit follows.
    screen.open("?algo=pa&algo=svm&step=4")
    assert "/compare?" in page.url and screen.step == 4
    screen.expect("a[aria-current=page]").to_have_text("Compare")
    page.get_by_role("radio", name="日本語").click()
    screen.expect("a[aria-current=page]").to_have_text("比較")

    stranger = Screen(browser.new_page(viewport=page.viewport_size), screen.server)
    stranger.open(link.removeprefix(screen.server))
    assert stranger.page.locator(".ml-code").is_visible() and differs(seen, stranger.pixels()) < 200
    stranger.page.close()


@pytest.mark.thorough
def test_twenty_thousand_points_and_changes_without_a_connection_are_kept(room):
    screen = room.screen
    screen.open(f"{OWN}&passes=1")
    upload(screen, 20_000)
    screen.press("Home", "u", "u", "d", "ArrowRight")
    screen.click("Code")
    assert "of 20,000" in room.survives(lambda: (screen.player.inner_text(), screen.step))[0]
    screen.go_to("Lecture")
    screen.reload()
    screen.go_to("Playground")
    assert steps(screen) == 20_000 and screen.step > 1

    screen.open(f"{OWN}&until_clean=1")
    use(screen, "draw")
    with room.cut(restart=True):
        draw(screen, (300, 60), (340, 60), (380, 60))
        screen.pick("Learner", "pa1")
        screen.expect(".lab-wait").to_contain_text("No connection")
        screen.expect(".ml-ending").to_be_hidden()
        screen.page.evaluate("dispatchEvent(new Event('pagehide'))")
        stored, address = screen.page.evaluate("JSON.stringify(sessionStorage)"), screen.page.url
        screen.page.route("**/answer?*", lambda route: route.abort())
    # It is reloaded with only what was stored while the line was down.
    screen.page.add_init_script(f"if (location.host) Object.assign(sessionStorage, {stored})")
    screen.page.unroute_all()
    screen.page.goto("about:blank")
    screen.open(address.removeprefix(screen.server))
    experiment = from_link(screen.page.url)
    assert (len(experiment.points), experiment.learner.key) == (6, "pa1")
    assert screen.step == steps(screen) == experiment.run().steps
    screen.problems[:] = [each for each in screen.problems if "ERR_FAILED" not in each]


def test_work_outlives_its_tab_and_two_tabs_never_overwrite_each_other(screen):
    screen.open("?data=own&passes=1")
    draw(screen, (100, 100), (200, 100), (300, 200))
    upload(screen, 300, "trees.csv")
    other = another_tab(screen, screen.page.url.removeprefix(screen.server))
    draw(other, (80, 60), (90, 60))
    screen.page.bring_to_front()
    draw(screen, (80, 60))
    assert (steps(screen), steps(other)) == (301, 302)
    screen.reload()
    assert steps(screen) == 301
    screen.page.goto("about:blank")

    other.page.bring_to_front()
    other.page.evaluate(
        "sessionStorage.clear(); addEventListener('pagehide', () => sessionStorage.clear())"
    )
    other.open()
    other.choose("Your stored points", "Points 1")
    assert len(from_link(other.page.url).points) == 3
    other.go_to("My work")
    assert listed(other) == [
        ("Points 1", "Points: 3"),
        ("trees.csv", "Points: 302"),
        ("trees.csv (from another tab)", "Points: 301"),
    ]

    first = other.page.locator("[data-piece]", has_text="Points 1")
    first.get_by_role("button", name="Rename").click()
    other.page.keyboard.type("<b>Mine\n")
    mine = other.page.locator("[data-piece]", has_text="<b>Mine")
    name, content = other.download(mine.get_by_role("button", name="Download"))
    assert name == "-b-Mine.json" and len(from_json(content).points) == 3
    archive = ZipFile(io.BytesIO(other.download(other.page.get_by_text("Download all"))[1]))
    sizes = sorted(len(from_json(archive.read(name)).points) for name in archive.namelist())
    assert sizes == [3, 301, 302]
    mine.get_by_role("link", name="Open").click()
    other.expect("[data-player]").to_be_visible()
    other.settle()
    assert len(from_link(other.page.url).points) == 3
    other.click("Upload a file")
    other.offer(content, "mine.json")
    assert not other.page.locator("dialog[open]").count() and steps(other) == 3

    other.go_to("My work")
    mine.get_by_role("button", name="Delete").click()
    mine.get_by_role("button", name="Delete").click()
    other.expect("[data-piece] >> nth=2").to_have_count(0)
    other.click("Delete all")
    other.page.locator("[data-look=danger]").click()
    other.expect(".lab-work").to_contain_text("nothing here yet")
    other.go_to("Playground")
    assert other.query["data"] == "blobs"
    other.page.close()
    assert not other.problems


@pytest.mark.thorough
def test_homework_and_a_half_done_problem_both_stay(screen):
    page = screen.page
    screen.open("exercises")
    screen.choose("Exercise", "My own")
    page.get_by_label("Row 1, x₁").click()
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 6})  # Every key counts on a busy machine.
    page.keyboard.type("".join(f"{cell}\n" for row in FIVE for cell in row))
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.keyboard.type("7\n")  # It is not finished, and has not been sent.
    screen.reload()
    assert cells(screen) == [*FIVE, ["7", "", ""]] and steps(screen) == 5

    page.get_by_role("radio", name="Practice").click()
    page.get_by_role("button", name="Show this step").dblclick(delay=150)
    screen.settle()
    score, yes = page.get_by_role("textbox", name="Score"), page.get_by_role("radio", name="Yes")
    score.fill("-3")
    yes.click()
    screen.reload()
    assert (screen.text("[data-control=step] span"), score.input_value()) == ("Step 2", "-3")
    assert yes.is_checked()
    score.press("Enter")
    screen.expect(".lab-notice").to_contain_text("missing")
    for _ in range(4):
        screen.click("Show this step")
    screen.click("Watch it")
    assert cells(screen) != FIVE
    screen.choose("Exercise", "Li Hang")
    screen.type_value("Learning rate", "0.5")
    screen.settle()

    later = another_tab(screen, "exercises")
    assert cells(later) == [*FIVE, ["7", "", ""]] and steps(later) == 5
    later.page.get_by_role("radio", name="Practice").click()
    later.settle()
    later.expect(".lab-notice").to_contain_text("Finished")
    later.page.close()


@pytest.mark.thorough
def test_a_reload_keeps_the_place_in_a_lecture_and_in_mid_play(screen):
    page = screen.page
    screen.open("lecture?scene=spam&beat=2")
    page.get_by_label("Your e-mail").fill("free prize")
    screen.press("PageDown", "PageDown")
    screen.open("lecture?scene=capped")
    slider = page.get_by_role("slider")
    screen.drag(slider, 0.5, 1.1)
    screen.reload()
    assert slider.get_attribute("aria-valuetext") == "100" and "49.5%" in screen.player.inner_text()
    page.go_back()
    screen.wait_for_query("scene", "by-hand")
    screen.expect("[data-scene]").to_be_visible()
    screen.settle()
    screen.press("PageUp", "PageUp")
    assert page.get_by_label("Your e-mail").input_value() == "free prize"
    for _ in range(20):  # in a hurry, so that the address is left behind
        page.keyboard.press("PageDown")
    page.evaluate("new Promise(requestAnimationFrame)")
    place = [screen.player.get_attribute(f"data-{name}") for name in ("scene", "beat")]
    screen.reload()
    assert [screen.player.get_attribute(f"data-{name}") for name in ("scene", "beat")] == place

    page.emulate_media(reduced_motion="no-preference")
    screen.open("?n=200")
    page.keyboard.press("Space")
    page.wait_for_function("document.querySelector('[data-player]').dataset.step > 3")
    reached = screen.step
    screen.reload()
    assert reached <= screen.step < reached + 30


def test_all_that_earlier_releases_stored_in_a_browser_opens(screen):
    old_deck = fixture("own-deck-v1.json")
    replaced = {"title": "Week 1", "scene": [{"id": "a", "headline": "Lost"}], "files": {}}
    old_deck["history"]["states"][:0], old_deck["history"]["at"] = [replaced], 2
    plant_old_deck(screen, old_deck)
    screen.page.evaluate(PLANT, ["marginlab:/:work", fixture("store-v1.json")])
    stored = {f"marginlab:/:work:{name}": text for name, text in fixture("work-v1.json").items()}
    notes = {"version": 1, "places": {"playground": {"step": 7, "cameras": [7]}}, "unsent": []}
    stored["marginlab:/:notes:all"] = json.dumps(notes)
    screen.page.evaluate("(stored) => void Object.assign(sessionStorage, stored)", stored)
    screen.open()
    assert from_link(screen.page.url) == from_link("algo=pa1&C=0.5&data=moons&flip=3.17")
    assert (screen.query["lang"], screen.step) == ("ja", 7)
    screen.open("work?lang=en", ready="[data-piece]")
    assert listed(screen) == [
        ("Homework 1", "Homework, points: 4"),
        ("Kept", "Deck, scenes: 1"),
        ("Oaks", "Points: 2"),
        ("Points 2", "Points: 3"),
        ("Points 3", "Points: 2"),
        ("Practice", "Problems begun: 1"),
        ("Week 1", "Deck, scenes: 1"),
        ("Week 2", "Deck, scenes: 1"),
    ]
    for name, shown in (("Oaks", ".ml-legend"), ("Week 2", ".ml-headline")):
        screen.page.get_by_role("link", name=name).click()
        screen.expect(shown).to_contain_text("oak")
        screen.go_to("My work")
    screen.page.get_by_role("link", name="Homework 1").click()
    assert [row[1] for row in cells(screen)] == ["5/2", "0", "1", "2", ""]


def test_a_browser_that_will_not_store_the_work_offers_its_file(screen):
    screen.page.add_init_script("""
        IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError") };
        Object.defineProperty(window, "sessionStorage", { get() { throw new DOMException("") } });
    """)
    screen.open(OWN)
    assert not screen.page.locator(".lab-notice").count()  # There is nothing to lose yet.
    draw(screen, (100, 100))
    screen.expect(".lab-notice").to_contain_text("will not store")
    assert not screen.overflowing()
    screen.page.get_by_role("link", name="Download it").click()
    button = screen.page.locator("[data-piece]").get_by_role("button", name="Download")
    assert len(from_json(screen.download(button)[1]).points) == 4


@pytest.fixture
def lecturer(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINLAB_DECKS", str(tmp_path / "decks"))
    with serve() as (address, _), browser.new_context() as context:
        yield Screen(context.new_page(), address)


def test_the_presenters_decks_are_files_which_others_get_only_once_shared(
    lecturer, browser, tmp_path
):
    screen, page, folder = lecturer, lecturer.page, tmp_path / "decks"

    def filed():
        return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")}

    def wait_until(is_done):
        for _ in range(200):
            if is_done():
                return
            page.wait_for_timeout(50)
        raise AssertionError(filed())

    screen.open(f"deck?key={presenter_key()}")
    page.locator("[name=title]").fill("Week 3")
    page.locator(".ml-start [data-new=text]").click()
    page.keyboard.type("Margins")
    page.locator(".ml-source summary").click()
    source = page.get_by_role("textbox", name="This scene as text")
    wait_until(lambda: "Margins" in source.input_value())
    source.fill(source.input_value().replace("Margins", "Wide margins"))
    page.locator("[name=notes]").fill("Hush")
    screen.settle()
    assert "Wide margins" in source.input_value()
    screen.click("Apply")
    wait_until(lambda: "Wide margins" in str(filed()))
    assert filed()["week-3"]["scene"][0]["notes"] == "Hush"

    screen.click("File")
    page.locator(".ml-menu [data-new=empty]").click()
    page.locator(".ml-start [data-new=text]").click()
    wait_until(lambda: len(filed()) == 2)
    page.locator("[name=title]").fill("Exam")
    wait_until(lambda: filed().keys() == {"week-3", "exam"})

    student = Screen(browser.new_page(), screen.server)
    student.open("lecture?deck=week-3")
    assert "cannot be" in student.text(".lab-notice") and "Wide" not in student.player.inner_text()

    page.evaluate(
        f"async () => {{ const s = {STORE}; await s.remove(s.entries.map((e) => e.id)) }}"
    )
    screen.open("work", ready="[data-piece] >> nth=1")  # as after the browser has evicted its store
    week = page.locator("[data-piece]", has_text="Week 3")
    week.get_by_role("switch", name="Share").check()
    week.get_by_role("link", name="deck=week-3").wait_for()
    student.open("lecture?deck=week-3")
    student.press("n")
    assert student.text(".ml-headline") == "Wide margins" and "Hush" not in student.page.content()
    student.page.close()

    screen.open("work?key=", ready=".lab-work > *")
    screen.expect(".lab-work").to_contain_text("nothing here yet")
    assert len(filed()) == 2 and not screen.problems + student.problems


def test_with_no_work_yet_one_click_leads_to_a_plane_to_draw_on(screen):
    screen.open("work", ".lab-work a")
    screen.page.get_by_role("link", name="Draw your own points").click()
    screen.page.wait_for_selector(".ml-drawing .ml-plane canvas")
    screen.settle()
    screen.page.click(".ml-plane canvas")
    screen.settle()
    screen.open("work", "[data-piece]")
    assert "Points: 1" in screen.page.inner_text("[data-piece]")
