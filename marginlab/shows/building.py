"""Where every show is made, and the only ways to add to one."""

from collections.abc import Sequence
from typing import TypeVar, Unpack, cast

from marginlab import palette
from marginlab.shows.types import Additions, Run, Show
from marginlab.text import Catalogue

AnyShow = TypeVar("AnyShow", bound=Show)


def show_of(
    runs: list[Run], text: Catalogue, layout: str = "single", **extras: Unpack[Additions]
) -> Show:
    return {
        "layout": layout,
        "runs": runs,
        "language": text.language,
        "text": text.section("player"),
        "palettes": {"light": palette.LIGHT, "dark": palette.DARK},
        **extras,
    }


def extended(show: AnyShow, **extras: Unpack[Additions]) -> AnyShow:
    """A copy, as the show itself may be in the cache that all visitors share."""
    return cast(AnyShow, {**show, **extras})


def raced(runs: Sequence[Run]) -> list[Run]:
    """Beside other learners a solver stands at its last step, and a batch moves once a pass."""

    def is_reference(run: Run) -> bool:
        return run["solver"] or run["descends"] == "elsewhere"

    racing, by_sample = not all(map(is_reference, runs)), any(run["online"] for run in runs)

    def pace(run: Run) -> int:
        is_batch = not (run["online"] or is_reference(run))
        return len(run["points"]["y"]) if by_sample and is_batch else 1

    return [{**run, "finished": racing and is_reference(run), "pace": pace(run)} for run in runs]


def span_of(run: Run) -> int:
    """How far along the timeline a run goes. Each step of a raced batch is a pass of the others."""
    return run["steps"] * run.get("pace", 1)
