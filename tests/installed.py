"""`make test-install`: the last commit, installed as a user would, and run from another folder.

It fills two new environments, which takes too long for the pytest suite.
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

from PIL import Image, ImageColor
from playwright.sync_api import expect, sync_playwright

from marginlab import __version__
from marginlab.grading.assignment import assignment_in
from tests.browser.screen import Screen
from tests.server import NO_BROWSER, ROOT, find_browser, free_port, host, listening
from tests.students import answer_file

SETTINGS = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))


def run(*command, folder, check=True):
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


def built_wheel(folder):
    """From a fresh clone, so that nothing left over in the checkout can hide a missing file."""
    run("git", "clone", ROOT, "clone", folder=folder)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./clone", folder=folder)
    return next(folder.glob("marginlab-*.whl"))


def another_project(folder):
    """A Streamlit project of the user's own, with the same names in it as ours."""
    (folder / "pages").mkdir(parents=True)
    (folder / "pages" / "home.py").touch()
    (folder / ".streamlit").mkdir()
    (folder / "app.py").write_text("raise SystemExit('not Margin Lab')")
    run(sys.executable, "-m", "venv", "env", folder=folder)
    return folder


def install(*arguments, folder):
    run(folder / "env/bin/pip", "install", "--no-compile", *arguments, folder=folder)


def from_wheel(folder):
    wheel = built_wheel(folder.parent)
    files = set(ZipFile(wheel).namelist())
    assert {"learners/py.typed", "marginlab/py.typed", "marginlab/web/embed.js"} <= files
    claimed = {name.partition("/")[0] for name in files}
    assert claimed == {"learners", "marginlab", f"marginlab-{__version__}.dist-info"}, claimed
    install(wheel, folder=folder)
    run(folder / "env/bin/python", "-c", "from pages import home", folder=folder)
    return [folder / "env/bin/marginlab"]


def from_git_into_a_folder(folder):
    install("--target", ".", f"git+{ROOT.as_uri()}", folder=folder)
    return ["env", f"PYTHONPATH={folder}", folder / "bin/marginlab"]


def check_command(command, folder):
    assert run(*command, "--version", folder=folder).stdout.split() == ["marginlab", __version__]
    (folder / "points.csv").write_text("3,3,1\n1,1,-1\n")
    table = run(*command, "trace", "points.csv", "--algo", "pa", folder=folder).stdout
    assert len(table.splitlines()) == 3
    drawing = run(*command, "export", "algo=arow&data=iris&lang=ja", "run.png", folder=folder)
    assert "missing" not in drawing.stderr
    assert Image.open(folder / "run.png").width > 1000
    run(*command, "export", "lecture", "lecture.html", folder=folder)
    assert (folder / "lecture.html").stat().st_size > 100_000
    run(*command, "new", "week5.toml", folder=folder)
    run(*command, "export", "week5.toml", "week5.pdf", "--scene", "3", folder=folder)
    assert (folder / "week5.pdf").read_bytes().startswith(b"%PDF")
    (folder / "class.csv").write_text("Student ID,Name\n007,Student A\n008,Student B\n")
    run(*command, "assign", "class.csv", "sheets", "--secret", "phrase", folder=folder)
    name, answers = answer_file(
        assignment_in((folder / "sheets/assignment.json").read_bytes()).sheets[0]
    )
    (folder / name).write_bytes(answers)
    assert "Marked 1 of 2" in run(*command, "mark", "sheets", name, folder=folder).stdout


def check_site(command, folder, browser):
    own = ["--lecture", "week5.toml", "--learners", ROOT / "examples/fading.py"]
    run(*command, "publish", "www/lab", *own, folder=folder)
    with host(folder / "www") as address, Screen(browser.new_page(), f"{address}lab/") as screen:
        screen.open("lecture/")
        assert screen.text(".ml-headline") == "A scene can be text alone"
        screen.open("?algo=fading_perceptron&step=5")
        assert screen.step == 5 and len(screen.where("positive")) > 100


def check_app(command, folder, browser):
    port, own = free_port(), ["--lecture", "week5.toml", "--learners", ROOT / "examples/fading.py"]
    with listening(
        ["env", "STREAMLIT_SERVER_HEADLESS=true", *command, f"--port={port}", *own], port, folder
    ):
        second = run(*command, f"--port={port}", folder=folder, check=False)
        assert second.returncode == 1 and "in use" in second.stderr

        screen = Screen(browser.new_page(), f"http://localhost:{port}/")
        screen.open("lecture")
        assert screen.text(".ml-headline") == "A scene can be text alone"
        for address in ("lecture?deck=talk&lang=ja", "compare", "explore", "exercises", "words"):
            screen.open(address)
        screen.open("explore?view=map&n=8", ready=".lab-plot .hm")
        for address in ("deck", "work"):
            screen.open(address, ready="[data-lab=settled]")
        screen.open("?algo=fading_perceptron&step=5")
        assert screen.text(".ml-chooser button") == "FadingPerceptron"
        assert screen.step == 5 and len(screen.where("positive")) > 100

        def style(selector, name):
            script = f"element => getComputedStyle(element).{name}"
            return screen.page.locator(selector).evaluate(script)

        panel = ImageColor.getrgb(SETTINGS["theme"]["light"]["secondaryBackgroundColor"])
        assert style(".lab-sidebar", "backgroundColor") == f"rgb{panel}"
        assert style("html", "fontSize") == f"{SETTINGS['theme']['baseFontSize']}px"
        assert screen.page.get_by_role("button", name="Deploy").count() == 0
        assert not screen.problems, screen.problems
        screen.page.close()


def main():
    expect.set_options(timeout=60_000)  # a new environment has yet to compile its modules
    path = find_browser() or sys.exit(NO_BROWSER)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        for name, way in {"a wheel": from_wheel, "git": from_git_into_a_folder}.items():
            folder = another_project(Path(scratch) / way.__name__)
            command = way(folder)
            check_command(command, folder)
            check_app(command, folder, browser)
            if way is from_wheel:
                check_site(command, folder, browser)
            print(f"Installed from {name}: the command and the app work.", flush=True)


if __name__ == "__main__":
    main()
