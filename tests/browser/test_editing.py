"""Correcting entries through the pages' own forms."""

import re
import shutil
import tomllib
from html.parser import HTMLParser

import pytest

import lexbuild
from lexbuild import Lexicon
from lexbuild.store.draft import amending

EDITORS = {"plugins": {"lexbuild": {"edit": {"id": "ann"}}}}


class Forms(HTMLParser):
    """The address, the filled fields and the acts of each form that is posted."""

    def __init__(self, html):
        super().__init__()
        self.found, self._in_form = [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._in_form = given.get("method") == "post"
            self.found += [(given["action"], {}, set())] * self._in_form
        elif self._in_form and tag == "input" and given.get("type") != "radio":
            self.found[-1][1][given["name"]] = given["value"]
        elif self._in_form and tag == "button":
            self.found[-1][2].add(given["value"])

    def handle_endtag(self, tag):
        self._in_form &= tag != "form"


class Desk:
    """An editor at a copy of the library."""

    def __init__(self, site, db):
        self.site, self.db = site, db
        cookie = site.datasette.sign({"a": {"id": "ann"}}, "actor")
        self.headers = {"cookie": f"ds_actor={cookie}"}

    def html(self, path):
        return self.site.html(f"/-/{path}", headers=self.headers)

    def text(self, path):
        return self.site.words(self.html(path))

    def form(self, path, act, **having):
        for action, fields, acts in Forms(self.html(path)).found:
            if act in acts and having.items() <= fields.items():
                return action, fields | {"act": act}
        raise AssertionError(f"{path} has no form for {act} {having}")

    def send(self, action, fields, status=303):
        client, address = self.site.datasette.client, type(self.site.root)(action)
        response = self.site.run(client.post(address, data=fields, headers=self.headers))
        assert response.status_code == status, self.site.words(response.text)
        return response

    def do(self, path, act, having=(), status=303, **typed):
        """Returns where it leads, or the refusal."""
        action, fields = self.form(path, act, **dict(having))
        response = self.send(action, fields | typed, status)
        if status != 303:
            return self.site.words(response.text)
        return response.headers["location"].partition("/-/")[2]

    def ticks(self, path, count):
        boxes = re.findall(r'name="(line-\d+)" value="([^"]*)" aria-label', self.html(path))
        return {name: self.site.words(value) for name, value in boxes[:count]}

    def senses(self, verb):
        with Lexicon(self.db) as lexicon:
            return lexicon.senses(verb)

    def file(self, verb):
        return self.db.parent / "edits" / f"{verb}.toml"


@pytest.fixture
def desk(open_site, library_db, tmp_path):
    db = shutil.copy(library_db, tmp_path / "lexicon.db")
    return Desk(open_site(db, metadata=EDITORS), db)


def split_off_prices(desk):
    lines = "concordance/cut?slot=obj&word=price"
    return desk.do(lines, "move", name="cheapen", **desk.ticks(lines, 3))


def test_a_sense_is_named_and_defined_and_the_page_keeps_its_place(desk):
    typed = {"name": "choose", "definition": '<b>to "pick"</b> by a vote \\ 😀'}
    back = desk.do("verb/elect?top=200", "describe", {"sense": "1"}, **typed)
    assert back.startswith("verb/elect?top=200") and back.endswith("#sense-1")
    (sense,) = desk.senses("elect")
    assert (sense.name, sense.definition) == tuple(typed.values())
    assert tomllib.loads(desk.file("elect").read_text("utf-8"))["sense"][0]["name"] == "choose"
    assert typed["definition"] in desk.text(back.partition("#")[0])


def test_ticked_lines_make_a_sense_and_the_least_sure_are_offered(desk):
    before = desk.senses("cut")
    back = split_off_prices(desk)
    *_, new = after = desk.senses("cut")
    assert (new.name, len(after)) == ("cheapen", max(len(before), 1) + 1)
    page, anchor = back.split("#")
    assert anchor == "unsure" and f"cheapen {new.count} (+{new.count})" in desk.text(page)

    action, fields = desk.form(page, "sort")
    offered = [line for name, line in fields.items() if name.startswith("line-")]
    pinned = tomllib.loads(desk.file("cut").read_text())["sense"][-1]["sentences"]
    assert len(set(offered)) == 6 and set(offered).isdisjoint(pinned)
    desk.send(action, fields | {"to-1": str(new.sense), "to-2": "1"})
    with Lexicon(desk.db) as lexicon:
        for line, sense in zip(offered, (new.sense, 1), strict=False):
            assert lexicon.analyze(re.sub(r"[][]", "", line)).clauses[0].sense == sense
    assert set(offered[:2]).isdisjoint(desk.form(page, "sort")[1].values())


def test_senses_are_joined_and_discarded(desk):
    split_off_prices(desk)
    desk.do("verb/cut", "add-sense", name="slice", words="onion, carrot")
    *rest, reduce, sliced = desk.senses("cut")
    desk.do("verb/cut", "join", {"sense": str(sliced.sense)}, into=str(reduce.sense))
    *_, joined = after = desk.senses("cut")
    assert (len(after), joined.name) == (len(rest) + 1, "cheapen")
    assert "onion" in desk.text(f"concordance/cut?sense={joined.sense}&slot=obj&word=onion")
    desk.do("verb/cut", "discard", {"sense": str(joined.sense)})
    assert len(desk.senses("cut")) == len(rest)
    assert sum(sense.count for sense in desk.senses("cut")) == sum(s.count for s in after)


def test_the_sentence_that_stands_for_a_sense_can_be_moved(desk):
    lines = "concordance/elect"
    desk.do(lines, "move", name="other", **desk.ticks(lines, 1))
    first, second = desk.senses("elect")
    assert first.count and second.count


def test_an_example_is_picked_and_removed(desk):
    lines = "concordance/read?order=corpus"
    name, line = desk.ticks(lines, 9).popitem()
    assert desk.do(lines, "pick", **{name: line}).endswith(f"#{name}")
    assert [each.bracketed for each in desk.senses("read")[0].examples] == [line]
    desk.do("verb/read", "drop")
    assert "examples = [\n" not in desk.file("read").read_text()


def test_a_structure_is_hidden_and_shown_again_and_an_expression_is_added(desk):
    listed = "open(PERSON"
    assert listed in desk.text("verb/open")
    desk.do("verb/open", "hide", {"pattern": "obj"})
    with Lexicon(desk.db) as lexicon:
        assert all(len(each.arguments) != 2 for each in lexicon.structures("open"))
    desk.do("verb/open", "add", {"pattern": "obj"})
    assert listed in desk.text("verb/open")
    desk.do("verb/open", "add", {"text": ""}, text="open the gate", definition="to let in")
    with Lexicon(desk.db) as lexicon:
        (found,) = (e for e in lexicon.expressions("open") if e.expression == "open the gate")
    assert found.support and found.definition == "to let in"


def test_every_act_is_undone_in_turn(desk):
    states = [desk.senses("cut")]
    split_off_prices(desk)
    states.append(desk.senses("cut"))
    desk.do("verb/cut", "done")
    for state in reversed(states):
        desk.do("verb/cut", "undo")
        assert desk.senses("cut") == state
    assert not desk.file("cut").exists()
    assert 'value="undo"' not in desk.html("verb/cut")


def test_a_done_verb_is_reviewed_and_downloaded(desk):
    assert "name the verbs" in desk.site.text("/-/dictionary?format=html", 400)
    desk.do("verb/cut", "add", {"text": ""}, text="cut the mustard")
    desk.do("verb/cut", "done")
    review = desk.text("review")
    assert re.search("unmatched No clause .*cut the mustard.* Done1 verb cut", review)
    download = desk.site.get("/-/dictionary?format=dmlex")
    assert download.json()["entries"][0]["headword"] == "cut"
    assert "verbs.json" in download.headers["content-disposition"]
    assert "<TEI" in desk.site.get("/-/dictionary?format=tei&verbs=bought,+sell").text
    assert "zorp" in desk.site.text("/-/dictionary?format=html&verbs=zorp", 400)


def test_two_tabs_never_overwrite_each_other(desk):
    action, stale = desk.form("verb/cut", "describe", sense="1")
    other_verb = desk.form("verb/read", "describe", sense="1")
    desk.do("verb/cut", "describe", {"sense": "1"}, name="first")
    refusal = desk.send(action, stale | {"definition": "typed with care"}, 409)
    assert "typed with care" in refusal.text
    assert (desk.senses("cut")[0].name, desk.senses("cut")[0].definition) == ("first", None)
    desk.send(other_verb[0], other_verb[1] | {"name": "peruse"})


def test_a_text_editors_work_is_kept(desk):
    desk.do("verb/cut", "describe", {"sense": "1"}, name="first")
    action, stale = desk.form("verb/cut", "undo")
    text = "# Ask Bo.\n" + desk.file("cut").read_text().replace('"first"', '"mine"  # for now')
    desk.file("cut").write_text(text)
    desk.send(action, stale, 409)
    assert "changed elsewhere" in desk.do("verb/cut", "hide", status=409)
    assert desk.file("cut").read_text() == text
    desk.do("review", "apply")
    desk.do("verb/cut", "describe", {"sense": "1"}, definition="to part")
    assert (desk.senses("cut")[0].name, desk.senses("cut")[0].definition) == ("mine", "to part")
    assert {"# Ask Bo.", 'name = "mine"  # for now'} <= {*desk.file("cut").read_text().splitlines()}


def test_a_mistake_in_one_file_stops_only_its_verb(desk):
    desk.do("verb/cut", "done")
    desk.file("cut").write_text("done = maybe")
    assert "cut.toml, line 1" in desk.text("verb/cut")
    assert "cut.toml, line 1" in desk.text("review")
    desk.do("verb/read", "done")
    assert desk.file("cut").read_text() == "done = maybe"


def test_a_rebuild_is_waited_for_and_keeps_the_corrections(desk, library_db):
    desk.do("verb/cut", "describe", {"sense": "1"}, name="first")
    action, fields = desk.form("verb/cut", "done")
    before = desk.file("cut").read_text()
    with amending(desk.db):
        assert "Another lexbuild is writing" in desk.send(action, fields, 409).text
    assert desk.file("cut").read_text() == before
    options = lexbuild.BuildOptions("regex", jobs=1, replace=True, edits=desk.file("cut").parent)
    lexbuild.induce([library_db.parent / "corpus" / "home"], desk.db, options)
    desk.send(action, fields, 409)
    assert desk.senses("cut")[0].name == "first"


@pytest.mark.parametrize(
    ("path", "act", "typed", "said"),
    [
        ("concordance/cut", "move", {"to": "1"}, "No line is ticked"),
        ("concordance/cut", "move", {"line-0": "They [cut] it."}, "Choose a sense"),
        ("concordance/cut", "move", {"line-0": "They [cut] it.", "to": "9"}, "has no sense 9"),
        ("verb/cut", "add-sense", {"name": "x"}, "needs some words"),
        ("verb/cut", "add", {"pattern": "object"}, "There is no slot"),
        ("verb/cut", "describe", {"definition": "x" * 300_000}, "too much text"),
    ],
)
def test_a_mistaken_act_changes_nothing(desk, path, act, typed, said):
    before = desk.db.read_bytes()
    assert said in desk.do(path, act, status=400, **typed)
    assert desk.db.read_bytes() == before and not desk.file("cut").exists()


def test_only_an_editors_own_page_can_write(desk, open_site):
    action, fields = desk.form("verb/cut", "done")
    assert "frame-ancestors 'none'" in str(
        desk.site.get("/-/verb/cut", headers=desk.headers).headers
    )
    desk.send(action, fields | {"token": "guessed"}, 403)
    assert desk.site.get("/-/edit/cut", params=fields, headers=desk.headers).status_code == 302
    desk.headers = {}
    desk.send(action, fields, 403)
    assert not Forms(desk.html("verb/cut")).found
    desk.site.html("/-/review", 403)
    for metadata in ({}, {"plugins": {"lexbuild": {"edit": True}}}):
        desk.site = open_site(desk.db, metadata=metadata)
        desk.send(action, fields, 403)
    assert not desk.file("cut").parent.exists()


def test_an_act_cannot_lead_to_another_site(desk):
    action, fields = desk.form("verb/cut", "done")
    back = desk.send(action, fields | {"back": "//example.org/\r\nx: y"}).headers["location"]
    assert back.startswith(f"{desk.site.root}/-/") and "\n" not in back
