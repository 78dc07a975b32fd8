from concurrent.futures import Future
from contextvars import ContextVar

import pytest

from glass import resumable
from glass.resumable import after_the_others, finished


def run_in_step(works):
    resumable.run_in_step([work] for work in works)


@pytest.fixture(autouse=True)
def nothing_is_large(monkeypatch):
    monkeypatch.setattr(resumable, "_SMALL_SECONDS", float("inf"))


def counting(name, parts, done):
    for part in range(parts):
        done.append(f"{name}{part}")
        yield
    return name


def test_finished_gives_the_result():
    done = []
    assert (finished(counting("a", 2, done)), done) == ("a", ["a0", "a1"])


def test_works_take_one_part_each_in_turn():
    done = []
    run_in_step([counting("a", 3, done), counting("b", 1, done), counting("c", 2, done)])
    assert done == ["a0", "b0", "c0", "a1", "c1", "a2"]


def test_works_that_wait_go_on_together_after_the_others():
    done, future = [], Future()

    def waiting(name, parts):
        yield from counting(name, parts, done)
        yield future
        done.append(f"{name} got {future.result(0)}")

    def answering():
        yield from counting("c", 3, done)
        future.set_result("it")

    run_in_step([waiting("a", 1), waiting("b", 2), answering()])
    assert done == ["a0", "b0", "c0", "b1", "c1", "c2", "a got it", "b got it"]


def test_work_can_wait_for_all_the_others_to_catch_up():
    done = []

    def work(name, parts):
        yield from counting(name, parts, done)
        yield after_the_others()
        done.append(f"{name} goes on")

    run_in_step([work("a", 1), work("b", 3)])
    assert done == ["a0", "b0", "b1", "b2", "a goes on", "b goes on"]


def test_large_work_is_finished_before_the_next_begins(monkeypatch):
    monkeypatch.setattr(resumable, "_SMALL_SECONDS", -1)
    done = []
    run_in_step([counting("a", 2, done), counting("b", 2, done)])
    assert done == ["a0", "a1", "b0", "b1"]


def test_each_work_has_its_own_context():
    current, seen = ContextVar("current", default="outer"), []

    def work(name):
        current.set(name)
        yield
        seen.append(current.get())

    run_in_step(map(work, "ab"))
    assert (seen, current.get()) == (["a", "b"], "outer")


def test_a_failure_lets_the_others_clean_up():
    ended = []

    def work(divisor):
        try:
            yield
            assert 1 / divisor
        finally:
            ended.append(divisor)

    works = [work(0), work(1)]
    with pytest.raises(ZeroDivisionError):
        run_in_step(works)
    assert ended == [0, 1]


def test_the_next_of_a_list_starts_while_the_one_before_waits(monkeypatch):
    monkeypatch.setattr(resumable, "_STARTS_IN_A_ROUND", 2)
    done = []

    def work(name):
        yield from counting(name, 2, done)
        yield after_the_others()
        done.append(f"{name} ends")

    resumable.run_in_step([map(work, "abc")])
    assert done == ["a0", "a1", "b0", "b1", "a ends", "b ends", "c0", "c1", "c ends"]
