"""A run on words as a file: an offline page, or the weights of its words."""

from marginlab.experiment.link import LinkReader, parse
from marginlab.experiment.page_settings import STEP, WordsSettings
from marginlab.export.subject import refuse_unread
from marginlab.export.tables import csv_of, inert
from marginlab.player.embed import offline_page
from marginlab.shows.building import OPENING, extended
from marginlab.shows.runs import settings_of
from marginlab.shows.words import words_show
from marginlab.text import LANGUAGES, Catalogue
from marginlab.words.experiment import TextExperiment

ENDINGS = ("html", "csv")


def words_file(
    subject: TextExperiment, ending: str, text: Catalogue, step: int | None = None
) -> bytes:
    """A page opens at the step, by default the first. Weights are those after it, or at the end."""
    if ending == "csv":
        return weights_csv(subject, text, step).encode("utf-8-sig")
    show = extended(words_show(subject, text), seek={"step": step or 0, "id": OPENING})
    show["setting"] = text(f"param.corpus.options.{subject.settings.corpus}")
    names = " · ".join(run["name"] for run in show["runs"])
    return offline_page(show, f"{names} – {text('app.name')}").encode()


def weights_csv(subject: TextExperiment, text: Catalogue, step: int | None = None) -> str:
    """A row for each word, the strongest for +1 first, and a last one for the bias."""
    singles, columns = subject.each(), {}
    for slot, single in enumerate(singles, start=1):
        trace = single.run(runs=len(singles))
        learner = trace.learner
        name = f" {slot}: {learner.key} {settings_of(learner, text)}".rstrip() * (len(singles) > 1)
        weights, variances = trace.state_at(-1 if step is None else min(step, trace.steps))
        columns[f"weight{name}"] = weights.tolist()
        if variances is not None:
            columns[f"variance{name}"] = variances.tolist()
    *rows, bias = zip([*map(inert, trace.vocabulary), "(the bias)"], *columns.values(), strict=True)
    return csv_of([["word", *columns], *sorted(rows, key=lambda row: -row[1]), bias])


def linked_words(link: str) -> tuple[TextExperiment, str, int | None]:
    """What a link to `/words` shows, in which language, and at which step."""
    reader = LinkReader(parse(link))
    subject = TextExperiment(reader.experiment(), reader.part(WordsSettings))
    language = reader.choices("lang", dict.fromkeys(LANGUAGES))[-1]
    steps = [STEP.parse(text) for text in reader.texts("step")]
    refuse_unread(reader)
    return subject, language, steps[-1] if steps else None
