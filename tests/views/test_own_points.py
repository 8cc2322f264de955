"""A user's points are kept, and nothing that replaces them destroys them."""

from dataclasses import replace

import numpy as np
import pytest

from marginlab import Points, from_link, read_points
from marginlab.data.own import NO_POINTS
from marginlab.experiment.saved import from_json
from tests.files import matlab
from tests.samples import clouds, two_clouds
from tests.views.tab import Tab


def some_points(count, seed=0):
    X, y = two_clouds(count, seed=seed)
    return Points(X, y.astype(float))


def rows(points):
    return sorted(np.column_stack([points.X, points.y]).tolist())


def with_file(tab, points):
    lines = "".join(f"{a},{b},{y:.0f}\n" for a, b, y in np.column_stack([points.X, points.y]))
    return tab.use("upload").upload("upload.file", {"points.csv": lines}).use("use")


def with_own(count):
    return Tab("/?data=own&passes=1").draw(some_points(count))


def on_screen(tab):
    points = tab.show["runs"][0]["points"]
    return Points(points["X"], points["y"].astype(float))


@pytest.mark.parametrize(
    "replacing",
    [
        lambda tab: with_file(tab, some_points(300, seed=1)),
        lambda tab: tab.draw(NO_POINTS).draw(some_points(1, seed=1)),
        lambda tab: tab.type([]).type("1,1,1"),
        lambda tab: tab.act("stored.points", None).type("1,1,1"),
        lambda tab: tab.open("/?data=own&points=1_1_1").type("1,1,1 2,2,-1"),
        lambda tab: tab.use("data", "moons").draw(tab.experiment.points),
    ],
    ids=["upload", "clear", "empty table", "new sheet", "link", "drawing on a cloud"],
)
def test_replaced_points_stay_as_their_own_piece_with_their_preparation(replacing):
    tab = with_own(300).use("preparation.0.standardise", True)
    newer = replacing(tab).own
    assert tab.contents("points") == [some_points(300), newer]
    tab.choose_piece(tab.ids("points")[0])
    assert tab.contents("points") == [newer, tab.own] and tab.experiment.preparation.standardise
    assert len(on_screen(tab)) == 300


def test_small_edits_and_a_look_at_a_cloud_begin_no_other_piece():
    tab = with_own(30).draw(some_points(30).take(np.arange(29))).use("data", "xor")
    assert len(on_screen(tab.use("data", "own"))) == 29 and len(tab.store) == 1


def test_points_outlive_the_tab_and_an_address_names_its_own_piece():
    tab = with_own(250)
    address = tab.address
    with_file(tab, some_points(260, seed=1))
    assert len(on_screen(Tab("/?data=own", tab.store))) == 260
    assert on_screen(Tab(address, tab.store)) == some_points(250)


def test_an_address_from_another_browser_never_shows_or_changes_this_ones_points():
    mine = with_own(5)
    tab = Tab(with_own(250).address, mine.store)
    assert "carries no points" in tab.said("warning") and tab.show["layout"] == "blank"
    tab.draw(some_points(6))
    assert [len(points) for points in tab.contents("points")] == [5, 6]


def test_going_back_to_fewer_points_leaves_the_piece_whole():
    tab = Tab("/?data=own").type("1,1,1")
    earlier = tab.address
    tab.type("1,1,1 2,2,-1 3,3,1").open(earlier)
    assert len(tab.experiment.points) == 1
    tab.type("1,1,1 9,9,-1")
    assert [len(points) for points in tab.contents("points")] == [3, 2]


@pytest.mark.parametrize("points", ["", "1_2_1", "1_2_1~3_4_-1"])
@pytest.mark.parametrize(
    "page", ["compare?view=side", "compare?view=luck&seeds=2", "explore?", "explore?view=map"]
)
def test_own_points_however_few_work_on_the_other_pages(page, points):
    tab = Tab(f"/{page}&data=own&points={points}&algo=pa1")
    assert not tab.said("error") and (tab.show or tab.labels("chart"))
    assert len(tab.experiment.points) == points.count("_") / 2


@pytest.mark.parametrize("standardise", [False, True])
def test_an_edit_of_a_subsample_changes_only_what_was_edited(standardise):
    tab = with_own(2500)
    tab.open(f"{tab.address}&subsample=2000&standardise={standardise}")
    fewer = on_screen(tab).take(np.arange(1, 2000))
    whole = tab.draw(fewer).own
    assert len(whole) == 2499 and on_screen(tab) == fewer
    if standardise:  # The points that are left out are in the same new coordinates.
        assert np.abs(whole.X.std(axis=0) - 1).max() < 0.02
    else:
        assert len({*map(tuple, rows(some_points(2500)))} - {*map(tuple, rows(whole))}) == 1

    more = replace(fewer, X=np.vstack([fewer.X, [9, 9]]), y=np.append(fewer.y, 1))
    assert rows(tab.draw(more).own) == sorted([*rows(whole), [9, 9, 1]])
    assert on_screen(tab).X[-1].tolist() == [9, 9]
    assert len(tab.draw(NO_POINTS).contents("points")[-1]) == 2500


def test_a_large_table_is_sent_only_while_its_group_is_open():
    tab = with_own(800)
    assert not [each for each in tab.controls if each["kind"] == "points"]
    tab.unfolded = ["type"]
    assert len(tab.act("refresh").cells) == 801 and tab.reply["hasSameShow"]


def test_half_typed_rows_are_kept_and_a_refused_paste_costs_only_itself():
    tab = Tab("/?data=own").type("1,5/2,+1 7", [{"text": "0\t0\t-1", "row": 2, "column": 0}])
    cells = [["1", "5/2", "+1"], ["7", "", ""], ["0", "0", "-1"]]
    assert Tab(tab.address, tab.store).cells[:3] == cells and len(tab.own) == 2
    tab.type([*cells, ["4", "4", "1"]], [{"text": "1", "row": -1, "column": 0}])
    assert tab.said("error") and len(tab.own) == 3


@pytest.mark.parametrize(
    ("d", "labels"), [(1, "-1 1"), (5, "-1 1"), (1, "-1 0 1"), (2, "1 2 3"), (4, "a b c 猫")]
)
def test_points_of_any_shape_survive_a_link_the_store_a_file_and_a_download(d, labels):
    names = labels.split()
    X, y = clouds(20, d, len(names))
    cells = [[*map(str, x), names[k]] for x, k in zip(X, y, strict=True)]
    tab = Tab("/?algo=softmax&data=own").type(cells)
    points = tab.own
    assert (points.X == X).all() and (points.class_numbers == y).all()
    assert tab.experiment.points == points and Tab("/?data=own", tab.store).cells == cells
    assert from_json(tab.download("experiment", "json")["content"]) == tab.experiment
    download = tab.download("points", "csv")["content"]
    assert read_points(download, features="all", classes="all") == points


def test_a_files_held_out_points_survive_a_link_the_store_a_saved_file_and_typing():
    X, y = [[1.5, 2], [3, 0.5], [0, 1]], [1, 0, 0]
    content = matlab(X=X, y=y, Xval=[[9, 8], [7, np.nan], [5, 4]], yval=[0, 1, 1])
    tab = Tab("/?data=own").use("upload").upload("upload.file", {"a.mat": content}).use("use")
    points = tab.own
    assert (points.held_out.X.tolist(), points.held_out.y.tolist()) == ([[9, 8], [5, 4]], [-1, 1])
    assert from_link(tab.link).points == points
    assert from_json(tab.download("experiment", "json")["content"]).points == points
    assert tab.type("1.5,2,1 3,7,0").own.held_out == points.held_out
    assert not tab.type("1.5,1 3,0").own.held_out and "no longer fit" in tab.said("info")


def test_a_third_label_waits_for_a_multi_class_learner():
    tab = Tab("/?data=own").type("1,2,a 3,4,b 5,0,c")
    assert not len(tab.own) and "a, b, c" in tab.said("warning").replace("`", "")
    assert tab.use("algo.0", "multi_perceptron").experiment.points.classes == ("a", "b", "c")


def test_a_single_row_keeps_its_label_among_the_classes_of_the_start():
    tab = Tab("/?algo=multi_perceptron&data=own").type("-2,3,1,2")
    experiment = tab.experiment.adjusted(initial=[[-2, 2, 1, 0], [0, 3, 4, 0], [1, 4, -2, 0]])
    assert experiment.run().weights[-1, 1:, :3].tolist() == [[2, 0, 3], [-1, 7, -1]]


def test_a_new_column_replaces_nothing_and_a_removed_one_leaves_the_points_as_they_were():
    tab = Tab("/?data=own").type("1,2,1 3,4,-1")
    plane = tab.own
    assert tab.type("1,2,0,1 3,4,0,-1").own.dimension == 3 and len(tab.store) == 1
    line = tab.type("1,2,1 3,4,-1").type("1,1 3,-1").own
    assert line.dimension == 1 and tab.contents("points") == [plane, line]


@pytest.mark.parametrize("page", ["/", "/compare", "/exercises"])
def test_a_downloaded_piece_opens_where_points_are_uploaded(page):
    file = Tab("/?algo=pa1&C=2&data=own&points=3_3_1~1_0_-1").download("experiment", "json")
    tab = Tab(f"{page}?data=own&points=5_5_1").type("5,5,1 6,6,-1 7,7,1").use("upload")
    tab.upload("upload.file", {"mine.json": file["content"]})
    assert "dialog" not in tab.reply and tab.own.X.tolist() == [[3, 3], [1, 0]]
    assert tab.show["runs"][0]["settings"] == "C = 2" and len(tab.store) == 2
