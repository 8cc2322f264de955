"""A page's show for a link with one value changed. It touches no session, so it can be shared."""

import asyncio
from threading import Event

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from learners import Choice, InputError, Whole
from learners.params import Configurable
from marginlab import workers
from marginlab.cache import cached
from marginlab.data.own import Own
from marginlab.experiment import MAX_LEARNERS, Experiment
from marginlab.experiment.link import LinkReader, parse
from marginlab.experiment.page_settings import CompareSettings, ExploreSettings, PlaygroundSettings
from marginlab.homework.worked import homework_show
from marginlab.player.packing import pack
from marginlab.shows.experiments import race_show, single_show, sweep_show
from marginlab.text import LANGUAGES, catalogue

KEPT_SECONDS = 60  # long enough for a class on cue, and short enough to outlive no upgrade by much


class Asking(Configurable):
    page = Choice("playground", ("playground", "compare", "explore", "exercises"))
    slot = Whole(0, high=MAX_LEARNERS, ends="[)", slider=(0, MAX_LEARNERS - 1))


class Gone(Exception):
    """The browser has stopped waiting."""


def packed(page: str, experiment: Experiment, language: str, view: str | bool) -> bytes:
    text = catalogue(language)
    if page == "compare":
        return pack(race_show(experiment, text, str(view)))
    if page == "explore":
        return pack(sweep_show(experiment, str(view), text))
    if page == "exercises":
        return pack(homework_show(experiment, language))
    return pack(single_show(experiment, text, bool(view)))


packed_once = cached(packed)


def view_in(reader: LinkReader, page: str, experiment: Experiment) -> str | bool:
    """The one setting of the page that its show depends on."""
    if page == "compare":
        return "overlay" if reader.part(CompareSettings).view == "overlay" else "side"
    if page == "explore":
        return reader.part(ExploreSettings).axes(experiment)[0]
    return page == "playground" and reader.part(PlaygroundSettings).reference


def preview(request: Request) -> Response:
    reader, name = LinkReader(parse(request.url.query)), request.path_params["name"]
    asking, language = reader.part(Asking), reader.choices("lang", dict.fromkeys(LANGUAGES))[-1]
    experiment = reader.experiment(MAX_LEARNERS if asking.page == "compare" else 1)
    slot, status = min(asking.slot, len(experiment.learners) - 1), 200
    sharing = "private" if isinstance(experiment.source, Own) else "public"
    # Compressing would take longer than sending.
    headers = {
        "Content-Encoding": "identity",
        "Cache-Control": f"{sharing}, max-age={KEPT_SECONDS}",
    }
    try:
        value = experiment.owner(name, slot).params[name].parse(request.query_params.get("to", ""))
        changed = experiment.adjusted(slot, **{name: value})
        # A second copy of a large run would push the run itself out of the cache.
        make = packed_once if changed.least_steps <= workers.LARGE else packed
        body = make(asking.page, changed, language, view_in(reader, asking.page, changed))
    except InputError as error:
        body = pack({"refusal": catalogue(language).error(error)})
        headers["Cache-Control"] = "no-store"
        if error.code == "busy":
            status, headers["Retry-After"] = 503, "1"
    return Response(body, status, headers, "application/octet-stream")


async def wanted_preview(request: Request) -> Response:
    """The preview, whose training stops if the browser gives it up."""
    is_gone = Event()

    async def listen() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        is_gone.set()

    def check(_has_begun: bool) -> None:
        if is_gone.is_set():
            raise Gone

    def made() -> Response:
        with workers.waiting(check):
            check(False)
            return preview(request)

    listener = asyncio.create_task(listen())
    try:
        return await run_in_threadpool(made)
    except Gone:
        return Response(status_code=204)
    finally:
        listener.cancel()
