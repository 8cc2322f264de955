"""From a link to its answer, NumPy is the only compiled package, so a browser can run the path."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import sys
from importlib.machinery import EXTENSION_SUFFIXES

sys.modules.update(dict.fromkeys(["scipy", "sklearn", "pandas", "matplotlib", "PIL", "streamlit"]))
sys.modules["markupsafe._speedups"] = None  # Jinja does without it.
at_start = set(sys.modules)

from learners import EVERY_LEARNER
from marginlab.data import SOURCES
from marginlab.homework.presets import PRESETS
from marginlab.player.packing import pack
from marginlab.service import replied
from marginlab.views.controls import every


def asked(page, link, own={}, choices={}, **actions):
    message = {"page": page, "link": link, "choices": choices}
    message["actions"] = [{"id": id, "value": value} for id, value in actions.items()]
    reply = replied(message, own)
    assert pack(reply) and not any(each.get("look") == "error" for each in every(reply["main"]))
    return reply


links = [f"algo={key}&n=20&noise={noise}" for key in EVERY_LEARNER for noise in (0, 0.2)]
links += [f"data={key}" for key in SOURCES if key not in ("own", "clusters", "stripes")]
links += ["algo=softmax&data=clusters", "algo=multi_mira&data=stripes"]
links += ["data=own&points=0_0_1~1_1_-1", "algo=softmax&data=wine&all_features=1&all_classes=1"]
shows = [asked("playground", f"{link}&reference=1&cross_validate=1")["show"] for link in links]
assert {show["reference"].margin is None for show in shows if show["reference"]} == {True, False}
shows += [
    asked("compare", "algo=perceptron&algo=arow&algo=smo&flip=3")["show"],
    asked("explore", "algo=pa1&n=20&vary=C")["show"],
    asked("words", "algo=cw&passes=1")["show"],
    *(asked("exercises", "lang=ja", exercise=key)["show"] for key in PRESETS),
]
assert all(show["runs"][0]["steps"] for show in shows)
for page, view in (("compare", "luck&seeds=2"), ("explore", "map")):
    main = asked(page, f"algo=pa1&n=8&passes=1&view={view}")["main"]
    assert any(each["kind"] == "chart" for each in every(main))
for view in ("practice", "sheet"):
    assert asked("exercises", f"view={view}")["main"]
assert asked("lecture", "")["show"]["scenes"] and asked("work", "")["main"]

dialog = asked("playground", "data=moons&noise=0.1&n=100", diagnose=None)["dialog"]
assert any(each["kind"] == "button" for each in every(dialog["controls"]))
for file in (b"a,b,label\\n1,2,yes\\n3,4,no\\n", b"+1 1:1 2:2\\n-1 1:3 2:4\\n"):
    choices = {"open": "upload", "upload.file": "points"}
    reply = asked("playground", "data=own", {"upload.file.0": file}, choices, use=None)
    assert reply["show"]["runs"][0]["points"]["X"].tolist() == [[1, 2], [3, 4]]

files = {name: getattr(module, "__file__", "") or "" for name, module in sys.modules.items()}
compiled = {name for name, file in files.items() if file.endswith(tuple(EXTENSION_SUFFIXES))}
packages = {name.partition(".")[0] for name in compiled - at_start} - sys.stdlib_module_names
# Where it can, pip takes a compiled build of tomli, but the plain one does the same.
print(*(name for name in packages if name != "tomli" and not name.endswith("__mypyc")))
"""


def test_every_page_answers_with_numpy_alone():
    root = Path(__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=root, capture_output=True, text=True)
    assert (done.stdout.split(), done.returncode) == (["numpy"], 0), done.stderr
