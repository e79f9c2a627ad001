"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest

import lexbuild
from lexbuild import BuildOptions, LexbuildError
from lexbuild.build import batch
from lexbuild.build.jobs import Planner
from lexbuild.build.models import new_model
from lexbuild.build.recipe import recipe_for
from lexbuild.build.workers import start_workers
from lexbuild.corpus.files import find_sources
from lexbuild.store.draft import Draft

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def started(folder, count):
    shared = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *shared, *arguments]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        scheduler = start("scheduler", "--port=0", f"--scheduler-file={file}")
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        own = "--nthreads=1", "--no-nanny", f"--local-directory={folder}"
        workers = [start("worker", address, *own) for _ in range(count)]
        with distributed.Client(address) as client:
            client.wait_for_workers(count, timeout=120)
        yield address, workers, scheduler


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started(tmp_path_factory.mktemp("dask"), 2) as parts:
        yield parts


def test_any_function_can_be_mapped_again_and_again(cluster):
    with start_workers(1, cluster[0]) as workers:
        assert list(workers.map(str, range(20))) == list(map(str, range(20)))
        with pytest.raises(FileNotFoundError):
            list(workers.map(os.stat, ["no such file"]))
        assert list(workers.map(time.sleep, [1.2])) == [None]
        assert list(workers.map(list, [(len, "ab")])) == [[len, "ab"]]


def test_a_worker_with_another_model_is_refused(cluster, large_text):
    options = BuildOptions(tagger="regex")
    recipe = recipe_for(large_text.with_suffix(".db"), options, print)
    planner = Planner(find_sources([large_text]).sources, recipe, new_model(options), print)
    job = replace(next(planner.jobs()), fingerprint="an older model")
    with (
        start_workers(1, cluster[0]) as workers,
        pytest.raises(LexbuildError, match="another model"),
    ):
        list(workers.map(batch.run, [job]))


def test_losing_a_worker_while_fitting_changes_nothing(
    cluster, large_text, large_rows, rows, tmp_path, monkeypatch
):
    address, workers, _ = cluster
    merged, merge = [], Draft.merge

    def merge_and_kill(draft, packed):
        # The first part is the background. With the second, other partitions are under way.
        merged.append(merge(draft, packed))
        if len(merged) == 2:
            workers[0].kill()

    monkeypatch.setattr(Draft, "merge", merge_and_kill)
    monkeypatch.setattr("lexbuild.build.partitions._SMALLEST", 1)
    monkeypatch.setattr("lexbuild.build.entries.fit_verbs", None)  # Only workers can fit.
    options = BuildOptions(tagger="regex", scheduler=address)
    lexbuild.induce([large_text], tmp_path / "lexicon.db", options)
    assert len(merged) > 10 and workers[0].poll() is not None
    assert rows(tmp_path / "lexicon.db") == large_rows


@pytest.mark.parametrize("lost", ["last worker", "scheduler"])
@pytest.mark.usefixtures("cached_regex")
def test_a_lost_cluster_ends_the_build_and_a_rerun_resumes(
    lost, large_text, large_rows, rows, cli, tmp_path
):
    arguments, env = ("induce", large_text, "--tagger=regex"), {"LEXBUILD_CACHE": str(tmp_path)}
    with started(tmp_path, 1) as (address, (worker,), scheduler):
        command = [sys.executable, "-m", "lexbuild", *arguments, "--scheduler", address]
        with subprocess.Popen(
            command, cwd=tmp_path, env=os.environ | env, stderr=subprocess.PIPE, text=True
        ) as build:
            try:
                wait_for(lambda: any(tmp_path.glob("tagged/*")))
                (scheduler if lost == "scheduler" else worker).kill()
                errors = build.communicate(timeout=60)[1]
            finally:
                build.kill()
    assert (build.returncode, "Traceback" in errors) == (2, False), errors
    assert lost in errors.splitlines()[-1] and "resume" in errors
    again = cli(*arguments, "--jobs=1", "--json", cwd=tmp_path, env=env)
    assert json.loads(again.stdout)["read"]["cached_chunks"] > 0
    assert rows(tmp_path / "lexicon.db") == large_rows
