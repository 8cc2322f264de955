from zipfile import ZipFile

from marginlab.grading.assignment import assignment_in
from tests.browser.screen import Screen
from tests.grading.solver import Style, worked
from tests.students import answer_file, one_slip

STORED = "JSON.stringify([sessionStorage, localStorage])"


def downloaded(screen, button, path):
    with screen.page.expect_download() as download:
        screen.page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def pick_student(screen, id):
    screen.page.get_by_role("combobox", name="Student").fill(id)
    screen.page.get_by_role("option").first.click()
    screen.settle()


def answered(context, folder, sheet):
    """As on a shared computer, and without the browser's own cryptography."""
    student = Screen(page := context.new_page(), remembers=True)
    page.add_init_script("delete Crypto.prototype.subtle")
    page.goto(address := (folder / "answer-page.html").as_uri())
    for wrong in (sheet.student.id, sheet.code[:-1] + "YZ"[sheet.code.endswith("Y")]):
        student.type_value("Your code", wrong)
        student.expect("#unknown").to_contain_text("No sheet has this code")
    student.type_value("Your code", sheet.code.lower().replace("-", " ").replace("0", "O"))
    student.expect("#who").to_contain_text(sheet.student.name)
    for task in sheet.tasks[::2]:
        for t, row in enumerate(worked(task, Style(2)).rows):
            for name, entry in row.items():
                box = page.locator(f"[data-rule={task.rule}] [name={name}][data-step='{t}']")
                (box.select_option if name == "updates" else box.fill)(entry.replace("-", "− "))
    page.reload()
    student.expect("#state").to_contain_text("Steps begun: 9 of 13")
    student.expect("#unread").to_be_empty()
    page.goto("about:blank")
    page.goto(address)
    student.expect("#work").to_be_hidden()
    stored = page.evaluate(STORED)
    assert sheet.code not in stored and "score" not in stored
    student.type_value("Your code", sheet.code)
    answers = downloaded(student, "Save my answers", folder / "answers.json")
    page.close()
    assert not student.problems
    return answers


def test_a_class_is_assigned_answered_offline_marked_and_settled(screen, context, tmp_path):
    page, roster = screen.page, tmp_path / "class.csv"
    roster.write_text("Student ID,Name\n007a,山田 花子\n008,B\n", "utf-8")
    screen.open("exercises?view=assign", "[type=password]")
    page.locator("[type=file]").set_input_files(roster)
    page.get_by_role("textbox", name="Secret").fill("a phrase")
    page.get_by_role("textbox", name="Title").fill("Typed last")
    archive = downloaded(screen, "Download the assignment", tmp_path / "a.zip")
    ZipFile(archive).extractall(tmp_path)
    assignment = assignment_in((tmp_path / "assignment.json").read_bytes())
    assert assignment.title == "Typed last"
    screen.expect(".ml-paper").to_contain_text("山田 花子")
    assert not any(each in page.evaluate(STORED) for each in ("山田", "a phrase"))

    sheet = assignment.sheets[0]
    (again := tmp_path / "again.json").write_bytes(answer_file(sheet, spoil=one_slip)[1])
    answers = [answered(context, tmp_path, sheet), again]

    def upload():
        for k, files in enumerate((archive, answers)):
            page.locator("[type=file]").nth(k).set_input_files(files)
            screen.settle()

    screen.open("exercises?view=mark", ".st-key-answers")
    upload()
    screen.expect(".summary").to_contain_text("Marked 0 of 2 students.")
    page.get_by_role("radiogroup", name="Which answers").get_by_text("answers.json").click()
    screen.expect(".summary").to_contain_text("Marked 1 of 2 students.")
    screen.settle()
    screen.reload("[type=file] >> nth=1")
    upload()
    screen.expect(".summary").to_contain_text("Marked 1 of 2 students. Their mean is 9.0 of 13.")
    pick_student(screen, "008")
    page.get_by_role("spinbutton").fill("6.5")
    page.get_by_role("textbox", name="Your remark").fill("Oral exam")
    marks = ZipFile(downloaded(screen, "Download the marks", tmp_path / "marks.zip"))
    first, second = marks.read("gradebook.csv").decode().splitlines()[1:]
    assert '"marked",9,' in first and '"overridden",6.5,' in second and "Oral exam" in second
    assert "山田" not in page.evaluate(STORED)
    screen.settle()
    page.get_by_role("spinbutton").fill("")
    page.get_by_role("combobox", name="Student").scroll_into_view_if_needed()
    screen.press("Tab")  # A menu closes when the page scrolls, so the scroll has to end first.
    pick_student(screen, "007a")
    screen.expect(".summary").to_contain_text("Marked 1 of 2 students.")
    pick_student(screen, "008")
    assert page.get_by_role("textbox", name="Your remark").input_value() == "Oral exam"

    screen.go_to("My work")
    kept = page.locator("[data-piece]", has_text="Typed last")
    name, decisions = screen.download(kept.get_by_role("button", name="Download"))
    assert name == "decisions.json" and b"Oral exam" in decisions
    assert "山田" not in decisions.decode()


def test_a_wrong_program_has_both_lines_in_view_and_its_paste_is_kept(screen):
    screen.open("exercises?view=program", "textarea")
    screen.page.locator("textarea").fill("w=[0 0] b=-1\nw=[3 2] b=-1")
    screen.click("Check")
    screen.expect("[data-player]").to_have_attribute("data-step", "2")
    assert min(len(screen.where(colour)) for colour in ("run0", "run1")) > 300
    screen.wait_for_query("step", "2")
    verdict = screen.text(".lab-notice")
    screen.page.locator("textarea").press("End")
    screen.page.keyboard.type(" half typed")
    screen.reload()
    assert screen.text(".lab-notice") == verdict and screen.step == 2
    assert screen.page.locator("textarea").input_value().endswith("b=-1 half typed")
