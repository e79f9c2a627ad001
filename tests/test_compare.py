import json
import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from statistics import mean, pstdev

import pytest
from scipy.stats import chi2_contingency

from lexbuild import Lexicon
from lexbuild.compare import (
    Contrast,
    compare_across,
    compare_keywords,
    compare_lexicons,
    compare_verbs,
)
from lexbuild.compare.statistics import dissimilarity
from lexbuild.errors import InputError


def text(counts):
    return "\n\n".join(sentence for sentence, n in counts.items() for _ in range(n))


ALIKE = {"She opened the door.": 60, "The door opened.": 30, "He painted the wall.": 4}
LETTERS = text(ALIKE | {"She expressed her anger.": 25, "He expressed his regret.": 15})
PAPERS = text(ALIKE | {"The gene was expressed in the liver.": 35, "The cell expressed it.": 5})


def edited(db, copy, sql):
    shutil.copy(db, copy)
    with closing(sqlite3.connect(copy)) as connection:
        connection.executescript(sql)
    return copy


def test_log_likelihood_is_the_textbook_one():
    expected = chi2_contingency([[30, 70], [12, 188]], False, "log-likelihood").statistic
    assert Contrast.of("x", 30, 100, 12, 200).log_likelihood == pytest.approx(expected, abs=0.01)
    assert Contrast.of("x", 3, 3, 0, 0) == Contrast("x", 3, 0, 1, 0, 0)


@pytest.mark.parametrize("size", [30, 300])
def test_dissimilarity_does_not_follow_sample_size(size):
    chance = random.Random(0)

    def estimates(weights):
        return [
            dissimilarity(
                Counter(chance.choices("abcd", [4, 3, 2, 1], k=size)),
                Counter(chance.choices("abcd", weights, k=300)),
            )
            for _ in range(300)
        ]

    assert mean(e.value for e in estimates([4, 3, 2, 1])) == pytest.approx(0, abs=0.01)
    unlike = estimates([1, 2, 3, 4])
    assert mean(e.value for e in unlike) == pytest.approx(1 / 3, abs=0.02)
    error = mean(e.variance for e in unlike) ** 0.5
    assert error == pytest.approx(pstdev(e.value for e in unlike), rel=0.2)


def test_words_are_shared_or_distinctive(build):
    counts = {"She ate the bread.": 9, "She ate the soup.": 5, "She ate the tea.": 1}
    counts |= {"He drank the soup.": 4, "He drank the tea.": 12, "He drank it.": 2}
    with Lexicon(build(text(counts))) as lexicon:
        result = compare_verbs(lexicon, "ate", "drinks")
    assert (result.first.lemma, result.second.lemma) == ("eat", "drink")
    (objects,) = [slot for slot in result.slots if slot.slot == "obj"]
    lists = objects.first_words, objects.shared_words, objects.second_words
    assert [[(w.name, w.first_count, w.second_count) for w in words] for words in lists] == [
        [("bread", 9, 0)],
        [("soup", 5, 4)],
        [("tea", 1, 12)],
    ]
    assert (objects.first_count, objects.second_count) == (15, 18)


def test_buying_is_from_and_selling_is_to(sample_db):
    with Lexicon(sample_db) as lexicon:
        result, back = compare_verbs(lexicon, "buy", "sell"), compare_verbs(lexicon, "sell", "buy")
        own = {pattern.slots: pattern.share for pattern in lexicon.patterns("buy")}
        assert compare_verbs(lexicon, "buy", "buy").distance == 0
        assert compare_verbs(lexicon, "buy", "say").distance > result.distance > 0
    leans = {d.value: d.first_share > d.second_share for d in result.differences}
    assert leans["from"] and not leans["to"]
    assert result.patterns[0].first_share == pytest.approx(own[result.patterns[0].name])
    assert back.distance == pytest.approx(result.distance)
    assert [s.first_words for s in back.slots] != [s.first_words for s in result.slots]
    for ours, theirs in zip(result.slots, back.slots, strict=True):
        assert [w.name for w in ours.first_words] == [w.name for w in theirs.second_words]


def test_verbs_used_once_can_be_compared(build):
    with Lexicon(build("She slept.\n\nThe melted butter burned.")) as lexicon:
        for verb in lexicon.verbs():
            result = compare_verbs(lexicon, "sleep", verb.lemma)
            assert (result.distance, result.differences) == (0, ())


def test_the_verb_whose_use_changed_ranks_first(build):
    with Lexicon(build(LETTERS)) as first, Lexicon(build(PAPERS)) as second:
        result = compare_lexicons(first, second)
        assert compare_across(first, second, "expressed").distance == result.verbs[0].distance
    changed, same = result.verbs
    assert (changed.verb, same.verb, result.caveats) == ("express", "open", ())
    assert changed.distance > 0.8
    assert (same.distance, same.differences) == (0, ())
    (passive,) = [d for d in changed.differences if d.value == "passive"]
    assert (passive.first_share, passive.second_share) == (0, 35 / 40)
    assert ("gene",) in [d.words for d in changed.differences]


def test_another_tagger_is_noted_and_another_language_refused(sample_db, tmp_path, cli):
    other = edited(sample_db, tmp_path / "a.db", "UPDATE build SET tagger = 'spacy'")
    done = cli("compare", "--db", sample_db, "--with", other, "--json", "--top", 2)
    assert "different taggers" in done.stderr
    assert len(json.loads(done.stdout)["verbs"]) == 2
    other = edited(sample_db, tmp_path / "b.db", "UPDATE build SET language = 'pt'")
    with Lexicon(sample_db) as first, Lexicon(other) as second:
        with pytest.raises(InputError, match="one language"):
            compare_lexicons(first, second)
        with pytest.raises(InputError, match="one language"):
            compare_across(first, second, "buy")


def test_command(sample_db, build, cli, tmp_path):
    shown = cli("compare", "bought", "sell", "--db", sample_db).stdout
    assert "subj obj obl:from" in shown and "both" in shown
    papers = build(PAPERS)
    ranking = cli("compare", "--db", build(LETTERS), "--with", papers).stdout
    assert ranking.index("\nexpress") < ranking.index("passive 0%/88%") < ranking.index("\nopen")
    missing = cli("compare", "gave", "up", "--db", sample_db, "--with", papers)
    assert (missing.returncode, missing.stderr) == (1, f"{papers} has no verb 'give up'.\n")
    for wrong, hint in (
        (["give", "up", "quit"], "in quotes"),
        (["--with", tmp_path / "none.db"], "--with"),
    ):
        done = cli("compare", *wrong, "--db", sample_db)
        assert done.returncode == 2 and hint in done.stderr


def test_words_do_not_act_on_the_terminal(sample_db, tmp_path, cli):
    sql = "UPDATE words SET lemma = '[red]' || char(27) || '[2J' WHERE lemma = 'ticket'"
    shown = cli("compare", "buy", "sell", "--db", edited(sample_db, tmp_path / "a.db", sql)).stdout
    assert "[red]\ufffd[2J" in shown and "\x1b" not in shown


def test_keywords_are_overused_and_may_be_absent_from_the_other(build):
    own = build(text(ALIKE | {"She washed the plate.": 40, "He dried the plate.": 3}))
    with Lexicon(own) as first, Lexicon(build(LETTERS)) as second:
        (found,) = compare_keywords(first, second).verbs
        assert (found.verb, found.count, found.expected) == ("wash", 40, 0)
        assert found.example == "She washed the plate."
        assert not compare_keywords(first, first).verbs
        with Lexicon(build(LETTERS, verbs=("open",))) as partial:
            result = compare_keywords(first, partial)
            assert not result.verbs and "--verbs" in result.caveats[-1]


def test_keywords_allow_for_the_verbs_that_english_omits(build, cli, english):
    db = build(text({"She centrifuged the sample.": 20, "He took the sample.": 40}))
    done = cli("compare", "--db", db, "--with", ":english:", "--keywords", "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert list(first) == ["verb", "use", "count", "expected", "strength", "example"]
    assert (first["verb"], first["use"], second["verb"]) == ("centrifuge", None, "take")
    with Lexicon(db) as lexicon:
        assert first["strength"] < (20 / lexicon.build.words) / (24 / english.build.words)
    assert "centrifuge" in cli("compare", "--db", db, "--with", ":english:", "--keywords").stdout
    assert "--keywords takes --with" in cli("compare", "--db", db, "--keywords").stderr
