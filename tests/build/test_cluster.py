"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from lexbuild import BuildOptions, LexbuildError
from lexbuild.build.jobs import Planner
from lexbuild.build.workers import cluster_workers
from lexbuild.corpus.files import find_sources

distributed = pytest.importorskip("distributed")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    shared = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *shared, *arguments]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        start("scheduler", "--port=0", f"--scheduler-file={file}")
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        own = "--nthreads=1", "--no-nanny", f"--local-directory={folder}"
        workers = [start("worker", address, *own) for _ in range(2)]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


def test_a_worker_with_another_model_is_refused(cluster, large_text):
    planner = Planner(find_sources([large_text]).sources, BuildOptions(tagger="regex"), print)
    job = replace(next(planner.jobs()), fingerprint="an older model")
    with (
        cluster_workers(cluster[0]) as workers,
        pytest.raises(LexbuildError, match="another model"),
    ):
        list(workers.batches([job]))


def test_losing_a_worker_changes_nothing(cluster, large_text, large_rows, rows, tmp_path):
    address, workers = cluster
    command = [sys.executable, "-m", "lexbuild", "induce", large_text, "--tagger=regex"]
    env = os.environ | {"LEXBUILD_CACHE": str(tmp_path / "cache")}
    with (
        distributed.Client(address) as client,
        subprocess.Popen([*command, "--scheduler", address], cwd=tmp_path, env=env) as build,
    ):
        wait_for(lambda: all(client.processing().values()))
        workers[0].kill()
        assert build.wait(timeout=200) == 0
    assert rows(tmp_path / "lexicon.db") == large_rows
