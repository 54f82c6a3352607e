"""Tasks here are built from standard functions, which a worker can import however it starts."""

import multiprocessing
import os
from functools import partial
from operator import call, neg, truediv

import pytest

from untypeset.parallel import map_pages, map_unordered

PAGES = range(1, 101)


def starting(function):
    """Something picklable that, called, gives the function."""
    return partial(partial, function)


def test_pages_come_in_order_and_some_from_workers():
    results = list(map_pages(abs, starting(neg), PAGES, 3))
    assert [abs(result) for result in results] == list(PAGES)
    assert min(results) < 0
    assert multiprocessing.active_children() == []


def test_a_short_file_starts_no_process():
    assert list(map_pages(abs, starting(neg), PAGES[:10], 8)) == list(PAGES[:10])


def test_the_pages_of_a_dead_worker_are_read_here():
    assert list(map_pages(abs, starting(os._exit), PAGES, 2)) == list(PAGES)


def test_a_page_that_fails_in_a_worker_raises_here():
    read = partial(truediv, 1)
    with pytest.raises(ZeroDivisionError):
        list(map_pages(read, starting(read), range(100), 2))
    assert multiprocessing.active_children() == []


def test_a_task_that_kills_its_process_costs_no_other():
    tasks = [partial(abs, 1), partial(os._exit, 9), partial(abs, 3), partial(abs, 4)]
    results = dict(map_unordered(starting(call), tasks, 2))
    assert [results[task] for task in tasks] == [1, None, 3, 4]
