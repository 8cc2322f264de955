"""A why picture's shapes and sentences, from the same modules that the browser runs."""

import json
import re

import numpy as np

from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate

AREA = "{ left: 0, top: 0, right: 600, bottom: 500 }"
SCRIPT = f"""((key, steps, turn) => {{
  const {{ stage }} = load("picture/figure.js").staged(show);
  const {{ Paper }} = load("picture/why/paper.js");
  const {{ add }} = Paper.prototype;
  let view = null;
  Paper.prototype.add = function (...shapes) {{ view = this.view; add.apply(this, shapes); }};
  stage.why.turnTo(turn);
  return steps.map((step) => {{
    stage.timeline.seek(step, step - 1); // as by Next, which shows the last step's move too
    const found = load("picture/why/index.js").drawWhy(key, stage, {AREA}, 16);
    const isSolid = key === "lift" && found.groups.length;
    const space = isSolid && new (load("picture/why/space.js").Space)(stage, {AREA}, 16);
    const solid = space &&
      {{ ...space.solid, wall: space.solid.plane(space.w, 0), cut: space.cut }};
    return {{ ...found, view, solid, places: space && space.places }};
  }});
}})"""
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
NUMBER = r"(?<![\w.])−?\d[\d,]*(?<!,)(?:\.\d+)?(?:×10[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)?"


def numbers(text):
    found = (each.replace("×10", "e").replace(",", "") for each in re.findall(NUMBER, text))
    return np.array([float(each.translate(RAISED)) for each in found])


def why_pictures(link, key, steps=(10**9,), turn=()):
    """The run's trace, and the picture at each of these steps."""
    subject = linked_subject(link)
    found = evaluate(subject.show(), f"{SCRIPT}(...{json.dumps([key, list(steps), turn])})")
    return subject.experiment.run(), [WhyPicture(**each) for each in found]


class WhyPicture:
    def __init__(self, groups, words, view, solid, places):
        self.groups = {group["key"]: group["shapes"] for group in groups}
        self.words, self.view, self.solid, self.places = words, view, solid, np.array(places)
        self.text = "\n".join(words)

    def said(self, phrase):
        """The numbers of the one line that has this phrase."""
        (line,) = (line for line in self.text.split("\n") if phrase in line)
        return numbers(line)

    def data(self, flat):
        view, area = self.view, self.view["area"]
        pixels = np.reshape(flat, (-1, 2)) - [area["left"], area["bottom"]]
        return pixels / [view["scale"], -view["scaleUp"]] + [view["across"][0], view["up"][0]]

    def drawn(self, kind, colour, dashed=False):
        """In the axes' units: each path of such lines or fills, or the places of such markers."""
        shapes = [
            shape
            for shape in self.groups["marks"]
            if (shape["kind"], shape["colour"], bool(shape.get("dash"))) == (kind, colour, dashed)
        ]
        paths = [path for shape in shapes for path in shape.get("paths", [shape.get("at")])]
        return [self.data(path) for path in paths if path]
