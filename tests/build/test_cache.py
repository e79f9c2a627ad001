"""The cache stays within its bound, and deletes only its own files."""

import pytest

from lexbuild import LexbuildError
from lexbuild.tagging.cache import Cache


@pytest.fixture
def run(tmp_path):
    """Build from these chunks with room for four, and say which came from the cache."""

    def build(chunks, limit=4500):
        cache, found = Cache(tmp_path / "tagged", limit), ""
        for chunk in chunks:
            if (data := cache.get(key := cache.key("tagger", [chunk]))) is None:
                cache.put(key, chunk.encode() * 1000)
            else:
                assert data == chunk.encode() * 1000
                found += chunk
        assert cache.size() <= limit
        return found

    return build


def test_the_least_recently_used_goes_first(run):
    assert [run(chunks) for chunks in ("ab", "cd", "ab", "ef", "abefcd")][-1] == "abef"


def test_a_build_larger_than_the_bound_gains_on_every_rerun(run):
    assert [run("abcdefgh") for _ in range(3)] == ["", "abcd", "abcd"]
    assert run("Xabcdefgh") == "abc"


def test_a_lower_bound_shrinks_the_cache(run):
    run("abcd")
    assert [run("aX", limit=2500) for _ in range(2)] == ["a", "aX"]


def test_only_entries_are_deleted(run, tmp_path):
    run("ab")
    folder = tmp_path / "tagged"
    (folder / ("2" * 64)).mkdir()
    own = [folder / "notes.txt", folder / ("3" * 64), folder / ("2" * 64) / ("4" * 64)]
    for path in own:
        path.write_text("Mine.")
    assert Cache(folder, 0).clear() >= 2000
    assert {path for path in folder.rglob("*") if path.is_file()} == set(own)
    run("abcdef")
    assert all(path.exists() for path in own)


def test_the_bound_is_set_in_gigabytes(monkeypatch):
    monkeypatch.setenv("LEXBUILD_CACHE_GB", "0.5")
    assert Cache.default().limit == 500_000_000
    monkeypatch.setenv("LEXBUILD_CACHE_GB", "lots")
    with pytest.raises(LexbuildError, match="LEXBUILD_CACHE_GB"):
        Cache.default()
