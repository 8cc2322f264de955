import re

from streamlit.testing.v1 import AppTest

from tests.files import matlab, workbook

SURVIVORS = "Survived,Age,Fare,<i>Port\n0,22,7.25,S\n1,38,71.3,C\n1,26,7.9,S\n0,35,8.05,C\n"
TREES = "a,b,c,label\n1.5,2,7,fir\n0.5,4,1,oak\n3.5,1,2,elm\n2.5,3,9,oak\n4.5,0,4,fir\n"


def page():
    from pages.shared.session import current_session
    from pages.shared.upload import upload_button

    upload_button(current_session())


def uploaded(content):
    app = AppTest.from_function(page, default_timeout=60).run()
    app.button(key="upload").click().run()
    data = content.encode() if isinstance(content, str) else content
    app.file_uploader[0].set_value(("points", data, "text/csv")).run()
    assert not app.exception
    return app


def menu(app, label):
    return next(box for box in app.selectbox if box.label == label)


def buttons(app):
    return [button.label for button in app.button if button.key != "upload"]


def preview(app):
    (html,) = app.get("html")
    rows = re.findall("<tr>(.*?)</tr>", html.proto.body)
    return [re.findall("<t[hd]>(.*?)</t[hd]>", row) for row in rows]


def used(app):
    app.button(key="upload-use").click().run()
    return app.session_state.session.experiment.points


def test_a_doubtful_label_is_asked_for_before_any_points_can_be_used():
    app = uploaded(SURVIVORS)
    assert "Which column is the label?" in app.markdown[0].value
    assert buttons(app) == ["`Survived`", "`<i>Port`"] and menu(app, "Label").value is None
    assert preview(app)[:2] == [
        ["Row", "Survived", "Age", "Fare", "&lt;i&gt;Port"],
        ["2", "0", "22", "7.25", "S"],
    ]
    app.button(key="upload-answer-1").click().run()
    points = used(app)
    assert (points.features, points.classes) == (("Survived", "Age"), ("C", "S"))


def test_the_menu_answers_too():
    app = uploaded(SURVIVORS)
    menu(app, "Label").set_value(0).run()
    assert used(app).y.tolist() == [-1, 1, 1, -1]


def test_doubtful_features_are_asked_for():
    app = uploaded("2104,1.5,2.5,1\n1416,3.5,1.5,0\n1534,2.5,4.5,1\n8521,0.5,1.25,0\n")
    assert buttons(app) == ["`#1` & `#2`", "`#0` & `#1`"]
    app.button(key="upload-answer-1").click().run()
    assert used(app).X[0].tolist() == [2104, 1.5]


def test_a_clear_file_asks_nothing():
    assert buttons(uploaded(SURVIVORS.replace("Survived", "label"))) == ["Use these 4 points"]


def test_a_refusal_about_a_column_shows_the_cells():
    app = uploaded("a,b,c\n1,2 cm,1\n3,4 cm,0\n5,6 cm,1\n")
    assert "column `b` holds cells such as `2 cm`" in app.error[0].value
    assert preview(app)[1] == ["2", "1", "2 cm", "1"]


def test_a_refusal_about_a_row_shows_that_row():
    app = uploaded("1.5,2,1\n3.5,4,0\n" * 50 + "5,6,7,1\n")
    assert "row 101" in app.error[0].value and preview(app)[-1] == ["101", "5", "6", "7", "1"]


def test_a_label_can_be_chosen_after_a_refusal_to_guess_it():
    app = uploaded("a,b,c\n1.5,2.5,0.5\n3.5,4.5,1.5\n5.5,6.5,2.5\n")
    assert "No column looks like classes" in app.error[0].value
    menu(app, "Label").set_value(2).run()
    assert not app.error and used(app).classes == ("0.5", "1.5")


def test_a_sheet_that_is_refused_leaves_the_others_on_offer():
    rows = [[1.5, 2.5, 1], [3.5, 0.5, 0]]
    app = uploaded(workbook(lambda book: book["vast"].cell(9, 3000, 1), vast=rows, small=rows))
    assert "3,000 columns" in app.error[0].value
    menu(app, "Sheet or matrix").set_value("small").run()
    assert len(used(app)) == 2


def test_every_feature_and_class_is_kept_on_request_but_for_columns_left_out():
    app = uploaded(TREES)
    assert [(each.label, each.value) for each in app.toggle] == [
        ("All 3 features", False),
        ("All 3 classes", False),
    ]
    for k in (0, 1):
        app.toggle[k].set_value(True).run()
    assert preview(app)[0] == ["Row", "a", "b", "c", "label", "Read as"]
    app.multiselect[0].set_value([1]).run()
    points = used(app)
    assert (points.features, points.classes) == (("a", "c"), ("elm", "fir", "oak"))


def test_the_second_feature_can_be_done_without():
    app = uploaded(TREES)
    menu(app, "Feature up").set_value(-1).run()
    menu(app, "Feature across").set_value(2).run()
    assert used(app).features == ("c",)


def test_a_second_pair_of_matrices_is_offered_as_the_held_out_points():
    content = matlab(X=[[1.5, 2], [3, 4], [5, 0]], y=[1, 0, 0], Xval=[[9, 8], [7, 6]], yval=[0, 1])
    app = uploaded(content)
    menu(app, "Class +1").set_value(0.0).run()
    menu(app, "Feature across").set_value(1).run()
    unseen = used(app).held_out
    assert (unseen.X.tolist(), unseen.y.tolist()) == ([[8, 9], [6, 7]], [1, -1])
    app = uploaded(content)
    menu(app, "Held-out points").set_value("").run()
    assert used(app).held_out is None
