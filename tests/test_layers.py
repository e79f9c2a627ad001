"""Imports point one way, up the flow of data."""

import re
from pathlib import Path

import lexbuild

CORE = Path(lexbuild.__file__).parent
LAYERS = ["errors", "tokens", "arrays", "english", "corpus", "tagging", "clauses", "induction"]


def imports(folder):
    sources = "\n".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))
    return set(re.findall(r"^\s*(?:from|import) (lexbuild\w*(?:\.\w+)?)", sources, re.MULTILINE))


def test_each_stage_imports_only_earlier_ones():
    for number, layer in enumerate(LAYERS, 1):
        assert imports(CORE / layer) <= {f"lexbuild.{name}" for name in LAYERS[:number]}, layer


def test_the_core_imports_no_plugin():
    assert {name.partition(".")[0] for name in imports(CORE)} == {"lexbuild"}
