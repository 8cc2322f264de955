"""Each format is drawn by something that did not write it, and compared with the app's screen."""

import io
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from marginlab.export.decks import deck_file
from marginlab.export.formats import MAKERS
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from marginlab.lecture.deck import Deck
from marginlab.views.exporting import ENDINGS
from tests.browser.screen import Screen

pytestmark = pytest.mark.thorough

CELLS = 40
MOST_DIFFERENT = 0.15  # of the cells; marks and labels keep their size, whatever the plane's is
# A line, a curve, three classes, and a view of many features, each with a step to tell it from.
CASES = [
    ("algo=svm&data=overlap&n=10&passes=1&lang=ja", 7, 1),
    ("algo=kernel_pa&data=moons&n=10&passes=1", 8, 1),
    ("algo=multi_perceptron&data=clusters&n=9&passes=1", 7, 1),
    ("algo=pa&data=own&points=3_1_2_1~1_3_0_1~0_0_1_-1~-2_1_0_-1~1_-2_2_-1&passes=1", 4, 1),
]


@pytest.fixture
def viewer(context):
    viewer = Screen(context.new_page())
    yield viewer
    viewer.page.close()


def rendered(content, ending, viewer, folder, frame=0):
    if ending == "pdf":
        return pypdfium2.PdfDocument(content)[0].render(2.5).to_pil().convert("RGB")
    if ending in ("png", "gif"):
        (image := Image.open(io.BytesIO(content))).seek(frame)
        return image.convert("RGB")
    (file := folder / f"export.{ending}").write_bytes(content)
    if ending == "html":
        viewer.open(file.as_uri())
        return Image.fromarray(viewer.pixels().astype(np.uint8))
    viewer.page.goto(file.as_uri())
    return Image.open(io.BytesIO(viewer.page.locator("svg").screenshot())).convert("RGB")


def plane_of(image, box):
    """The part that shows this box of the data. The regions tint the whole of a plane."""
    tinted = np.asarray(image).min(axis=2) < 250
    rows, columns = (
        np.flatnonzero(tinted.sum(axis=k) > 0.9 * tinted.sum(axis=k).max()) for k in (1, 0)
    )
    x, y = columns[[0, -1]].mean(), rows[[0, -1]].mean()
    scale = min(np.ptp(columns) / box["width"], np.ptp(rows) / box["height"])
    across, down = scale * box["width"] / 2, scale * box["height"] / 2
    return cells_of(image.crop((x - across, y - down, x + across, y + down)))


def cells_of(image):
    return np.asarray(image.resize((CELLS, CELLS), Image.Resampling.BOX)).astype(int)


def difference(ours, theirs):
    """The share of cells with another hue. Darkness depends on how thick a line is drawn."""
    hues = [cells - cells.mean(axis=2, keepdims=True) for cells in (ours, theirs)]
    return (np.abs(hues[0] - hues[1]).max(axis=2) > 7).mean()


@pytest.mark.parametrize(("link", "step", "other"), CASES, ids=range(len(CASES)))
def test_every_format_shows_the_step_on_screen(screen, viewer, tmp_path, link, step, other):
    subject = replace(linked_subject(link), curves=False).seen(step=step)
    show = subject.show()

    def plane(content, ending, steps=(step,), frame=step):
        box = evaluate(show, f'load("picture/plane.js").everything(show, ...{[*steps]})')
        return plane_of(rendered(content, ending, viewer, tmp_path, frame * (ending == "gif")), box)

    screen.open(f"?{link}&step={step}")
    Image.fromarray(screen.pixels().astype(np.uint8)).save(shot := io.BytesIO(), "png")
    on_screen = plane(shot.getvalue(), "png")
    planes = {
        ending: plane(MAKERS[kind](subject, ending, iter), ending)
        for kind in ("page", "figure")
        for ending in ENDINGS[kind]
    }
    scene = {"headline": "", "run": link.removesuffix("&lang=ja"), "at": step}
    planes["handout"] = plane(deck_file(Deck([scene]), "pdf", "en"), "pdf")
    if show["runs"][0]["points"]["X"].shape[1] == 2:  # A moving view makes room for every step.
        planes["gif"] = plane(MAKERS["animation"](subject, "gif", iter), "gif")
    found = {name: difference(each, on_screen) for name, each in planes.items()}
    assert max(found.values()) < MOST_DIFFERENT, found

    earlier = MAKERS["figure"](subject.seen(step=other), "png", iter)
    assert difference(plane(earlier, "png", [other]), on_screen) > MOST_DIFFERENT


@pytest.mark.parametrize(
    ("kind", "link"),
    [
        ("filmstrip", "algo=multi_mira&data=wine&all_features=1&all_classes=1&passes=1"),
        ("figure", "algo=pa&algo=smo&algo=arow&data=moons&n=12"),
        ("figure", "algo=smo&kernel=linear&n=10&why=hulls"),
    ],
    ids=range(3),
)
def test_a_whole_sheet_is_the_same_in_every_format(viewer, tmp_path, kind, link):
    """With its charts, its legend and all its planes. The test above vouches for the PNG."""
    sheets = {
        ending: rendered(MAKERS[kind](linked_subject(link), ending, iter), ending, viewer, tmp_path)
        for ending in ENDINGS[kind]
    }
    for ending in ("svg", "pdf"):
        apart = np.abs(cells_of(sheets[ending]) - cells_of(sheets["png"])).max(axis=2)
        assert (apart > 12).mean() < 0.02, ending
