"""What a link shows, boiled down to numbers that can be stored and compared."""

import gzip
import re
from base64 import b64decode

import numpy as np


def embedded(page):
    """The packed show of an offline page."""
    return gzip.decompress(b64decode(re.search(rb'await embed\("[^"]*", "(.*?)"', page)[1]))


def gist(array):
    """Its shape, and a sum that also changes if the numbers change places."""
    if array is None:
        return None
    values = np.nan_to_num(np.asarray(array, dtype=float), posinf=0, neginf=0).ravel()
    return [*np.shape(array), float(f"{values @ np.cos(np.arange(values.size)):.9g}")]


def run_gist(run):
    arrays = ("touched", "updated", "weights", "totals", "sampleScores")
    return {
        **{key: run.get(key) for key in ("name", "settings", "steps", "ending", "result")},
        **{key: gist(run.get(key)) for key in arrays},
        "points": [gist(run["points"][key]) for key in "Xy"],
        "curves": {name: gist(curve) for name, curve in run.get("curves", {}).items()},
    }


def show_gist(show):
    if "scenes" in show:
        pictures = [picture for scene in show["scenes"][:1] for picture in scene["pictures"]]
        runs = [picture["runs"][-1] for picture in pictures if picture["runs"]]
        headline = [scene["headline"] for scene in show["scenes"][:1]]
        return {"layout": show["layout"], "headline": headline, "runs": [*map(run_gist, runs)]}
    runs, sweep = show["runs"], show.get("sweep")
    if sweep:
        runs = [runs[0], runs[sweep["chosen"]], runs[-1]]
    return {
        "layout": show["layout"],
        "runs": [*map(run_gist, runs)],
        "stops": sweep and sweep["stops"],
        "table": show.get("table") and show["table"]["rows"][-1],
        "reference": show.get("reference") and gist(show["reference"]["weights"]),
        "appraisal": show.get("appraisal"),
    }


def chart_gist(figure):
    return [gist(trace["z" if "z" in trace else "y"]) for trace in figure["data"]]
