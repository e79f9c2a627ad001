import pytest

from lexbuild.corpus.files import find_sources
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.segments import segments


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")

    def save(content, name="corpus.txt"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return save


@pytest.fixture(scope="module")
def read(save):
    def read(content, name="corpus.txt", **options):
        (source,) = find_sources([save(content, name)], ReadOptions(**options)).sources
        return list(read_passages(source, ReadOptions(**options)))

    return read


@pytest.fixture(scope="module")
def sentences(read):
    def sentences(*arguments, **options):
        return [s.text for p in read(*arguments, **options) for s in segments(p.text)]

    return sentences
