import pytest

from marginlab.analysis.step_table import verdicts
from marginlab.homework.presets import preset
from marginlab.homework.problems import problem_of
from marginlab.homework.worked import homework_trace
from tests.samples import COURSE_EXERCISES, EXERCISES
from tests.views.tab import Tab

FIVE = "1,5/2,+1 0,0,-1 3,1,1 0,2,-1 7"


@pytest.mark.parametrize("case", EXERCISES + COURSE_EXERCISES, ids=lambda case: case["name"])
def test_each_textbook_case_can_be_set_up_on_the_page(case):
    options = dict(case["options"])
    if options:
        options |= dict(zip(("w1", "w2", "b"), options.pop("initial", [0, 0, 0]), strict=True))
        options |= {"until_clean": not options["passes"], "passes": options["passes"] or 1}
    rows = "~".join("_".join(map(str, [*x, y])) for x, y in zip(case["X"], case["y"], strict=True))
    settings = "".join(f"&{name}={value}" for name, value in (case["params"] | options).items())
    tab = Tab(f"/exercises?algo={case['algo']}&data=own&points={rows}&shuffle=0{settings}")
    assert not tab.said("warning", "error") and tab.show["table"]["rows"]
    trace = homework_trace(tab.experiment)
    for name, found in (("weights", lambda: trace.weights[-1]), ("alphas", lambda: trace.alphas)):
        if name in case["expect"]:
            assert found() == pytest.approx(case["expect"][name], abs=1e-5)


def test_a_look_at_a_preset_loses_neither_the_students_points_nor_the_playgrounds():
    tab = Tab("/?data=moons").open("/exercises").use("Exercise", "mine").type(FIVE)
    homework = tab.use("algo.0", "pa").link
    assert "example 2.1" in tab.use("Exercise", "li_hang").said("caption")
    tab.use("perceptron.0.eta", 0.5).use("Exercise", "mit")
    assert len(tab.store) == 1  # A textbook's points are not the user's work.
    assert tab.use("Exercise", "mine").link == homework and tab.cells[4] == ["7", "", ""]
    assert tab.open("/").experiment.source.key == "moons"


def test_a_link_to_someone_elses_points_is_still_there_after_a_look_at_a_preset():
    tab = Tab("/exercises?data=own&points=7_7_1")
    address = tab.address
    assert tab.use("Exercise", "li_hang").experiment == preset("li_hang")
    assert tab.open(address).experiment.points.X.tolist() == [[7, 7]]


def test_an_exercise_that_is_typed_over_is_kept_beside_the_homework():
    tab = Tab("/exercises").use("Exercise", "mine").type(FIVE)
    tab.use("Exercise", "cs188").type("1,1,1 2,2,-1")
    assert [len(points) for points in tab.contents("homework")] == [4, 2]
    assert tab.find("Exercise")["value"] == "mine"


@pytest.mark.parametrize("kept", [[0], [4, 0], [4, 3, 2, 1]], ids=["at once", "later", "by rows"])
@pytest.mark.parametrize(("typed", "start"), [(-1, 0), (3, 3)])
def test_an_exercises_start_goes_with_its_points_unless_the_user_set_it(kept, typed, start):
    tab = Tab("/exercises").use("Exercise", "cs188")
    tab.open(f"/exercises?{tab.link}&b={typed}")
    cells = tab.cells
    for count in kept:
        tab = Tab(tab.type(cells[:count]).address, tab.store)
        assert count < 3 or tab.experiment.training.b == typed
    assert tab.type(FIVE).experiment.training.b == start
    tab.open(f"{tab.address}&b=-1").type(tab.cells[1:])
    assert tab.experiment.training.b == -1


def test_a_cloud_becomes_the_students_own_at_their_first_edit():
    tab = Tab("/exercises?algo=pa&n=5")
    cloud = tab.experiment.points
    tab.type([*tab.cells[:5], ["9", "9", "+1"]])
    assert tab.own.X.tolist() == [*cloud.X.tolist(), [9, 9]] and tab.experiment.points == tab.own


def test_a_course_and_a_typed_start_are_set_in_the_sidebar():
    tab = Tab("/exercises?data=own&points=1_2_3_-1&shuffle=0&passes=1").use("As in", "mitchell")
    assert "needs 4" in tab.use("Starting (w₀, w₁, w₂, w₃)", "1, 2").said("error")
    tab.use("start", "1, 0, 0, 1/2")
    assert homework_trace(tab.experiment).weights.tolist() == [[0, 0, 0.5, 1], [-2, -4, -5.5, -1]]


def test_homework_too_long_for_a_link_opens_in_the_playground():
    tab = Tab("/exercises").use("Exercise", "mine").type([[k, k % 7, k % 2] for k in range(210)])
    homework = tab.own
    assert tab.use("open").page == "playground" and tab.own == homework
    assert len(tab.show["runs"][0]["points"]["y"]) == 210 and len(tab.store) == 2


def check(tab, name, **fields):
    return tab.submit({f"{name}-{field}": value for field, value in fields.items()})


def test_practice_explains_a_slip_and_goes_on_once_it_is_mended():
    tab = Tab("/exercises?view=practice&rule=pa")
    assert "missing (Score" in check(tab, "pa-1-0", score="one").said("info")
    fields = {"score": "1", "updates": "yes", "w1": "-5/3", "w2": "−0,67", "b": "4/3"}
    assert "Wrong norm" in check(tab, "pa-1-0", **fields, step_size="1").said("warning")
    assert check(tab, "pa-1-0", **fields, step_size="2/3").said("success") == "Step 1 is right."
    tab = Tab(tab.address, tab.store)
    for t in (1, 1, 2, 3):  # A second press of one button does not reveal the next step.
        tab.act(f"pa-1-{t}-reveal")
        assert t == 3 or not tab.said("success")
    assert "1 of the 4" in tab.said("success") and len(tab.store) == 1
    assert tab.use("watch").link.startswith("algo=pa&") and tab.show["runs"][0]["steps"] == 4


def test_a_number_with_a_comma_or_a_whole_part_is_read_in_practice():
    tab = Tab("/exercises?view=practice&rule=pa")
    fields = {"score": "１", "step_size": "0,667", "w1": "-1 2/3", "w2": "-⅔", "b": "1,333"}
    assert check(tab, "pa-1-0", updates="yes", **fields).said("success") == "Step 1 is right."


def test_without_an_update_the_weights_need_not_be_copied_out():
    tab = check(Tab("/exercises?view=practice"), "perceptron-1-0", score="-2", updates="no")
    assert tab.said("success") == "Step 1 is right."


def test_logistic_regression_always_updates_so_practice_does_not_ask():
    tab = check(Tab("/exercises?view=practice&rule=logistic"), "logistic-1-0", score="0")
    assert "Step size" in tab.said("info") and "Update" not in tab.said("info")
    turn = problem_of("logistic", 1).trace
    numbers = [turn.sample_scores[0], turn.step_sizes[0], *turn.weights[1]]
    fields = dict(
        zip(("score", "step_size", "w1", "w2", "b"), map("{:.3f}".format, numbers), strict=True)
    )
    assert check(tab, "logistic-1-0", **fields).said("success") == "Step 1 is right."
    assert {*verdicts(turn)} <= {"correct", "mistake"}


def test_a_programs_weights_are_judged_and_outlive_the_tab():
    tab = Tab(
        "/exercises?view=program&algo=perceptron&data=own&points=1_2_-1~2_0_1&shuffle=0&passes=1"
    )
    assert tab.submit({"pasted": "-1 -2 -1\n1 -2 0"}).said("success") and tab.show is None
    tab = Tab(tab.submit({"pasted": "-1 -2 -1\n1 -2 5"}).address, tab.store)
    assert "step 2" in tab.said("warning") and tab.show["runs"] and len(tab.store) == 1
    assert tab.submit({"pasted": ""}).said("info") and not tab.store


def test_sheets_and_the_step_table_are_downloaded():
    tab = Tab("/exercises?view=sheet&rule=pa&problem=7&versions=2")
    sheets, keys = (tab.download(**tab.find(f"{k}.html")["order"]) for k in ("sheets", "keys"))
    assert (sheets["name"], keys["name"]) == ("pa-7-sheets.html", "pa-7-keys.html")
    assert sheets["content"] != keys["content"]
    steps = tab.use("view", "check").download(**tab.find("homework.csv")["order"])["content"]
    assert len(steps.splitlines()) == 1 + tab.show["runs"][0]["steps"]


@pytest.mark.parametrize("view", ["assign", "mark"])
def test_a_released_link_to_the_class_goes_to_its_page(view):
    assert Tab(f"/exercises?view={view}").address == f"/class?view={view}"
