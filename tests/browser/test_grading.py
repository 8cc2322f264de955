from zipfile import ZipFile

from marginlab.grading.assignment import assignment_in
from tests.browser.screen import Screen
from tests.students import worked


def downloaded(screen, button, path):
    with screen.page.expect_download() as download:
        screen.page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def test_a_class_is_assigned_answered_offline_and_marked(screen, context, tmp_path):
    (roster := tmp_path / "class.csv").write_text(
        "Student ID,Name\n007a,山田 花子\n008,B\n", "utf-8"
    )
    screen.open("exercises?view=assign", "[type=password]")
    screen.page.locator("[type=file]").set_input_files(roster)
    screen.type_value("Secret", "a phrase")
    screen.expect(".ml-paper").to_contain_text("山田 花子")
    ZipFile(
        archive := downloaded(screen, "Download the assignment", tmp_path / "a.zip")
    ).extractall(tmp_path)
    assert "山田" not in screen.page.evaluate("JSON.stringify([sessionStorage, localStorage])")

    student = Screen(page := context.new_page())
    page.goto((tmp_path / "answer-page.html").as_uri())
    student.type_value("Your student ID", "7a")
    student.expect("#unknown").to_contain_text("No sheet has this ID")
    student.type_value("Your student ID", " ００７Ａ")
    sheet = assignment_in((tmp_path / "assignment.json").read_bytes()).sheets[0]
    for task in sheet.tasks[::2]:
        for t, row in enumerate(worked(task, digits=2)):
            for name, entry in row.items():
                box = page.locator(f"[data-rule={task.rule}] [name={name}][data-step='{t}']")
                (box.select_option if name == "updates" else box.fill)(entry)
    page.reload()
    student.expect("#state").to_contain_text("Steps begun: 9 of 13")
    answers = downloaded(student, "Save my answers", tmp_path / "answers.json")
    page.close()
    assert not student.problems

    screen.page.get_by_text("Mark the answers").click()
    screen.settle()
    for box, file in zip(screen.page.locator("[type=file]").all(), (archive, answers), strict=True):
        box.set_input_files(file)
        screen.settle()
    screen.expect(".summary").to_contain_text("Marked 1 of 2 students. Their mean is 9.0 of 13.")
    marks = ZipFile(downloaded(screen, "Download the marks", tmp_path / "marks.zip"))
    assert '"008","B","missing",""' in marks.read("gradebook.csv").decode()


def test_a_pasted_table_is_diagnosed_and_never_lost(room):
    screen = room.screen
    screen.open(
        "exercises?view=program&algo=pa&data=own&shuffle=0&passes=1&points=1_2_1~2_-1_-1",
        "textarea",
    )
    screen.page.locator("textarea").fill("w1 w2 b\n0.408 0.816 0.408")
    screen.click("Check")
    screen.expect("[role=alert]").to_contain_text("Wrong norm")
    screen.expect("[data-player]").to_have_attribute("data-step", "1")
    screen.wait_for_query("step", "1")
    assert screen.query["view"] == "program"
    room.survives(
        lambda: (screen.page.locator("textarea").input_value(), screen.text("[role=alert]"))
    )
