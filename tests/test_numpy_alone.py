"""From a link to a show, NumPy is the only compiled package, so the path can run in a browser."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import sys
from importlib.machinery import EXTENSION_SUFFIXES

sys.modules.update(dict.fromkeys(["scipy", "sklearn", "pandas", "matplotlib", "PIL", "streamlit"]))
at_start = set(sys.modules)

from learners import EVERY_LEARNER
from marginlab import from_link, read_points
from marginlab.analysis.diagnosis import diagnose
from marginlab.data import SOURCES
from marginlab.experiment.page_settings import WordsSettings
from marginlab.homework.presets import PRESETS, preset
from marginlab.homework.worked import homework_show
from marginlab.player.packing import pack
from marginlab.shows.experiments import race_show, single_show, sweep_show
from marginlab.shows.words import words_show
from marginlab.text import catalogue
from marginlab.words.experiment import TextExperiment

text = catalogue("en")
links = [f"algo={key}&n=20&noise={noise}" for key in EVERY_LEARNER for noise in (0, 0.2)]
links += [f"data={key}" for key in SOURCES if key not in ("own", "clusters", "stripes")]
links += ["algo=softmax&data=clusters", "algo=multi_mira&data=stripes"]
links += ["data=own&points=0_0_1~1_1_-1", "algo=softmax&data=wine&all_features=1&all_classes=1"]
shows = [single_show(from_link(link), text, True, True) for link in links]
assert {show["reference"].margin is None for show in shows if show["reference"]} == {True, False}
shows += [
    race_show(from_link("algo=perceptron&algo=arow&algo=smo&flip=3"), text),
    sweep_show(from_link("algo=pa1&n=20"), "C", text),
    words_show(TextExperiment(from_link("algo=cw&passes=1"), WordsSettings(), None), text),
    *(homework_show(preset(key), "ja") for key in PRESETS),
]
assert all(show["runs"][0]["steps"] and pack(show) for show in shows)

findings = {each.topic: each for each in diagnose(from_link("data=moons&noise=0.1&n=100"))}
assert findings["conflicts"].values["outvoted"] and findings["separability"].remedies
for file in (b"a,b,label\\n1,2,yes\\n3,4,no\\n", b"+1 1:1 2:2\\n-1 1:3 2:4\\n"):
    assert read_points(file).X.tolist() == [[1, 2], [3, 4]]

files = {name: getattr(module, "__file__", "") or "" for name, module in sys.modules.items()}
compiled = {name for name, file in files.items() if file.endswith(tuple(EXTENSION_SUFFIXES))}
print(*{name.partition(".")[0] for name in compiled - at_start} - sys.stdlib_module_names)
"""


def test_every_page_makes_its_show_with_numpy_alone():
    root = Path(__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=root, capture_output=True, text=True)
    assert (done.stdout.split(), done.returncode) == (["numpy"], 0), done.stderr
