import io
from zipfile import ZipFile

from marginlab.experiment.link import parse
from tests.views.tab import Tab

MAIL = "subject,body,label\nHi,Win it all,pos\nSo,See you soon,neg\nRe,As you like,neutral\n"
MANY = "".join(f"{k % 2}\ttext number {k}\n" for k in range(60))


def offered(train, test=None, tab=None):
    tab = (tab or Tab("/words")).use("texts").upload("train", train)
    return tab.upload("test", test) if test else tab


def corrected(tab, wrong, right):
    typed = tab.use("texts").find("pasted")["value"]
    return tab.submit({"pasted": typed.replace(wrong, right)}).use("use")


def test_each_guess_has_a_menu_and_the_test_file_follows_them():
    tab = offered({"train.csv": MAIL}, {"test.csv": MAIL})
    assert "3 classes" in tab.said("error")
    for too_many in (["neutral", "pos"], ["neutral", "pos", "neg"]):
        assert tab.use("Classes left out", too_many).said("error")
    tab.use("Classes left out", ["neutral"]).use("Class +1", "neg").use("Text", 1).use("Text", 0)
    corpus = tab.use("use").own
    for part in (corpus, corpus.held_out):
        assert (part.texts, part.y.tolist()) == (["Hi", "So"], [-1, 1])
        assert part.classes == ("pos", "neg")


def test_one_of_two_possible_labels_is_chosen():
    tab = offered(
        {"a.csv": "junk,text,read\n1,Win now,no\n0,See you,no\n1,Free cash,yes\n0,Hi,yes"}
    )
    assert tab.use("Label", 2).use("use").own.y.tolist() == [-1, -1, 1, 1]


def test_each_file_has_its_own_encoding():
    train = "迷惑,当選です\n通常,また明日".encode("cp932")
    tab = offered({"a.csv": train}, {"b.csv": "迷惑,無料です"})
    corpus = tab.use("Encoding", "cp932").use("use").own
    assert (corpus.texts[0], corpus.held_out.texts) == ("当選です", ["無料です"])


def test_a_file_for_each_class():
    files = {"films.pos": "A fine, long film\nCafé £5".encode("cp1252"), "films.neg": "1 of 10"}
    corpus = offered(files).use("Encoding: films.pos", "cp1252").use("use").own
    assert corpus.texts == ["A fine, long film", "Café £5", "1 of 10"]
    assert (corpus.y.tolist(), corpus.classes) == ([1, 1, -1], ("neg", "pos"))


def test_a_correction_keeps_the_piece_the_test_file_and_the_sides():
    tab = offered({"a.csv": "spam,Wim now\nham,See you"}, {"b.csv": "spam,Cash"})
    before = tab.use("Class +1", "ham").use("use").own
    after = corrected(tab, "Wim", "Win").own
    assert (after.texts[0], after.classes) == ("Win now", before.classes)
    assert after.held_out == before.held_out is not None
    assert [piece["name"] for piece in tab.store.values()] == ["a.csv"]


def test_other_texts_take_neither_the_place_nor_the_test_file_of_the_first():
    tab = offered({"a.csv": "spam,Win now\nham,See you"}, {"b.csv": "spam,Cash"}).use("use")
    first = tab.own
    second = offered({"c.csv": "spam,Free\nham,Lunch"}, tab=tab).use("use").own
    assert tab.contents("texts") == [first, second] and second.held_out is None


def test_the_share_and_the_cutting_belong_to_their_corpus():
    def handling():
        return tab.experiment.preparation.hold_out, *parse(tab.link).get("tokens", ["auto"])

    tab = offered({"a.tsv": MANY}).use("use")
    tab.use("preparation.0.hold_out", 0.5).use("setting.tokens", "spaces")
    corrected(tab, "number 7", "seven")
    assert handling() == (0.5, "spaces")
    tab.use("corpus", "mail_ja")
    assert handling() == (0, "auto")
    tab.use("corpus", "own")
    assert handling() == (0.5, "spaces")

    offered({"b.tsv": MANY.replace("text", "other")}, tab=tab).use("use")
    assert handling() == (0.2, "auto")
    tab = Tab("/words", tab.store)
    assert handling() == (0.2, "auto") and tab.own.texts[0] == "other number 0"
    tab.choose_piece(tab.ids("texts")[0])
    assert handling() == (0.5, "spaces") and "text seven" in tab.own.texts


def test_downloaded_texts_can_be_uploaded_again():
    tab = offered({"a.csv": 'spam,"Win, now"\nham,無料'}, {"b.csv": "ham,Cash"}).use("use")
    files = ZipFile(io.BytesIO(tab.download("texts", "zip")["content"]))
    again = offered(*({name: files.read(name)} for name in files.namelist()))
    assert again.use("use").own == tab.own
