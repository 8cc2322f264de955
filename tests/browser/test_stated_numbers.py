"""What the player says is true of what it draws, and is what the thing that opened it promised."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from marginlab.analysis.measures import is_imbalanced, number, percent
from marginlab.experiment.link import from_link
from marginlab.export.formats import MAKERS
from marginlab.export.subject import Subject, linked_subject
from marginlab.lecture.script import NAMES
from tests.browser.screen import Screen, differs
from tests.samples import CANCELLING, experiments

pytestmark = pytest.mark.thorough


@pytest.fixture
def player(context, tmp_path):
    """Opens a subject, or a link, as an offline page."""
    screen, file = Screen(context.new_page()), tmp_path / "page.html"

    def show(subject, **changes):
        subject = linked_subject(subject) if isinstance(subject, str) else subject
        file.write_bytes(MAKERS["page"](subject.seen(**changes), "html", iter))
        screen.open(file.as_uri())
        return screen

    yield show
    screen.page.close()
    assert not screen.problems


def scoreboard(screen):
    rows = screen.page.locator(".ml-scoreboard tr").all_inner_texts()
    heads, *cells = ([" ".join(cell.split()) for cell in row.split("\t")] for row in rows)
    return [dict(zip(heads, row, strict=True)) for row in cells]


def worked_out(single, step):
    """A row of the scoreboard, from the definitions."""
    trace, points = single.run(), single.points
    step = min(step, trace.steps) if single.learner.is_online else trace.steps
    judged, where = (points.held_out, "Held-out") if points.held_out else (points, "Training")
    right = (trace.scores(judged.X, step) >= 0) == (judged.y > 0)
    row = {f"{where} error": percent(np.mean(~right)), "Margin": "–", "Gap": "–"}
    if points.held_out and is_imbalanced(points.y):
        row[f"{where} recall +1"] = percent(right[judged.y > 0].mean())
    if trace.weights is not None and (length := np.hypot(*trace.weights[step, :2])):
        band, nearest = single.learner.band, (points.y * trace.scores(points.X, step)).min()
        if band.positive + band.negative and not band.power:
            row["Margin"] = number((band.positive + band.negative) / 2 / length)
        if nearest >= 0:
            row["Gap"] = number(nearest / length)
    return row


def test_the_scoreboard_of_any_race_follows_the_definitions(player):
    talk = from_link("algo=perceptron&algo=svm&algo=pa&algo=smo")
    for race, step in zip([talk, *experiments(5, 2, 4)], [180, 7, 20], strict=True):
        screen = player(Subject.of(race), step=step)
        for single, row in zip(race.each(), scoreboard(screen), strict=True):
            assert worked_out(single, screen.step).items() <= row.items()


def test_runs_of_one_learner_go_by_what_differs(player):
    screen = player("algo=svm&algo=svm&margin.2=2&algo=pa&algo=pa&flip=49", step=180)
    names = [row["Learner"] for row in scoreboard(screen)]
    assert names == ["SVM, λ = 1", "SVM, λ = 2", "3 · PA", "4 · PA"]
    assert not screen.overflowing()


def test_the_last_disagreement_says_that_it_is_the_last(player):
    link = "algo=perceptron&algo=pa"
    first, second = (single.run().misclassified() for single in from_link(link).each())
    last = np.flatnonzero(np.not_equal(first, second).any(axis=0))[-1] + 1
    screen = player(link, step=last - 1)
    assert screen.page.locator("[data-action=disagree]").is_enabled()
    screen.press("x", "x")
    assert screen.step == last and screen.page.locator("[data-action=disagree]").is_disabled()


def test_a_sweep_is_as_long_as_the_run_that_is_chosen(player):
    screen = player("algo=pa1&vary=n")
    assert screen.text(".ml-position") == "Step 180 of 180 · pass 3"
    screen.drag(screen.page.get_by_role("slider", name="Points"), 0.5, 1.1)
    screen.settle()
    assert screen.text(".ml-position") == "Step 6,000 of 6,000 · pass 3"


def test_numbers_that_disagree_read_differently(player):
    trace = from_link("algo=smo&data=moons").run(explain=True)
    screen = player("algo=smo&data=moons", step=trace.steps)
    assert screen.text(".ml-sentence").startswith("The final model")
    assert number(trace.biases[-1], 4) in screen.text("[data-topic=weights]")
    screen.press("ArrowLeft", "ArrowRight")
    expect(screen.page.locator(".ml-ending")).to_be_hidden()
    text = screen.text("[data-topic=wanted_bias]")
    first, second = map(float, re.findall(r"-?\d\.\d+", text.replace("−", "-")))
    values = trace.workings.values
    assert first - second == pytest.approx(values["F_i"][-1] - values["F_j"][-1], rel=0.05)


def test_the_averaged_perceptron_draws_the_line_that_judged(player):
    link = "algo=averaged&data=overlap"
    experiment, bare = (
        from_link(link),
        dict.fromkeys(["boundary", "ghost", "arrow", "labels"], False),
    )
    to_pixels = player(link, layers=bare).locate(experiment.points)
    screen = player(link, step=57, layers=bare)
    w1, w2, b = experiment.run().iterates[56]
    up = np.linspace(-2.9, -2.4, 20)
    inked, along = screen.where("ink"), to_pixels(np.column_stack([-(w2 * up + b) / w1, up]))
    assert len(inked) and max(np.hypot(*(inked - at).T).min() for at in along) < 8
    assert "working line" in screen.text(".ml-legend") and "working line" in screen.text(
        ".ml-sentence"
    )


def test_the_band_and_the_rings_are_the_rules_own(player):
    link = "algo=kernel_perceptron&data=moons&n=20"
    without = player(link, step=60, layers={"band": False}).pixels()
    screen = player(link, step=60)
    assert differs(without, screen.pixels()) == 0 and "margin" not in screen.text(".ml-legend")
    screen = player(CANCELLING, step=5)
    assert "No line" in screen.text(".ml-note")
    assert (
        differs(screen.pixels(), player(CANCELLING, step=5, layers={"rings": False}).pixels()) > 300
    )


def test_the_offline_player_opens_as_it_was_seen_and_has_its_name(player):
    link = "algo=pa1&C=0.5&data=moons&n=30"
    whole = len(player(link).where("positive"))
    screen = player(link, layers={"band": False}, zoom={"x": 0, "y": 0, "width": 1, "height": 1})
    assert len(screen.where("positive")) < whole / 3
    assert screen.text(".ml-heading") == "PA-I C = 0.5 · Moons, Points = 30"
    boxes = screen.page.locator(".ml-menu input").evaluate_all(
        "(all) => all.map((b) => [b.name, b.checked])"
    )
    assert not dict(boxes)["band"] and {*dict(boxes), "fresh"} == set(NAMES["layers"])


@pytest.mark.parametrize(
    ("address", "remedy", "measure"),
    [
        ("?data=imbalanced&step=40", "Resample the minority", "Held-out balanced error"),
        ("explore?algo=pa&data=wine", "Standardise →", "Cross-validated held-out error"),
    ],
)
def test_a_remedy_lands_at_the_end_on_the_number_that_it_promised(screen, address, remedy, measure):
    screen.open(address)
    screen.page.get_by_role("button", name="What is holding this run back?").click()
    button = screen.page.get_by_role("button", name=remedy)
    promised = button.inner_text().split()[-1]
    assert measure in screen.text("dialog[open]")
    button.click()
    screen.expect(".ml-facts").to_contain_text(re.compile(f"{measure}[^%]* {promised}"))
    assert screen.step == int(screen.player.get_attribute("data-steps"))


def test_a_cell_that_was_cut_short_says_so_and_opens_on_its_number(screen):
    screen.open("explore?algo=smo&data=overlap&n=30&view=map", ready=".heatmap-label")
    cell = screen.page.locator(".heatmap-label").filter(has_text="*").first
    stated = cell.text_content().removesuffix("*")
    screen.page.wait_for_timeout(500)  # Plotly draws once more, at its final width
    cell.hover(force=True)
    screen.expect(".hovertext").to_contain_text("cut short at step 1,652")
    screen.page.mouse.down()
    screen.page.mouse.up()
    screen.expect("[data-player]").to_have_attribute("data-step", "1652")
    expect(screen.page.locator(".ml-chart-heading").last).to_contain_text(f"held-out {stated}")
