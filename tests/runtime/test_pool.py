import math
import os
import time

import pytest

from boardgen.runtime.pool import head_start


def test_a_result_comes_back_whatever_the_function_prints():
    with head_start(eval, "print('noise') or 6 * 7") as collect:
        assert collect(lambda: None) == 42


@pytest.mark.parametrize(("function", "argument"), [(os._exit, 9), (math.sqrt, -1)])
def test_a_failure_leaves_the_work_to_the_caller(function, argument):
    with head_start(function, argument) as collect:
        assert collect(lambda: None) is None


def test_cancelling_does_not_wait_for_the_work():
    def cancel():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), head_start(time.sleep, 10**6) as collect:
        collect(cancel)
