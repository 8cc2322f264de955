"""A user's own data as files that other programs, and a deck, can read."""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from marginlab.data.corpus import Corpus
from marginlab.data.points import Points
from marginlab.export.tables import csv_of, inert
from marginlab.views.run_page import RunPage
from marginlab.views.words import Words
from marginlab.work.edits import own_points


def archive(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in files.items():
            zipped.writestr(name.replace("/", "-").replace("\\", "-"), content)
    return out.getvalue()


def texts_archive(corpus: Corpus) -> bytes:
    """The two tables can be uploaded again."""

    def table(part: Corpus) -> bytes:
        names = [name or sign for name, sign in zip(corpus.classes, ("-1", "1"), strict=True)]
        rows = zip(part.y, part.texts, strict=True)
        cells = ([inert(names[int(y > 0)]), inert(each)] for y, each in rows)
        return csv_of([["label", "text"], *cells]).encode("utf-8-sig")

    parts = {"texts.csv": corpus, "held-out-texts.csv": corpus.held_out}
    return archive({name: table(part) for name, part in parts.items() if part})


def scene_data(page: RunPage) -> bytes:
    """The files, and the keys of a scene, that stand in for data which no link can hold.

    The data is as the user gave it, so the scene's link prepares it just as the page's does.
    """
    keys: dict[str, Any]
    if isinstance(page, Words) and (corpus := page.corpus):
        stem, keys = "texts", {"classes": corpus.classes, "label": "label", "columns": ["text"]}
        tables = [texts_table(part) for part in (corpus, corpus.held_out) if part]
    else:
        points = own_points(page.experiment)
        columns = [f"x{k + 1}" for k in range(points.dimension)]
        stem, keys = "points", {"label": "y", "columns": columns}
        keys |= {"axes": points.features, "classes": points.classes}
        tables = [points_table(part, columns) for part in (points, points.held_out) if part]
    return json.dumps({"stem": stem, "tables": tables, "keys": keys}).encode()


def texts_table(corpus: Corpus) -> str:
    return csv_of([["label", "text"], *zip(corpus.y.astype(int), corpus.texts, strict=True)])


def points_table(points: Points, columns: list[str]) -> str:
    rows = zip(points.X.tolist(), points.y.astype(int).tolist(), strict=True)
    return csv_of([[*columns, "y"], *([*x, y] for x, y in rows)])
