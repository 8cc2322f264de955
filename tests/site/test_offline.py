"""A site after one visit: with no host, and when it has been published again."""

import shutil

from tests.browser.screen import differs
from tests.server import free_port, host
from tests.site.conftest import PREFIX, publish_course

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def go_to(screen, name):
    screen.click("Pages")
    screen.page.get_by_role("link", name=name, exact=True).first.tap()
    screen.settle()


def evening(screen, rate, problem):
    page = screen.page
    screen.open()
    for name in ("Tour", "Lecture"):
        go_to(screen, name)
        headline = screen.text(".ml-headline")
        screen.press(*["PageDown"] * 6)
        assert screen.text(".ml-headline") != headline
    go_to(screen, "Playground")
    before = screen.pixels()
    screen.click("Settings")
    screen.type_value("Learning rate", rate)
    screen.wait_for_query("eta", rate)
    screen.click("Hide the settings")
    assert differs(before, screen.pixels()) > 500

    steps = int(screen.player.get_attribute("data-steps"))
    page.locator("[data-action=draw]").tap()
    page.locator(".ml-plane canvas").tap(position={"x": 200 + 30 * problem, "y": 20})
    screen.expect("[data-player]").to_have_attribute("data-steps", str(steps + 3))
    screen.settle()  # The picture comes before the store has written the point.

    screen.open(f"exercises?view=practice&problem={problem}", ready="[data-look=sheet]")
    while page.get_by_role("button", name="Show this step").count():
        screen.click("Show this step")
    assert "Finished" in screen.text(".lab-notice")


def test_a_students_evening_on_a_phone_and_the_same_again_offline(visit, www):
    port = free_port()
    with visit(f"http://localhost:{port}/{PREFIX}/", **PHONE) as screen:
        with host(www, port):
            evening(screen, "0.05", 1)
            screen.page.wait_for_selector("html[data-offline=ready]")
        evening(screen, "0.2", 2)
        screen.open("explore/?view=map&n=8&passes=1", ready=".lab-plot .hm")
        screen.open("exercises/?view=sheet&lang=ja", ready="[data-control], iframe")
        assert not screen.page.locator(".lab-wait").is_visible()
        screen.open("work/", ready=".lab-work")
        assert "点：42" in screen.text(".lab-work")


def test_a_new_version_takes_over_whole(visit, www, sources, tmp_path):
    folder = shutil.copytree(www / PREFIX, tmp_path / "www" / "lab")
    edited = shutil.copytree(sources, tmp_path / "course")
    deck, port = edited / "logistic-regression.toml", free_port()
    deck.write_text(deck.read_text("utf-8").replace("From verdicts", "From votes"), "utf-8")
    (folder / "syllabus.html").write_text("<link rel=icon href=data:,><h1>Week 1</h1>")
    address = f"http://localhost:{port}/lab/"

    with visit(address) as kept, visit(address, service_workers="block") as halfway:
        with host(folder.parent, port):
            kept.open("lecture/")
            kept.page.wait_for_selector("html[data-offline=ready]")
            halfway.page.route("**/engine-*.bin", lambda _: None)  # So it fetches no further.
            halfway.open()
            publish_course(edited, folder)

            # An open tab asks for a file that has gone, and goes over to the new version.
            halfway.page.get_by_role("link", name="Logistic regression").click()
            halfway.expect(".ml-headline").to_contain_text("From votes")
            assert all("404" in each for each in halfway.problems)
            halfway.problems.clear()

            kept.open("syllabus.html", ready="h1")
            kept.open("lecture/")
            assert "From votes" in kept.text(".ml-headline")
            kept.page.wait_for_selector("html[data-offline=ready]")
        kept.open("lecture/?deck=logistic-regression&utm_source=mail")  # which Python answers
        assert "From votes" in kept.text(".ml-headline")
        stored = kept.page.evaluate(
            "async () => (await (await caches.open('marginlab:/lab/')).keys()).map((r) => r.url)"
        )
        assert all((folder / each.removeprefix(address)).exists() for each in stored)
