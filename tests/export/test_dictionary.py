import json
import re
import stat
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

import lexbuild
from lexbuild import Lexicon, UnknownVerb, export
from lexbuild.export.dictionary.compiling import _slug
from lexbuild.export.verb_lists import spelling

TEI = "{http://www.tei-c.org/ns/1.0}"
DMLEX = "{http://docs.oasis-open.org/lexidma/ns/dmlex-1.0}"
ID = "{http://www.w3.org/XML/1998/namespace}id"
AWKWARD = "<script>alert(1)</script> & ]]> {{ 7 * 7 }} \x01 שלום"
SHOWN = AWKWARD.replace("\x01", "\ufffd")

EDITS = f"""done = true

[[sense]]
name = "accuse"
definition = {json.dumps(AWKWARD)}
sentences = ["The police [charged] the man with murder."]
examples = ["They [charged] <b>him</b> & her."]

[[sense]]
name = "bill"
sentences = ["The bank [charged] a fee."]

[[structure]]
pattern = "obl:at"
definition = "to rush at"
examples = {json.dumps([f"Bull {n} [charged] at us." for n in range(5)])}

[[expression]]
text = "charge the earth"
definition = "to ask far too much"
"""


def corpus(crimes, fees):
    sentences = ["The police charged the man with murder."] * crimes
    sentences += ["The bank charged a fee."] * fees + ["She gave up the job."] * 5
    return "\n\n".join(sentences)


def compiled(db, verbs=None):
    with Lexicon(db) as lexicon:
        return export.compile_dictionary(lexicon, verbs)


def tei_ids(dictionary):
    root = ElementTree.fromstring(export.dictionary_text(dictionary, "tei"))
    return [element.get(ID) for element in root.iter() if element.get(ID)]


@pytest.fixture
def small(build):
    return build(corpus(12, 6))


@pytest.fixture
def corrected(build, tmp_path):
    (folder := tmp_path / "edits").mkdir()
    (folder / "charge.toml").write_text(EDITS, encoding="utf-8")

    def run(crimes=12, fees=6):
        lexbuild.apply(folder, db := build(corpus(crimes, fees)))
        return compiled(db)

    return run


def test_verbs_are_alphabetical_with_frequencies_and_sources(small):
    charge, give_up = compiled(small, ["gave up", "charged", "charge"]).articles
    assert (charge.headword, charge.count, give_up.id) == ("charge", 18, "v.give-up")
    example = give_up.senses[0].patterns[0].examples[0]
    assert (example.text, example.file) == ("She gave up the job.", "corpus.txt")
    assert "".join(piece for piece, _ in example.pieces()) == example.text
    with pytest.raises(UnknownVerb):
        compiled(small, ["blorf"])


def test_dmlex_refers_only_to_what_it_declares(english):
    dictionary = export.compile_dictionary(english, ["take", "charge", "give up"])
    resource = json.loads(export.dictionary_text(dictionary, "dmlex"))
    parts = [part for entry in resource["entries"] for part in (entry, *entry["senses"])]
    ids = [part["id"] for part in parts]
    assert len(ids) == len(set(ids))
    assert {m["ref"] for r in resource["relations"] for m in r["members"]} <= set(ids)
    labels = {label for part in parts for label in part.get("labels", [])}
    assert labels <= {each["tag"] for each in resource["labelTags"]}
    root = ElementTree.fromstring(export.dictionary_text(dictionary, "dmlex", xml=True))
    assert [element.get("id") for element in root.iter() if element.get("id")] == ids
    assert set(tei_ids(dictionary)) == set(ids)


def test_marking_the_verb_leaves_the_sentence_as_it_was(build):
    dictionary = compiled(build("Open the door.\n\n" * 5), ["open"])
    for format, tag in ("dmlex", f"{DMLEX}text"), ("tei", f"{TEI}quote"):
        root = ElementTree.fromstring(export.dictionary_text(dictionary, format, xml=True))
        marked = [list(element.itertext()) for element in root.iter(tag) if len(element)]
        assert marked[0] == ["Open", " the door."]


def test_different_names_have_different_valid_ids():
    names = ["give up", "give-up", "give_up", "Give up", "give.up", "дать", "करना", "a:b", "_2d_"]
    slugs = set(map(_slug, names))
    assert len(slugs) == len(names)
    assert all(re.fullmatch(r"[\w-]+", slug, re.ASCII) for slug in slugs)
    assert spelling("करना") == "करना"


def test_senses_of_one_name_have_different_indicators(small):
    dictionary = compiled(small, ["charge"])
    (article,) = dictionary.articles
    twins = tuple(replace(article.senses[0], id=id, name="bill", patterns=()) for id in "ab")
    dictionary = replace(dictionary, articles=(replace(article, senses=twins),))
    senses = json.loads(export.dictionary_text(dictionary, "dmlex"))["entries"][0]["senses"]
    assert [sense["indicator"] for sense in senses] == ["bill", "bill (2)"]


def test_all_that_a_person_wrote_is_published_as_text(corrected):
    dictionary = corrected()
    assert [article.headword for article in dictionary.articles] == ["charge"]
    page = export.dictionary_text(dictionary, "html")
    assert "<script" not in page and "<b>him" not in page
    texts = [unescape(re.sub("<[^>]*>", "", page)), export.dictionary_text(dictionary, "dmlex")]
    for format in "dmlex", "tei":
        root = ElementTree.fromstring(export.dictionary_text(dictionary, format, xml=True))
        texts.append("".join(root.itertext()))
    written = [SHOWN, "They charged <b>him</b> & her.", "to rush at", "to ask far too much"]
    written += ["charge the earth", *(f"Bull {n} charged at us." for n in range(5))]
    for text in texts:
        assert [each for each in written if each not in text] == []
    assert dictionary.articles[0].senses[0].examples[0].file == ""


def test_ids_outlast_a_change_of_ranks(corrected):
    before, after = tei_ids(corrected(12, 6)), tei_ids(corrected(6, 20))
    lasting = {"v.charge.s.accuse", "v.charge.s.bill.p.subj-obj", "v.charge.e.charge-the-earth"}
    assert lasting <= set(before) & set(after)


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("a.json", [], "{"),
        ("a.xml", [], "<lexicographicResource"),
        ("a.xml", ["--format", "tei"], "<TEI"),
        ("a.tei.xml", [], "<TEI"),
        ("a.HTML", [], "<!DOCTYPE html>"),
    ],
)
def test_the_name_shows_the_format(cli, small, tmp_path, name, options, start):
    small.chmod(0o600)
    file = tmp_path / name
    done = cli("export", "dictionary", "--db", small, "--verbs", "charge", "-o", file, *options)
    assert done.returncode == 0, done.stderr
    assert re.sub(r"<\?xml.*\n", "", file.read_text("utf-8")).startswith(start)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_the_command_refuses_mistakes_and_losses(cli, small, tmp_path):
    def run(*options):
        return cli("export", "dictionary", "--db", small, *options)

    (file := tmp_path / "a.html").write_text("mine")
    assert "No verb is marked as done" in run("-o", file).stderr
    assert "--replace" in run("--verbs", "charge", "-o", file).stderr
    assert "never replaces" in run("--verbs", "charge", "-o", small, "--replace").stderr
    assert "dmlex, tei or html" in run("--verbs", "charge", "--format", "csv").stderr
    assert "go with dictionary" in cli("export", "senses", "--db", small, "--format", "tei").stderr
    assert file.read_text() == "mine"
    done = run("--verbs", "charge", "-o", file, "--replace", "--json")
    assert json.loads(done.stdout) == {"file": str(file), "verbs": 1}
    printed = run("--verbs", "charge", "--title", "Law", "--where", "file=corpus.txt").stdout
    assert json.loads(printed)["title"] == "Law"
