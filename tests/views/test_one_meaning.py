"""An experiment has the same numbers and shapes wherever it is shown."""

import json

import pytest

from marginlab.cli import main
from marginlab.experiment.link import query_string, to_query
from marginlab.export.handout import Section
from marginlab.figures.engine import evaluate
from marginlab.lecture.deck import deck_of, document_in
from marginlab.lecture.slides import slide_of
from marginlab.lecture.writing import to_toml
from marginlab.player.bundle import maker
from marginlab.player.packing import unpack
from marginlab.text import catalogue
from tests.samples import clouds, experiments
from tests.snapshots import embedded, run_gist, show_gist
from tests.views.tab import Tab

STEP = 1  # The shortest of runs has this one.
# "Add to my deck" is the browser's own script, with no tab of the player open.
CAPTURE = f"""((data) => {{
  {maker("deck/document.js")}
  {maker("deck/capture.js")}
  const {{ sceneOf, withData }} = load("deck/capture.js");
  const {{ stage }} = load("picture/figure.js").staged(show);
  const scene = sceneOf({{ stage, root: {{ querySelectorAll: () => [] }} }});
  const [deck, keys] = data ? withData({{ files: {{}} }}, data) : [{{}}, {{}}];
  return {{ ...deck, scene: [{{ ...scene, ...keys }}] }};
}})"""
# The shapes of every show's planes at one step and at the end, and of its picture of why.
SHAPES = f"""show.shows.map((each) => {{
  const {{ frames, staged }} = load("picture/figure.js");
  const figure = frames(each, [{STEP}, staged(each).stage.timeline.steps], false);
  const drawn = figure.frames.flat().filter(({{ shapes }}) => shapes.length);
  return drawn.map(({{ key, shapes }}) => [key, shapes]);
}})"""


def with_words(show):
    """The tab has these already, so a reply leaves them out."""
    return show | {"text": catalogue().section("player")}


def on_page(tab):
    return with_words(tab.show) | {"view": tab.reply["view"]}


def as_scene(tab):
    data = not tab.show["link"]["whole"] and json.loads(tab.download("scene", "json")["content"])
    document = evaluate(on_page(tab), f"{CAPTURE}({json.dumps(data)})")
    slide = slide_of(deck_of(document_in(to_toml(document).encode())), 0, catalogue())
    assert not slide["problems"]
    (press,) = slide["beats"]
    assert press["step"] == STEP or tab.show["runs"][0]["steps"] == STEP
    show = Section(slide, catalogue(), {}).show_of(press)
    if why := tab.reply["view"].get("why"):
        assert why in press["panels"]
        show["view"] |= {"why": why}
    return show


def everywhere(tab):
    view = tab.reply["view"]
    keys = f"step={STEP}&why={view.get('why', 'none')}"
    saved = {"saved.json": tab.download("experiment", "json")["content"]}
    opened = Tab("/?n=2").use("export").upload("saved", saved)
    return {
        "page": on_page(tab),
        "link": on_page(Tab(f"{tab.address}&{keys}", tab.store)),
        "scene": as_scene(tab),
        "file": on_page(opened) | {"view": view},
        "export": unpack(embedded(tab.download("page", "html", keys)["content"])),
    }


def numbers_of(show):
    return [*map(run_gist, show["runs"])]


def assert_one_meaning(tab):
    shows = everywhere(tab)
    shapes = dict(zip(shows, evaluate({"shows": [*shows.values()]}, SHAPES), strict=True))
    assert shapes["page"]
    for place, show in shows.items():
        assert numbers_of(show) == numbers_of(shows["page"]), place
        assert [key for key, _ in shapes[place]] == [key for key, _ in shapes["page"]], place
        for found, expected in zip(shapes[place], shapes["page"], strict=True):
            assert found == expected, place


@pytest.mark.parametrize("seed", range(12))
def test_a_random_experiment(seed):
    (experiment,) = experiments(seed, 1, learners=1 + (seed % 3 == 2))
    assert_one_meaning(Tab(f"/?{query_string(to_query(experiment))}&step={STEP}"))


@pytest.mark.parametrize(
    ("seed", "link"),
    list(
        enumerate(
            [
                "algo=arow&standardise=1&flip=3",
                "algo=svm&hold_out=0.5",
                "algo=logistic&algo=svm&algo=pa&hold_out=0.5&split=3",
                "algo=pa&features=bowl&why=lift",
                "algo=pa1&pair=3.1",
            ]
        )
    ),
)
def test_own_points_that_no_link_can_hold(seed, link):
    X, y = clouds(300, classes=2 + ("pair" in link), seed=seed)
    rows = (f"{a},{b},{('elm', 'oak', 'fir')[k]}\n" for (a, b), k in zip(X, y, strict=True))
    file = {"trees.csv": "height,weight,kind\n" + "".join(rows)}
    tab = Tab("/?data=own&algo=softmax").use("upload").upload("upload.file", file).use("use")
    tab.open(f"/?data=own&passes=1&{link}&step={STEP}")
    assert not tab.show["link"]["whole"]
    assert ("held_out" in tab.show["runs"][0]["curves"]) == ("hold_out" in link)
    assert_one_meaning(tab)


@pytest.mark.parametrize(
    ("address", "page", "layout"),
    [
        ("/?algo=pa&algo=svm", "compare", "side"),
        ("/?algo=pa1&vary=C", "explore", "sweep"),
        ("/exercises?algo=pa&n=5", "exercises", "steps"),
    ],
)
def test_a_link_means_the_same_in_the_app_and_to_the_command(address, page, layout, tmp_path):
    tab = Tab(address)
    assert (tab.page, tab.show["layout"]) == (page, layout) and not tab.said("warning")
    assert main(["export", address, str(tmp_path / "run.html")]) == 0
    for file in ((tmp_path / "run.html").read_bytes(), tab.download("page", "html")["content"]):
        show = unpack(embedded(file))
        assert len(show["runs"]) == len(tab.show["runs"]) and show_gist(show) == show_gist(tab.show)
