import pytest
from streamlit.testing.v1 import AppTest

from marginlab.work.stored import Work, from_pieces, to_pieces

MAIL = "subject,body,label\nHi,Win it all,pos\nSo,See you soon,neg\nRe,As you like,neutral\n"
MANY = "".join(f"{k % 2}\ttext number {k}\n" for k in range(60))


def page():
    from pages.shared.session import current_session
    from pages.words import page

    current_session().arrival = None
    page()


@pytest.fixture
def app():
    return AppTest.from_function(page, default_timeout=60).run()


def offer(app, train, test=None):
    app.button(key="own-texts-open").click().run()
    for part, files in enumerate([train, test or {}]):
        contents = {k: v.encode() if isinstance(v, str) else v for k, v in files.items()}
        if contents:
            app.file_uploader[part].set_value(
                [(*each, "text/csv") for each in contents.items()]
            ).run()
    assert not app.exception


def paste(app, change):
    app.button(key="own-texts-open").click().run()
    app.text_area[0].set_value(change(app.text_area[0].value))
    next(button for button in app.button if button.label == "Read them").click().run()


def menus(app, label):
    return [box for box in [*app.selectbox, *app.multiselect] if box.label == label]


def words(app):
    return app.session_state.session.words


def used(app):
    app.button(key="texts-use").click().run()
    assert not app.exception
    return words(app).corpora[0]


def test_each_guess_has_a_menu_and_the_test_file_follows_them(app):
    offer(app, {"train.csv": MAIL}, {"test.csv": MAIL})
    assert "3 classes" in app.error[0].value
    for too_many in (["neutral", "pos"], ["neutral", "pos", "neg"]):
        menus(app, "Classes left out")[0].set_value(too_many).run()
        assert app.error and not app.exception
    menus(app, "Classes left out")[0].set_value(["neutral"]).run()
    menus(app, "Class +1")[0].set_value("neg").run()
    menus(app, "Text")[0].set_value(1).run()
    menus(app, "Text")[0].set_value(0).run()
    corpus = used(app)
    for part in (corpus, corpus.held_out):
        assert (part.texts, part.y.tolist(), part.classes) == (
            ["Hi", "So"],
            [-1, 1],
            ("pos", "neg"),
        )


def test_one_of_two_possible_labels_is_chosen(app):
    offer(app, {"a.csv": "junk,text,read\n1,Win now,no\n0,See you,no\n1,Free cash,yes\n0,Hi,yes"})
    menus(app, "Label")[0].set_value(2).run()
    assert used(app).y.tolist() == [-1, -1, 1, 1]


def test_each_file_has_its_own_encoding(app):
    offer(
        app, {"a.csv": "迷惑,当選です\n通常,また明日".encode("cp932")}, {"b.csv": "迷惑,無料です"}
    )
    menus(app, "Encoding")[0].set_value("cp932").run()
    corpus = used(app)
    assert (corpus.texts[0], corpus.held_out.texts) == ("当選です", ["無料です"])


def test_a_file_for_each_class(app):
    offer(app, {"films.pos": "A fine, long film\nCafé £5".encode("cp1252"), "films.neg": "1 of 10"})
    menus(app, "Encoding `films.pos`")[0].set_value("cp1252").run()
    corpus = used(app)
    assert corpus.texts == ["A fine, long film", "Café £5", "1 of 10"]
    assert (corpus.y.tolist(), corpus.classes) == ([1, 1, -1], ("neg", "pos"))


def test_a_correction_keeps_the_test_file_and_the_sides(app):
    offer(app, {"a.csv": "spam,Wim now\nham,See you"}, {"b.csv": "spam,Cash"})
    menus(app, "Class +1")[0].set_value("ham").run()
    before = used(app)
    paste(app, lambda typed: typed.replace("Wim", "Win"))
    after = used(app)
    assert (after.texts[0], after.classes) == ("Win now", before.classes)
    assert after.held_out == before.held_out is not None


def test_the_share_and_the_cutting_belong_to_their_corpus(app):
    def handling():
        return words(app).experiment.preparation.hold_out, words(app).settings["words"].tokens

    offer(app, {"a.tsv": MANY})
    used(app)
    words(app).set_value("hold_out", 0.5)
    words(app).set_setting("words", "tokens", "spaces")
    paste(app, lambda typed: typed.replace("number 7", "seven"))
    used(app)
    assert handling() == (0.5, "spaces")
    corpora = next(box for box in app.selectbox if box.key.startswith("words-0-corpus"))
    corpora.set_value("mail_ja").run()
    assert handling() == (0, "auto")

    offer(app, {"b.tsv": MANY.replace("text", "other")})
    used(app)
    assert handling() == (0.2, "auto")
    reloaded = from_pieces(to_pieces(Work({"words": words(app)}))).benches["words"]
    words(app).corpora = reloaded.corpora
    app.run().button(key="own-texts-back").click().run()
    assert handling() == (0.5, "spaces")
