"""The keys of a link that say how its show is looked at. `web/core/viewpoint.js` writes them."""

from typing import Any, cast

from learners import Choice, Flag, Number
from learners.params import Configurable, Param
from marginlab.experiment.link import LinkReader
from marginlab.experiment.page_settings import STEP, WHY_PICTURES
from marginlab.shows.types import Box, Viewpoint
from marginlab.text import catalogue

LAYERS = tuple(catalogue().section("player.layer"))
PANELS = tuple(catalogue().section("player.tab"))
COORDINATE = Number(0.0, low=-1e30, high=1e30, slider=(-5, 5))


class Names(Param[tuple[str, ...]]):
    """In a link, `code.weights`."""

    known: tuple[str, ...] = PANELS

    def check(self, value: Any) -> tuple[str, ...]:
        if not set(value) <= set(self.known):
            raise self.refuse(value, "some of " + ", ".join(self.known))
        return tuple(value)

    def parse(self, text: str) -> tuple[str, ...]:
        return self.check(text.strip().lower().split("."))


class Layers(Names):
    """In a link, `trail.-band` shows one and hides the other."""

    known = (*LAYERS, *(f"-{name}" for name in LAYERS))


class Numbers(Param[tuple[float, ...]]):
    """In a link, `-30_20`."""

    count = 2

    def check(self, value: Any) -> tuple[float, ...]:
        if len(value) not in (0, self.count):
            raise self.refuse(value, f"{self.count} numbers")
        return tuple(value)

    def parse(self, text: str) -> tuple[float, ...]:
        return self.check([*map(COORDINATE.parse, text.split("_"))])


class Edges(Numbers):
    """Left, right, bottom and top."""

    count = 4

    def check(self, value: Any) -> tuple[float, ...]:
        edges = super().check(value)
        if edges and not (edges[0] < edges[1] and edges[2] < edges[3]):
            raise self.refuse(value, "left, right, bottom and top")
        return edges


class Features(Numbers):
    """A point, with any number of them."""

    def check(self, value: Any) -> tuple[float, ...]:
        return tuple(value)


class ViewSettings(Configurable):
    step = STEP
    layers = Layers(())
    zoom = Edges(())
    panel = Names(())
    why = Choice("none", ("none", *WHY_PICTURES))
    turn = Numbers(())
    move = Flag(False)
    cutoff = Number(0.0, low=-1e30, high=1e30, slider=(-5, 5))
    counted = Choice("held_out", ("held_out", "training"))
    ask = Features(())


def viewpoint_in(reader: LinkReader) -> Viewpoint:
    """It has only what the link says."""
    values = reader.part(ViewSettings).values
    named = reader.query.keys() - {piece.key for piece in reader.ignored}
    values |= {
        "layers": {name.lstrip("-"): name[0] != "-" for name in values["layers"]},
        "zoom": camera_of(values["zoom"]),
    }
    return cast(Viewpoint, {key: value for key, value in values.items() if key in named})


def camera_of(edges: list[float]) -> Box | None:
    if not edges:
        return None
    left, right, bottom, top = edges
    x, y = (left + right) / 2, (bottom + top) / 2
    return {"x": x, "y": y, "width": right - left, "height": top - bottom}
