"""`marginlab runtime`, and how `publish` treats a folder. `tests/site/` has the site itself."""

import json
import shutil
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from learners import InputError
from marginlab.cli import main
from marginlab.static_site import runtime
from marginlab.static_site.folder import RECORD, write_site
from marginlab.static_site.own_code import own_code
from marginlab.static_site.runtime import Pin
from tests.samples import ROOT

FIRST = {"marginlab-files/a-1.bin": b"a", "index.html": b"one\n", "words/index.html": b"w\n"}
SECOND = {"marginlab-files/a-2.bin": b"b", "index.html": b"two\n"}


def tree(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A folder that is served as both registries, with one package of each."""
    served = tmp_path / "registry"
    files = {"npm/engine/-/engine-1.tgz": b"engine", "files/sums-1.whl": b"sums"}
    files["simple/sums/index.html"] = b'<a href="../../files/sums-1.whl#sha256=0">sums-1.whl</a>'
    write_site(files, served)
    pins = [
        Pin("engine", "npm", "engine-1.tgz", sha256(b"engine").hexdigest()),
        Pin("sums", "pypi", "sums-1.whl", sha256(b"sums").hexdigest()),
    ]
    monkeypatch.setattr(runtime, "PINS", {pin.name: pin for pin in pins})
    monkeypatch.setattr(SimpleHTTPRequestHandler, "log_message", lambda *_: None)
    handler = partial(SimpleHTTPRequestHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://user:secret@127.0.0.1:{server.server_port}"
        monkeypatch.setenv("MARGINLAB_RUNTIME", str(tmp_path / "kept"))
        monkeypatch.setenv("npm_config_registry", f"{address}/npm/")
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}/simple")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield served
        server.shutdown()


def test_the_runtime_is_fetched_once_and_again_if_it_is_damaged(registry):
    assert main(["runtime"]) == 0
    whole = {"engine-1.tgz": b"engine", "sums-1.whl": b"sums"}
    assert tree(runtime.folder()) == whole
    shutil.rmtree(registry / "npm")
    (runtime.folder() / "sums-1.whl").write_bytes(b"su")
    assert main(["runtime"]) == 0 and tree(runtime.folder()) == whole


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("files/sums-1.whl", b"<html>Sign in</html>", "is damaged"),
        ("files/sums-1.whl", None, "answered with the error 404"),
        ("simple/sums/index.html", b"", "does not list it"),
    ],
)
def test_a_failed_download_names_its_cause_and_leaves_the_site_whole(
    registry, tmp_path, capsys, name, content, cause
):
    write_site(FIRST, site := tmp_path / "site")
    (registry / name).unlink() if content is None else (registry / name).write_bytes(content)
    assert main(["publish", str(site)]) == 1
    said = capsys.readouterr().err
    assert "sums-1.whl" in said and cause in said and "secret" not in said
    assert tree(site) == FIRST and [*tree(runtime.folder())] == ["engine-1.tgz"]


def test_publishing_again_replaces_only_what_it_wrote(tmp_path):
    theirs = {"CNAME": b"course", "words/handout.pdf": b"pdf", "marginlab-files/mine.txt": b"x"}
    write_site(FIRST, tmp_path)
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "index.html").write_bytes(b"one\r\n")  # as git may leave it on Windows
    write_site(SECOND, tmp_path)
    assert tree(tmp_path) == SECOND | theirs


@pytest.mark.parametrize("name", ["index.html", "words"])
def test_a_file_that_is_in_the_way_stops_it_before_anything_changes(tmp_path, name):
    write_site(SECOND, tmp_path)
    (tmp_path / name).write_bytes(b"The teacher's own")
    before = tree(tmp_path)
    with pytest.raises(InputError, match=f"{name}.* is in the way"):
        write_site(FIRST, tmp_path)
    assert tree(tmp_path) == before


def test_a_full_disk_leaves_the_old_site_working_and_the_next_try_tidies_up(tmp_path, monkeypatch):
    write_site(FIRST, tmp_path)
    write = Path.write_bytes

    def until_full(path, content):
        if content == SECOND["index.html"]:
            raise OSError(28, "No space left on device")
        return write(path, content)

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Path, "write_bytes", until_full)
        write_site(SECOND, tmp_path)
    assert tree(tmp_path).items() >= FIRST.items()
    write_site(FIRST, tmp_path)
    assert tree(tmp_path) == FIRST


def test_the_first_format_of_the_record_is_read_and_cannot_lead_out_of_the_folder(tmp_path):
    write_site(FIRST, site := tmp_path / "site")
    record = json.loads((ROOT / "tests/fixtures/site-v1.json").read_bytes())
    (tmp_path / "outside").write_bytes(b"one\n")
    record["files"]["../outside"] = record["files"]["index.html"]
    (site / RECORD).write_text(json.dumps(record))
    write_site(SECOND, site)
    assert tree(site) == SECOND and (tmp_path / "outside").exists()


def test_a_learner_takes_the_modules_that_it_imports_and_no_others(tmp_path):
    files = {"rule.py": b"import numpy, math\nfrom steps import size", "marks.py": b"secret = 1"}
    write_site(files | {"steps.py": b"def size():\n    import rule"}, tmp_path)
    names, contents = own_code([tmp_path / "rule.py"])
    assert [*contents] == [*names, "course/0/steps.py"]
    (tmp_path / "steps.py").write_text("from scipy.special import expit")
    with pytest.raises(InputError, match=r"steps\.py imports scipy"):
        own_code([tmp_path / "rule.py"])
