"""What differs from one machine to the next: stray files, encodings, Pythons and packages."""

import ast
import io
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from marginlab import cli
from marginlab.player import bundle
from tests.samples import ROOT


def test_only_modules_and_styles_are_bundled(tmp_path, monkeypatch):
    web = shutil.copytree(bundle.WEB, tmp_path / "web")
    hidden = [".DS_Store", "core/._dom.js", ".ipynb_checkpoints/embed-checkpoint.css"]
    for name in [*hidden, "Thumbs.db", "embed.css~", "player.js.orig"]:
        (web / name).parent.mkdir(exist_ok=True)
        (web / name).write_bytes(b"\x00\x05\x16\x07\xff")
    clean = bundle.bundle("embed.js")
    assert "</script" not in clean.lower() and "<!--" not in clean  # it stands inline in a page
    monkeypatch.setattr(bundle, "WEB", web)
    assert bundle.bundle.__wrapped__("embed.js") == clean


@pytest.mark.parametrize(
    ("encoding", "words", "status", "printed"),
    [
        ("cp1252", ["export", "algo=pa", "図é.json"], 0, "Wrote \\u56f3é.json"),
        ("cp932", ["export", "algo=pa", "図é.json"], 0, "Wrote 図\\xe9.json"),
        ("cp1252", ["export", "図.json", "a.png"], 1, "\\u56f3.json: No such file"),
        ("cp437", ["trace", "--help"], 0, "--algo"),
    ],
)
def test_a_command_prints_in_any_encoding(encoding, words, status, printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    terminal = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stderr" if status else "stdout", terminal)
    with pytest.raises(SystemExit) as ending:
        sys.exit(cli.main(words))
    assert ending.value.code == status and printed in terminal.buffer.getvalue().decode(encoding)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_names_the_python_that_it_needs_and_replaces_an_old_environment(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / "requirements.txt").touch()
    old = tmp_path / "python3.9"
    pretend = "import sys; sys.version_info = (3, 9); exec(sys.argv[2])"
    old.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}" "$@"\n')
    old.chmod(0o755)

    def make(python):
        command = ["make", ".venv/run.stamp", f"PYTHON={python}", "PIP_NO_INDEX=1"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    refusal = make(old)
    assert refusal.returncode and not (tmp_path / ".venv").exists()
    assert f"needs Python {project['requires-python'].removeprefix('>=')}" in refusal.stderr

    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.symlink_to(old)
    new = tmp_path / "python3"  # The Makefile installs pip itself, and once is enough.
    bare = 'if [ "$2" = venv ]; then set -- "$@" --without-pip; fi'
    new.write_text(f'#!/bin/sh\n{bare}\nexec "{sys.executable}" "$@"\n')
    new.chmod(0o755)
    assert make(new).returncode == 0 and python.resolve() != old.resolve()
    assert make(old).returncode == 0  # a good environment is kept


def normalised(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def bounded(file):
    """The packages that a file names with a lower bound, for `make test-oldest` to install."""
    return set(map(normalised, re.findall(r"^([\w.-]+)>=", (ROOT / file).read_text("utf-8"), re.M)))


def imported(pattern):
    for file in ROOT.glob(pattern):
        for node in ast.walk(ast.parse(file.read_bytes())) if file.name[0] != "." else ():
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_imported_package_is_declared_with_a_lower_bound():
    product, checks = ["learners", "marginlab", "pages"], ["tests", "benchmarks"]
    providers = packages_distributions()

    def undeclared(folders, declared):
        names = {name for folder in folders for name in imported(f"{folder}/**/*.py")}
        foreign = names - {*product, *checks, *sys.stdlib_module_names}
        return {name for name in foreign if not declared & {*map(normalised, providers[name])}}

    needed = bounded("requirements.txt")
    assert undeclared(product, needed) == set()
    assert undeclared(checks, needed | bounded("requirements-dev.txt")) == set()


def test_hidden_files_are_neither_text_nor_chapters(tmp_path):
    for package in ("learners", "marginlab"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for name in ("locales/en/._app", "locales/.cache/app", "lecture/decks/._talk"):
        file = tmp_path / "marginlab" / f"{name}.toml"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(b"\x00\x05\x16\x07\xff")
    script = "from marginlab import service, text; print(*text.LANGUAGES)  # It reads the decks."
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["en", "ja"]
