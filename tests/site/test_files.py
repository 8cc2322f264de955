"""What `publish` writes."""

import gzip
import lzma
import re
import shutil
import tomllib

from marginlab.static_site import runtime
from tests.site.conftest import PREFIX, publish_course


def files_in(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def unpacked(content):
    content = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
    return lzma.decompress(content) if content.startswith(b"\xfd7zXZ") else content


def test_the_same_input_elsewhere_gives_the_same_files(www, sources, tmp_path, monkeypatch):
    unmade = shutil.ignore_patterns("packs.zip")
    fetched = shutil.copytree(runtime.folder(), tmp_path / "runtime", ignore=unmade)
    monkeypatch.setenv("MARGINLAB_RUNTIME", str(fetched))
    course = shutil.copytree(sources, tmp_path / "course", copy_function=shutil.copyfile)
    publish_course(course, tmp_path / "site")
    first, second = files_in(www / PREFIX), files_in(tmp_path / "site")
    assert [name for name in {*first, *second} if first.get(name) != second.get(name)] == []


def test_no_note_data_file_or_path_of_the_teachers_is_in_it(www, sources):
    deck = tomllib.loads((sources / "logistic-regression.toml").read_text("utf-8"))
    notes = [scene["notes"][:25] for scene in deck["scene"] if "notes" in scene]
    rows = (sources / "revision.csv").read_text("utf-8")[:60]
    whole = b"".join(map(unpacked, files_in(www / PREFIX).values()))
    assert len(notes) > 2 and deck["scene"][0]["headline"].encode() in whole
    secrets = [*notes, rows, str(sources), str(runtime.folder())]
    assert [each for each in secrets if each.encode() in whole] == []


def test_everything_of_others_has_its_licence(www):
    text = (www / PREFIX / "marginlab-licences.txt").read_text("utf-8-sig")
    titles = " ".join(re.findall(r"={79}\n(.*)\n={79}", text)).lower().replace("_", "-")
    assert [name for name in (*runtime.PINS, "python", "stix") if name not in titles] == []
