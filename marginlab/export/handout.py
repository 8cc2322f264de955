"""A deck as a PDF handout. Typst lays out the pages; a teacher's text reaches it only as data."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import typst
from matplotlib.font_manager import findfont

from learners import InputError
from marginlab.data.own import Own, checked_points
from marginlab.experiment.link import from_link
from marginlab.experiment.page_settings import WHY_PICTURES
from marginlab.export.print_images import PrintImages
from marginlab.figures.engine import evaluate
from marginlab.figures.files import laid_out, saved, studio
from marginlab.figures.fonts import FAMILIES
from marginlab.figures.steps import last_step
from marginlab.lecture.script import NAMES
from marginlab.palette import LIGHT
from marginlab.shows.building import extended, show_of
from marginlab.shows.lecture_types import Gathering, LectureShow, Press, Slide, Span
from marginlab.shows.runs import run_of
from marginlab.shows.types import Run, Show, Viewpoint
from marginlab.text import Catalogue, catalogue
from marginlab.waiting import ProgressBar

TEMPLATE = Path(__file__).with_name("handout.typ")
PLANES = {"plane", "overlay", "hand", "line", "mail", "draw", "gather"}
CHARTS = ("sweep", "paths", "curves", "loss")  # one of them fits beside the plane
MOST_ROWS = 24  # of a step table

Data = dict[str, Any]


def handout(lecture: LectureShow, progress: ProgressBar = iter) -> bytes:
    """Typst, and any picture in it, can read only the files that it is given here."""
    text = catalogue(lecture["language"])
    with studio():
        fonts = [Path(findfont(family)).parent for family in FAMILIES]
    printer = PrintImages()
    files = {id: printer.shrunk(address) for id, address in lecture["images"].items()}
    scenes = [Section(slide, text, files).data() for slide in progress(lecture["scenes"])]
    deck: Data = {"title": lecture["title"], "credit": lecture["credit"], "scenes": scenes}
    deck |= {"language": text.language, "palette": LIGHT}
    deck["notes"] = text("player.keys.notes")
    files |= {"deck.json": json.dumps(deck).encode(), "main.typ": TEMPLATE.read_bytes()}
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        try:
            # A letter that our fonts lack comes from one of the system's.
            return typst.compile(Path(folder, "main.typ"), root=Path(folder), font_paths=fonts)
        except typst.TypstError as error:  # a picture that a browser forgives
            raise InputError(text("export.handout_failed", reason=error.message)) from None


class Section:
    """One scene: a row for each thing that it shows, beside all that is said of it."""

    def __init__(self, slide: Slide, text: Catalogue, files: dict[str, bytes]) -> None:
        self.slide, self.text, self.files = slide, text, files

    def data(self) -> Data:
        slide = self.slide
        table = [
            [
                {"words": self.words(cell["text"]), "marked": cell.get("marked", False)}
                for cell in row
            ]
            for row in slide["table"]
        ]
        rows = [self.row([*presses]) for _, presses in groupby(slide["beats"], self.view_of)]
        for before, row in pairwise(rows):
            row["repeats"] = [key for key in ("formula", "code") if row[key] == before[key]]
        words = {"headline": self.words(slide["headline"]), "listing": "\n".join(slide["listing"])}
        words["notes"] = self.words(slide["notes"], "blocks")
        return {**words, "table": table, "rows": rows}

    @staticmethod
    def view_of(press: Press) -> Data:
        unseen = ("beat", "say", "play", "choices", "answer", "asks", "gathering")
        return {key: value for key, value in press.items() if key not in unseen}

    def row(self, presses: list[Press]) -> Data:
        press, panels = presses[0], set(presses[0]["panels"])
        row: Data = {
            "said": [piece for each in presses for piece in self.said(each)],
            "repeats": [],
        }
        row["formula"] = self.words(press["formula"], "formula")
        row |= {"pictures": [], "code": "", "arithmetic": [], "tables": [], "wide": False}
        for image in self.slide["images"] if "image" in panels else []:
            if image["name"] == press["image"]:
                row["pictures"].append(image["id"])
        if self.slide["pictures"][press["picture"]]["runs"]:
            self.add_run(row, press, panels)
        return row

    def said(self, press: Press) -> Iterator[Span]:
        if press["say"]:
            yield {"tag": "p", "inside": self.words(press["say"], "blocks")}
        choices = [self.words(choice) for choice in press["choices"]]
        if "answer" not in press and choices:
            yield {"tag": "ul", "inside": [{"tag": "li", "inside": each} for each in choices]}
        elif press.get("answer", -1) >= 0:
            right: Span = {"tag": "strong", "inside": [{"text": "✓ "}, *choices[press["answer"]]]}
            yield {"tag": "p", "inside": [right]}

    def add_run(self, row: Data, press: Press, panels: set[str]) -> None:
        show = self.show_of(press)
        step, phase = min(press["step"], last_step(show)), press["phase"]
        if "words" in show["runs"][0]:
            asked = json.dumps([step, phase, press["panels"]])
            row["tables"] += evaluate(
                show, f'load("picture/readings.js").wordTables(show, ...{asked})'
            )
            panels = panels - {*CHARTS}
        chart = next((name for name in CHARTS if name in panels), False)
        figures = []
        for each in planes_of(show, together=True) if chart or panels & PLANES else []:
            figures.append(laid_out(each, "frames", [step], chart, phase))
        for each in planes_of(show, together=False) if "weights" in panels else []:
            if each["runs"][0]["weights"] is not None:
                figures.append(laid_out(each, "weightSpace", step, phase))
        for name in [
            name for name in press["panels"] if name in ("losses", "evaluation", *WHY_PICTURES)
        ]:
            with_why = extended(show, view=show["view"] | {"why": name})
            figures.append(laid_out(with_why, "whyFrames", [step], False, phase))
        row["pictures"] += [self.stored(saved(figure, show, False, "pdf")) for figure in figures]
        row["wide"] = len(figures) > 1 or any(f["width"] > 1.5 * f["height"] for f in figures)
        measures = None if "scoreboard" in panels else press["stats"]
        if measures != [] or panels & {"arithmetic", "confusion"}:
            arguments = json.dumps([step, phase, measures])
            read = evaluate(show, f'load("picture/readings.js").readings(show, ...{arguments})')
            row["arithmetic"] = read["arithmetic"] * ("arithmetic" in panels)
            row["tables"] += [read["measures"]] * (measures != [])
            row["tables"] += read["confusion"] * ("confusion" in panels)
        if "ask" in panels and press["point"]:
            asked = f'load("picture/readings.js").askedTable(show, {step})'
            row["tables"].append(evaluate(show, asked))
        if "code" in panels and (workings := show["runs"][0]["workings"]):
            row["code"] = "\n".join(workings["source"])
        if "steps" in panels:
            table, last = show["table"], max(step, MOST_ROWS)
            row["tables"].append([table.headings, *table.rows[last - MOST_ROWS : last]])

    def show_of(self, press: Press) -> Show:
        picture = self.slide["pictures"][press["picture"]]
        runs: list[Run] = [*picture["runs"]]
        layout = "side" if len(runs) > 1 and "sweep" not in picture else "single"
        show = show_of(runs, self.text, "overlay" if "overlay" in press["panels"] else layout)
        show |= {key: picture[key] for key in picture.keys() - {"runs", "links", "race", "dials"}}  # type: ignore[literal-required, typeddict-item]
        if "sweep" in show and press["stop"] is not None:
            show["sweep"] = {**show["sweep"], "chosen": press["stop"]}
        named = press["layers"]
        layers = (
            press["switched"]
            if named is None
            else {name: name in named for name in NAMES["layers"]}
        )
        view: Viewpoint = {"layers": layers, "zoom": press["zoom"], "turn": press["turn"]}
        view |= {"cutoff": press["cutoff"], "counted": press["counted"], "ask": press["point"]}
        view["panel"] = ["ask"] * ("ask" in press["panels"])
        if press["build"] is not None:
            view["build"] = press["build"]
        if {"draw", "gather"} & {*press["panels"]}:
            run = self.stand_ins(press["gathering"]) if "gathering" in press else runs[0]
            show = {**show, "runs": [{**run, "name": "", "settings": ""}], "isDataOnly": True}
        return extended(show, view=view)

    def stand_ins(self, plane: Gathering) -> Run:
        """The points that a reader alone sees where the room would give its own."""
        points = checked_points(plane["X"], plane["y"], [*plane["axes"], *plane["classes"]])
        experiment = replace(from_link("data=own&standardise=1"), source=Own(points=points))
        return run_of(experiment, self.text.language, False, 1)

    def words(self, text: str, kind: str = "") -> list[Span]:
        typeset = (
            each for each in self.slide["typeset"] if (each["text"], each["kind"]) == (text, kind)
        )
        return next((each["pieces"] for each in typeset), [{"text": text}] if text else [])

    def stored(self, content: bytes) -> str:
        self.files[name := f"figure-{len(self.files)}"] = content
        return name


def planes_of(show: Show, together: bool) -> list[Show]:
    """Runs share a figure, and so its axes, only if they have the same points."""
    runs = show["runs"]
    alike = all(np.array_equal(run["points"]["X"], runs[0]["points"]["X"]) for run in runs)
    if "sweep" in show or (together and (alike or show["layout"] == "overlay")):
        return [show]
    return [{**show, "layout": "single", "runs": [run]} for run in runs]
