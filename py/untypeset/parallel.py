"""Work spread over processes: the pages of one file, or the files of a batch."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Result = TypeVar("Result")

PAGES_PER_PROCESS = 16  # fewer don't repay starting a process and loading the fonts again
MOST_PROCESSES = 60  # Windows can wait on no more
PAGES_PER_TASK = 8  # a worker idles between tasks, and waits while a larger result is read


class Worker(Generic[Task, Result]):
    """A process that does one task at a time. It writes no files, so it can be killed freely.

    The standard pools lose every task when one process dies, and cannot be stopped at once.
    """

    def __init__(self, start: Callable[[], Callable[[Task], Result]]) -> None:
        import multiprocessing

        self.connection, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(
            target=_serve, args=(start, theirs, self.connection), daemon=True
        )
        self._process.start()
        theirs.close()

    def begin(self, task: Task) -> None:
        try:
            self.connection.send(task)
        except OSError:
            self._process.kill()  # reported when the result is asked for

    def result(self) -> Result | None:
        """None if the process ended in the middle of its task."""
        try:
            result: Result = pickle.loads(self.connection.recv_bytes())
        except (EOFError, OSError):
            return None
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


def map_pages(
    read: Callable[[int], Result],
    reopen: Callable[[], Callable[[int], Result]],
    numbers: Sequence[int],
    jobs: int,
) -> Generator[Result, None, None]:
    """`read` of each page, in order. `reopen`, which must pickle, makes the same in a worker.

    This process reads pages too, so slow-starting workers cost nothing. Pages that fail in a
    worker are read again here, where they raise just what they would with one job.
    """
    helpers = min(jobs, MOST_PROCESSES, len(numbers) // PAGES_PER_PROCESS) - 1
    if helpers < 1 or not _may_have_children():
        yield from map(read, numbers)
        return

    waiting = deque(numbers)
    done: dict[int, Result] = {}
    busy: dict[Worker[list[int], list[Result]], list[int]] = {}

    def hand_out(worker: Worker[list[int], list[Result]]) -> None:
        # Tasks shrink towards the end, so that the processes finish together.
        size = min(PAGES_PER_TASK, 1 + len(waiting) // (2 * helpers + 2))
        busy[worker] = [waiting.popleft() for _ in range(size)]
        worker.begin(busy[worker])

    def collect(worker: Worker[list[int], list[Result]]) -> None:
        results = worker.result()
        if results is None:
            waiting.extendleft(reversed(busy[worker]))
        else:
            done.update(zip(busy[worker], results, strict=True))
        if waiting and results is not None:
            hand_out(worker)
        else:
            worker.stop()
            del busy[worker]

    try:
        for _ in range(helpers):
            hand_out(Worker(partial(_chunk_reader, reopen)))
        for number in numbers:
            while number not in done:
                for worker in _finished(list(busy), block=not waiting):
                    collect(worker)
                if waiting and number not in done:
                    page = waiting.popleft()
                    done[page] = read(page)
            yield done.pop(number)
    finally:
        for worker in busy:
            worker.stop()


def map_unordered(
    start: Callable[[], Callable[[Task], Result]], tasks: Sequence[Task], jobs: int
) -> Generator[tuple[Task, Result | None], None, None]:
    """Each task with its result as it finishes, or with None if its process died."""
    waiting = deque(tasks)
    busy: dict[Worker[Task, Result], Task] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < min(jobs, MOST_PROCESSES):
                worker = Worker(start)
                busy[worker] = waiting.popleft()
                worker.begin(busy[worker])
            for worker in _finished(list(busy), block=True):
                task, result = busy[worker], worker.result()
                if waiting and result is not None:
                    busy[worker] = waiting.popleft()
                    worker.begin(busy[worker])
                else:
                    worker.stop()
                    del busy[worker]
                yield task, result
    finally:
        for worker in busy:
            worker.stop()


def _may_have_children() -> bool:
    from multiprocessing import current_process

    return not current_process().daemon


def _finished(workers: list[Worker[Task, Result]], block: bool) -> list[Worker[Task, Result]]:
    from multiprocessing.connection import wait

    ready = wait([worker.connection for worker in workers], None if block else 0)
    return [worker for worker in workers if worker.connection in ready]


def _chunk_reader(
    reopen: Callable[[], Callable[[int], Result]],
) -> Callable[[list[int]], list[Result]]:
    read = reopen()
    return lambda numbers: [read(number) for number in numbers]


def _serve(
    start: Callable[[], Callable[[Any], Any]],
    connection: "Connection[Any, Any]",
    parents_end: "Connection[Any, Any]",
) -> None:
    import signal
    from contextlib import suppress

    for number in signal.Signals:  # a forked worker must not run its parent's handlers
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt means
    parents_end.close()  # or this process would outlive a parent that was killed
    with suppress(Exception):  # the parent sees the connection close, and redoes or reports it
        work = start()
        while True:
            connection.send_bytes(pickle.dumps(work(connection.recv()), pickle.HIGHEST_PROTOCOL))
