import gc
import threading

import pytest

from glass.threads import out_of_turn, side_by_side
from glass.tuning import rare_collections


def test_every_item_is_worked_on_once():
    def square(number):
        if number % 3:
            with out_of_turn():
                pass
        return number**2

    assert sorted(side_by_side(square, range(500), cores=2)) == [number**2 for number in range(500)]


def test_an_item_that_blocks_does_not_hold_up_the_others():
    barrier = threading.Barrier(3, timeout=30)
    assert sorted(side_by_side(lambda _: barrier.wait(), range(3), cores=2)) == [0, 1, 2]


def test_a_failure_reaches_the_caller_and_stops_the_work():
    begun = []

    def fail_on_two(number):
        begun.append(number)
        return 1 / (number - 2)

    with pytest.raises(ZeroDivisionError):
        list(side_by_side(fail_on_two, range(9), cores=1))
    assert begun == [0, 1, 2]


def test_builds_that_overlap_give_the_program_its_collections_back():
    usual, first, second = gc.get_threshold(), rare_collections(), rare_collections()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert gc.get_threshold()[0] >= 500_000
    second.__exit__(None, None, None)
    assert gc.get_threshold() == usual
