"""Finding a stanza package. Nothing here loads a model, so a few bytes stand in for each."""

import json
import shutil
import subprocess
import sys
from importlib import metadata, util

import pytest

from lexbuild.errors import TaggerError, TaggerNotReady
from lexbuild_stanza import StanzaTagger
from lexbuild_stanza.models import installed_folder

pytestmark = pytest.mark.skipif(not util.find_spec("stanza"), reason="needs the stanza extra")

RESOURCES = {
    "english": {"alias": "en"},
    "en": {
        "tokenize": {"web": {}},
        "pos": {"big": {"dependencies": [{"model": "pretrain", "package": "wiki"}]}, "small": {}},
        "sentiment": {"films": {}},
        "packages": {
            "default": {"tokenize": "web", "pos": "big", "lemma": "identity", "sentiment": "films"},
            "default_fast": {"tokenize": "web", "pos": "small"},
        },
    },
}


@pytest.fixture
def installed(tmp_path, monkeypatch):
    folder = tmp_path / "installed"
    for name in ["tokenize/web", "pos/big", "pos/small", "pretrain/wiki"]:
        path = folder / "en" / f"{name}.pt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name)
    (folder / "resources.json").write_text(json.dumps(RESOURCES))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(folder))
    return folder


def fix(model, language):
    with pytest.raises(TaggerNotReady) as caught:
        StanzaTagger(model, language)
    return caught.value.fix


def test_finding_a_model_imports_neither_stanza_nor_torch(installed):
    program = (
        "import sys, lexbuild_stanza; print(lexbuild_stanza.StanzaTagger(None, 'en').model);"
        "print({'stanza', 'torch'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.split() == ["default", "set()"]


def test_the_default_folder_is_stanzas_own(monkeypatch):
    from stanza.resources.common import USER_CACHE_DIR

    monkeypatch.delenv("STANZA_RESOURCES_DIR", raising=False)
    assert installed_folder().name == "resources"
    assert str(installed_folder().parent) == USER_CACHE_DIR


def test_a_language_alias_is_followed(installed):
    assert StanzaTagger(None, "english").fingerprint == StanzaTagger(None, "en").fingerprint


def test_the_default_is_the_first_package_that_is_whole(installed):
    (installed / "en/pretrain/wiki.pt").unlink()
    assert StanzaTagger(None, "en").model == "default_fast"
    assert fix("default", "en") == "python -c \"import stanza; stanza.download('en')\""


def test_the_fix_names_the_language_and_package(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    assert fix("default_fast", "pt").endswith("stanza.download('pt', package='default_fast')\"")


def test_the_fix_installs_stanza_where_it_is_absent(monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", absent)
    assert fix(None, "de").startswith("pip install stanza && python -c")


def test_only_plain_words_go_into_the_fix(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    assert fix("Tom's model", "e'n") == fix(None, "en")


@pytest.mark.parametrize("name", ["defualt", "../installed", "."])
def test_a_name_is_looked_up_only_among_packages(installed, monkeypatch, name):
    monkeypatch.chdir(installed)
    with pytest.raises(TaggerError, match=r"Choose from: default, default_fast\."):
        StanzaTagger(name, "en")


def test_the_fingerprint_follows_the_files_and_not_their_place(installed, tmp_path):
    copy = shutil.copytree(installed, tmp_path / "copy", copy_function=shutil.copyfile)
    before = StanzaTagger(None, "en").fingerprint
    assert metadata.version("stanza") in before
    assert StanzaTagger(str(copy), "en").fingerprint == before
    (copy / "en/pretrain/wiki.pt").write_text("pretrain/news")
    assert StanzaTagger(str(copy), "en").fingerprint != before


def test_no_other_model_stands_in_for_one_from_a_folder(installed, tmp_path):
    copy = shutil.copytree(installed, tmp_path / "copy")
    name = StanzaTagger(str(copy), "en").model
    assert "copy" not in name
    assert StanzaTagger(name, "en").model == name
    (installed / "en/pos/big.pt").write_text("retrained")
    with pytest.raises(TaggerError, match="--tagger-model"):
        StanzaTagger(name, "en")


def test_a_wrong_folder_is_explained(installed):
    with pytest.raises(TaggerError, match=r"lacks resources\.json"):
        StanzaTagger(str(installed / "en"), "en")
    with pytest.raises(TaggerError, match="no stanza tagger for 'pt'"):
        StanzaTagger(str(installed), "pt")
    (installed / "en/tokenize/web.pt").unlink()
    with pytest.raises(TaggerError, match=r"lacks .*web\.pt"):
        StanzaTagger(str(installed), "en")


@pytest.mark.parametrize("content", ['{"en": {"pack', "[]", '{"en": {"packages": {"a": 1}}}'])
def test_a_damaged_index_is_an_expected_error(installed, content):
    (installed / "resources.json").write_text(content)
    with pytest.raises(TaggerError, match=r"resources\.json is damaged"):
        StanzaTagger(None, "en")
