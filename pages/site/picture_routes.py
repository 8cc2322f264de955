"""Pictures over HTTP. They touch no session, so a browser or a proxy can keep them."""

from starlette.requests import Request
from starlette.responses import Response

from learners import InputError
from marginlab.cache import cached
from marginlab.experiment.link import parse
from marginlab.player.packing import pack
from marginlab.shows.building import extended
from marginlab.shows.experiments import chosen_run
from marginlab.text import LANGUAGES, catalogue
from pages.shared.pictures import SETTINGS, Picture, Unknown, is_in_trouble
from pages.site.replies import Packed, packed_reply

LARGEST_KEPT = 20_000  # steps; a second copy of more would push the run itself out of the cache


def packed(picture: Picture) -> Packed:
    """Without the words and colours, which the page has already."""
    show = picture.show()
    show = extended(show, picture=picture.address, link=picture.link, advised=is_in_trouble(show))
    return Packed.of({key: value for key, value in show.items() if key not in ("text", "palettes")})


packed_once = cached(packed)


def picture(request: Request) -> Response:
    page, query = request.path_params["page"], parse(request.url.query)
    try:
        if page not in SETTINGS:
            raise Unknown
        wanted = Picture.at(page, query)
        experiment = wanted.experiment
        is_small = wanted.corpus is None and experiment.least_steps <= LARGEST_KEPT
        if page == "explore" and "alone" in query:  # the other runs wait for the slider's release
            name, text = wanted.settings.axes(experiment)[0], catalogue(wanted.language)
            body = Packed.of({"alone": chosen_run(experiment, name, text)})
        else:
            body = (packed_once if is_small else packed)(wanted)
    except Unknown:
        return Response(status_code=404)
    except InputError as error:
        return refusal(request, error)
    # A teacher's own learner may have been edited by the next time.
    sharing = "no-store" if not experiment.is_built_in else "public"
    return packed_reply(request, body, "private" if wanted.own is not None else sharing)


def preview(request: Request) -> Response:
    """The Playground's whole show, for a link with one value changed."""
    change = f"0.{request.path_params['name']}.{request.query_params.get('to', '')}"
    try:
        wanted = Picture.at("playground", parse(request.url.query) | {"set": [change]})
        return packed_reply(request, Packed(pack(wanted.show())), "no-store")
    except Unknown:
        return Response(status_code=404)
    except InputError as error:
        return refusal(request, error)


def refusal(request: Request, error: InputError) -> Response:
    language = request.query_params.get("lang", "").strip().lower()
    text = catalogue(language if language in LANGUAGES else "en")
    return packed_reply(request, Packed(pack({"refusal": text.error(error)})), "no-store")
