from tests.files import matlab, workbook
from tests.views.tab import Tab

SURVIVORS = "Survived,Age,Fare,<i>Port\n0,22,7.25,S\n1,38,71.3,C\n1,26,7.9,S\n0,35,8.05,C\n"
TREES = "a,b,c,label\n1.5,2,7,fir\n0.5,4,1,oak\n3.5,1,2,elm\n2.5,3,9,oak\n4.5,0,4,fir\n"
FLOWERS = (
    "Trial\nid;![a](x);b;kind\n1;1,5;2;**p**\n2;0,5;1;q\n3;2,5;?;q\n4;3,5;3;r\n5;1,0;4;**p**\n"
)


def uploaded(content, address="/?data=own"):
    return Tab(address).use("upload").upload("upload.file", {"points.csv": content})


def buttons(tab):
    return tab.labels("button")[: tab.labels("button").index(tab.find("upload")["label"])]


def used(tab):
    assert "dialog" not in tab.use("use").reply
    return tab.own


def test_an_upload_is_previewed_changed_and_kept():
    tab = uploaded(FLOWERS)
    notes = tab.said("plain")
    assert "`![a](x)`" in notes and "`**p**` is −1" in notes and "missing value" in notes
    tab.use("Class +1", "**p**").use("Class −1", "").use("Feature across", 2)
    assert not tab.store
    points = tab.use("use").use("algo.0", "pa1").own
    assert points.X.tolist() == [[2, 1.5], [1, 0.5], [3, 3.5], [4, 1]]
    assert points.y.tolist() == [1, -1, -1, 1] and tab.experiment.points == points
    assert [piece["name"] for piece in tab.store.values()] == ["points.csv"]


def test_a_bad_file_leaves_the_experiment_alone():
    tab = uploaded("1,2,1\n3,4,0\n5,6,7,1\n", "/?data=own&points=1_2_1~3_4_-1")
    assert "row 3 has 4 cells" in tab.said("error")
    assert tab.act("use").experiment.points.X.tolist() == [[1, 2], [3, 4]]


def test_a_large_file_is_offered_a_subsample_which_the_address_cannot_wipe():
    rows = "".join(f"{k % 7}.5,1.{k},{k % 2}\n" for k in range(20_001))
    tab = uploaded(rows, "/?data=own&algo=smo").use("subsample").use("use")
    assert "cannot carry" in tab.said("caption")
    tab.open("/?algo=kernel_pa&data=own")
    assert len(tab.own) == 20_000 and "past this learner's limit" in tab.said("error")


def test_a_doubtful_label_is_asked_for_before_any_points_can_be_used():
    tab = uploaded(SURVIVORS)
    assert "Which column is the label?" in tab.said("info")
    assert buttons(tab) == ["Survived", "<i>Port"] and tab.find("Label")["value"] is None
    assert tab.table[:2] == [
        ["Row", "Survived", "Age", "Fare", "<i>Port"],
        ["2", "0", "22", "7.25", "S"],
    ]
    points = used(tab.use("<i>Port"))
    assert (points.features, points.classes) == (("Survived", "Age"), ("C", "S"))


def test_the_menu_answers_too():
    assert used(uploaded(SURVIVORS).use("Label", 0)).y.tolist() == [-1, 1, 1, -1]


def test_doubtful_features_are_asked_for():
    tab = uploaded("2104,1.5,2.5,1\n1416,3.5,1.5,0\n1534,2.5,4.5,1\n8521,0.5,1.25,0\n")
    assert buttons(tab) == ["#1 & #2", "#0 & #1"]
    assert used(tab.use("#0 & #1")).X[0].tolist() == [2104, 1.5]


def test_a_clear_file_asks_nothing():
    assert buttons(uploaded(SURVIVORS.replace("Survived", "label"))) == ["Use these 4 points"]


def test_a_second_file_takes_none_of_the_choices_about_the_first():
    tab = uploaded(SURVIVORS).use("Label", 0).upload("upload.file", {"trees.csv": TREES})
    assert tab.find("Label")["value"] == "3"


def test_a_refusal_about_a_column_shows_the_cells():
    tab = uploaded("a,b,c\n1,2 cm,1\n3,4 cm,0\n5,6 cm,1\n")
    assert "column `b` holds cells such as `2 cm`" in tab.said("error")
    assert tab.table[1] == ["2", "1", "2 cm", "1"]


def test_a_refusal_about_a_row_shows_that_row():
    tab = uploaded("1.5,2,1\n3.5,4,0\n" * 50 + "5,6,7,1\n")
    assert "row 101" in tab.said("error") and tab.table[-1] == ["101", "5", "6", "7", "1"]


def test_a_label_can_be_chosen_after_a_refusal_to_guess_it():
    tab = uploaded("a,b,c\n1.5,2.5,0.5\n3.5,4.5,1.5\n5.5,6.5,2.5\n")
    assert "No column looks like classes" in tab.said("error")
    assert not tab.use("Label", 2).said("error") and used(tab).classes == ("0.5", "1.5")


def test_a_sheet_that_is_refused_leaves_the_others_on_offer():
    rows = [[1.5, 2.5, 1], [3.5, 0.5, 0]]
    tab = uploaded(workbook(lambda book: book["vast"].cell(9, 3000, 1), vast=rows, small=rows))
    assert "3,000 columns" in tab.said("error")
    assert len(used(tab.use("Sheet or matrix", "small"))) == 2


def test_every_feature_and_class_is_kept_on_request_but_for_columns_left_out():
    tab = uploaded(TREES)
    for label in ("All 3 features", "All 3 classes"):
        assert tab.find(label)["value"] is False
        tab.use(label, True)
    assert tab.table[0] == ["Row", "a", "b", "c", "label", "Read as"]
    points = used(tab.use("upload.left_out", [1]))
    assert (points.features, points.classes) == (("a", "c"), ("elm", "fir", "oak"))


def test_the_second_feature_can_be_done_without():
    assert used(uploaded(TREES).use("Feature up", -1).use("Feature across", 2)).features == ("c",)


def test_a_second_pair_of_matrices_is_offered_as_the_held_out_points():
    content = matlab(X=[[1.5, 2], [3, 4], [5, 0]], y=[1, 0, 0], Xval=[[9, 8], [7, 6]], yval=[0, 1])
    unseen = used(uploaded(content).use("Class +1", 0.0).use("Feature across", 1)).held_out
    assert (unseen.X.tolist(), unseen.y.tolist()) == ([[8, 9], [6, 7]], [1, -1])
    assert used(uploaded(content).use("Held-out points", "")).held_out is None


def test_another_sheet_forgets_the_choices_about_the_last():
    rows = [[1, 2.25, "yes"], [0, 1.5, "no"], [1, 0.5, "no"]]
    tab = uploaded(workbook(one=[["a", "b", "label"], *rows], two=[["p", "q", "label"], *rows]))
    assert tab.use("upload.label", 0).find("upload.label")["value"] == "0"
    assert used(tab.use("upload.sheet", "two")).features == ("p", "q")
