import math
import os
import subprocess
import sys
import time

import psutil
import pytest

from boardgen.core.errors import MachineError
from boardgen.runtime.pool import Pool, result_of


def test_a_result_or_an_error_reaches_the_caller_and_nothing_is_printed(capfd):
    with Pool() as pool:
        assert result_of(pool.submit(eval, "print('noise', flush=True) or 6 * 7")) == 42
        with pytest.raises(ValueError, match=r"math domain|nonnegative"):
            result_of(pool.submit(math.sqrt, -1))
        with pytest.raises(MachineError, match=r"stopped without a result \(EXIT\(9\)\)"):
            result_of(pool.submit(os._exit, 9))
    assert capfd.readouterr() == ("", "")


def test_cancelling_ends_the_work_and_its_process():
    def cancel():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), Pool() as pool:
        worker = result_of(pool.submit(os.getpid))
        result_of(pool.submit(time.sleep, 10**6), cancel)
    assert not psutil.pid_exists(worker)


def test_a_script_needs_no_main_guard_and_its_worker_ends_when_it_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, time\nfrom boardgen.runtime.pool import Pool\n"
        "pool = Pool()\nprint(pool.submit(os.getpid).result(), flush=True)\npool.submit(time.sleep, 10**6).result()"
    )
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE) as script:
        worker = psutil.Process(int(script.stdout.readline()))
        script.kill()
    worker.wait(60)
    assert not worker.is_running()


@pytest.mark.slow
def test_a_worker_that_grows_as_the_cad_kernel_makes_it_is_kept():
    with Pool() as pool:
        worker = result_of(pool.submit(os.getpid))
        result_of(pool.submit(exec, "import sys, time; sys.held = b'x' * 400_000_000; time.sleep(1.1)"))
        assert result_of(pool.submit(os.getpid)) == worker
