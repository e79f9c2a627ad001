"""Map a function over jobs: in this process, in worker processes or on a Dask cluster."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from lexbuild.errors import LexbuildError

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_JOBS_AHEAD = 3
"""For each worker, so that none idles while an earlier, slower job is awaited."""
_PATIENCE = 10
"""Seconds for a scheduler to answer, or for Dask to restart a lost worker."""
_FIRST_WORKER_PATIENCE = 60
_RESUME = "Run the command again to resume"


class Workers:
    """Those of this base class are the calling process alone."""

    count = 1

    def map(
        self, function: Callable[[_Job], _Result], jobs: Iterable[_Job]
    ) -> Generator[_Result, None, None]:
        """The results, in order. `function` is a top-level one, or a `partial` of one.

        Only a few jobs are taken ahead, so memory does not follow their number.
        """
        return (_run(function, job) for job in jobs)


def start_workers(count: int, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """A Dask cluster's workers, or else `count` local ones, for any number of maps."""
    return _cluster(scheduler) if scheduler else _processes(count)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(function: Callable[[_Job], _Result], job: _Job) -> _Result:
    # A job makes many objects and few cycles, so collecting during one would only waste time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        # The cores are already shared among workers, and one thread gives repeatable sums.
        with threadpool_limits(1):
            return function(job)
    finally:
        if collecting:
            gc.enable()


def _in_order(
    submit: Callable[[Callable[[], _Result]], Any],
    wait: Callable[[Any], _Result],
    count: int,
    function: Callable[[_Job], _Result],
    jobs: Iterable[_Job],
) -> Generator[_Result, None, None]:
    pending: deque[Any] = deque()
    for job in jobs:
        pending.append(submit(partial(_run, function, job)))
        if len(pending) > _JOBS_AHEAD * count:
            yield wait(pending.popleft())
    while pending:
        yield wait(pending.popleft())


class _Processes(Workers):
    def __init__(self, executor: Executor, count: int) -> None:
        self._executor, self.count = executor, count

    def map(
        self, function: Callable[[_Job], _Result], jobs: Iterable[_Job]
    ) -> Generator[_Result, None, None]:
        try:
            yield from _in_order(self._submit, lambda f: f.result(), self.count, function, jobs)
        except BrokenExecutor as error:
            raise LexbuildError(
                f"A worker died, perhaps for lack of memory. {_RESUME}, "
                "with fewer --jobs if it recurs."
            ) from error

    def _submit(self, call: Callable[[], object]) -> Any:
        """This may start a worker, which inherits the mask until it can ignore Ctrl-C itself."""
        if sys.platform == "win32":
            return self._executor.submit(call)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return self._executor.submit(call)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    if count == 1:
        yield Workers()
        return
    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    with held, ProcessPoolExecutor(count, context, _start_worker, (watched,)) as executor, watched:
        try:
            yield _Processes(executor, count)
        except BaseException:
            held.close()
            raise


def _start_worker(lifeline: Connection) -> None:
    """The worker exits when the parent's end of `lifeline` closes, even by kill -9."""

    def watch() -> None:
        with suppress(EOFError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class _Cluster(Workers):
    """Dask itself waits for ever for a worker to come, so this asks after them as it waits."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        if not self._await_workers(_FIRST_WORKER_PATIENCE):
            raise LexbuildError(f"The Dask scheduler at {address} has no workers.")

    def map(
        self, function: Callable[[_Job], _Result], jobs: Iterable[_Job]
    ) -> Generator[_Result, None, None]:
        return _in_order(self._submit, self._wait, self.count, function, jobs)

    def _submit(self, call: Callable[[], object]) -> Any:
        try:
            # Dask would search a job that came as an argument for its own kinds of object.
            return self._client.submit(_call, call, pure=False)
        except Exception as error:
            if self._client.status == "running":
                raise
            raise self._scheduler_lost() from error

    def _wait(self, future: Any) -> Any:
        from distributed import KilledWorker

        while True:
            try:
                return future.result(timeout=1)
            except KilledWorker as error:
                raise LexbuildError(f"One job killed several workers: {error}") from error
            except (Exception, CancelledError) as error:
                if future.status == "error":
                    future.result()  # The job's own error.
                if self._client.status != "running" or future.cancelled():
                    raise self._scheduler_lost() from error
                if not isinstance(error, OSError):  # A timeout or a broken connection is one.
                    raise
            if not self._await_workers(_PATIENCE):
                raise LexbuildError(
                    f"The Dask cluster at {self._address} has lost its last worker. "
                    f"{_RESUME}, once it has another."
                )

    def _await_workers(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not (threads := self._threads()):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.2)
        self.count = threads
        return True

    def _threads(self) -> int:
        try:
            return sum(self._client.nthreads(callback_timeout=2 * _PATIENCE).values())
        except Exception as error:  # Which one depends on how far the client has closed.
            raise self._scheduler_lost() from error

    def _scheduler_lost(self) -> LexbuildError:
        return LexbuildError(
            f"The Dask scheduler at {self._address} was lost. {_RESUME}, once it is back."
        )


def _call(call: Callable[[], _Result]) -> _Result:
    return call()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise LexbuildError("--scheduler needs Dask. Run: pip install distributed") from None
    with ExitStack() as stack:
        # Dask logs a traceback for each call that meets a lost connection.
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        try:
            client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise LexbuildError(f"No Dask scheduler answers at {address}.") from error
        stack.callback(_close, client)
        yield _Cluster(client, address)


def _close(client: Any) -> None:
    with suppress(OSError):
        client.close(timeout=_PATIENCE)
