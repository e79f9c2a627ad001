"""Run jobs here, in worker processes or on a Dask cluster, and return their batches in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from lexbuild.build.batch import Batch, Job, run
from lexbuild.errors import LexbuildError

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    executor: Executor | None
    """None to work in this process."""
    count: int

    def batches(self, jobs: Iterable[Job]) -> Iterator[Batch]:
        """Only a few jobs are out at once, so memory does not follow the size of the corpus."""
        if self.executor is None:
            yield from map(run, jobs)
            return
        pending: deque[Future[Batch]] = deque()
        try:
            for job in jobs:
                with _deaf_to_interrupts():
                    pending.append(self.executor.submit(run, job))
                if len(pending) > 3 * self.count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise LexbuildError(
                "A worker died, perhaps for lack of memory. Run the command again to resume, "
                "with fewer --jobs if it recurs."
            ) from error


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A worker is started by a submission, and inherits this until it can ignore Ctrl-C itself."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    if count == 1:
        yield Workers(None, 1)
        return
    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    with ProcessPoolExecutor(count, context, _start_worker, (watched,)) as executor, watched:
        try:
            yield Workers(executor, count)
        except BaseException:
            held.close()
            raise
    held.close()


def _start_worker(lifeline: Connection) -> None:
    """The worker exits when the parent's end of `lifeline` closes, even by kill -9."""

    def watch() -> None:
        with suppress(EOFError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise LexbuildError("--scheduler needs Dask. Run: pip install distributed") from None
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS)
        client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise LexbuildError(f"No Dask scheduler with workers answers at {address}.") from error
    with client:
        try:
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except distributed.KilledWorker as error:
            raise LexbuildError(f"One chunk killed several workers: {error}") from error
