import socket
import subprocess
import sys

import pytest

import marginlab
from marginlab.cli import main
from tests.samples import ROOT


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_import_nothing_heavy(option):
    command = [sys.executable, "-X", "importtime", "-m", "marginlab", option]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "marginlab" in done.stdout
    assert not any(name in done.stderr for name in ("numpy", "streamlit", "matplotlib"))


@pytest.mark.parametrize(
    ("out", "options", "start"),
    [
        ("a.html", ["--vary", "C"], b"<!doctype html>"),
        ("a.SVG", ["--step", "2", "--dark", "--no-curves"], b"<?xml"),
        ("a.pdf", ["--filmstrip"], b"%PDF"),
        ("a.csv", [], b"\xef\xbb\xbfstep,pass"),
        ("a.csv", ["--points"], "\ufeffx₁,x₂,label".encode()),
    ],
)
def test_the_ending_picks_the_format(out, options, start, tmp_path):
    assert main(["export", "algo=pa1&n=2&passes=1", out, *options]) == 0
    assert (tmp_path / out).read_bytes().startswith(start)


def test_a_link_becomes_a_saved_file_and_that_a_source(tmp_path):
    link = "http://localhost:8501/compare?algo=pa&algo=cw&n=7&view=overlay"
    assert main(["export", link, "a.json"]) == main(["export", "a.json", "b.json"]) == 0
    assert marginlab.load(tmp_path / "b.json") == marginlab.from_link(link)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["export", "algo=pa", "a.docx"], "cannot write a .docx file; use .html"),
        (["export", "algo=pa", "a"], "no ending"),
        (["export", "algo=pa", "a.gif", "--filmstrip"], "use .svg, .pdf, .png"),
        (["export", "algo=pa", "nowhere/a.png"], "no folder"),
        (["export", "algo=nope", "a.png"], "'nope'"),
        (["export", "algo=pa&pases=2", "a.png"], "'pases'"),
        (["export", "algo=pa&n=20000&passes=99", "a.csv"], "lower passes"),
        (["export", "algo=pa", "a.png", "--step", "x"], "step must be"),
        (["export", "algo=pa", "a.html", "--vary", "C"], "no number called 'C'"),
        (["export", "missing.json", "a.png"], "missing.json: No such file"),
        (["export", "lecture", "a.png"], ".html"),
        (["trace", "missing.csv", "--algo", "nope"], "no learner"),
        (["--port", "70000"], "1 to 65535"),
    ],
)
def test_bad_input_gets_one_plain_line(words, message, capsys, tmp_path):
    assert main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and not list(tmp_path.iterdir())


def test_a_port_in_use_gets_a_plain_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1])]) == 1
    assert "already in use" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "boxed"), [("a\U00018b00", "\U00018b00"), ("身長 ü", None)])
def test_letters_that_a_figure_cannot_draw_are_named(name, boxed, capsys, recwarn):
    link = f"data=own&points=1_1_1~0_0_-1%09{name}%09b%09no%09yes"
    assert main(["export", link, "a.svg", "--no-curves"]) == 0
    said = capsys.readouterr().err
    assert f"drawn as boxes: {boxed}." in said if boxed else not said
    assert not [warning for warning in recwarn if "Glyph" in str(warning.message)]
