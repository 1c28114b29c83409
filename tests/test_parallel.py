import os
import sys

import pytest

from reportgen import parallel

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
forks = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs two cores on Linux"
)


def test_a_library_call_stays_in_its_own_process():
    assert set(parallel.shared_out(lambda _: os.getpid(), range(20), "")) == {os.getpid()}


@forks
def test_both_processes_work_and_the_results_keep_their_order():
    reading, writing = os.pipe()

    def work(n):
        # The first thing waits until the helper has done the last.
        os.read(reading, 1) if n == 0 else os.write(writing, b".") if n == 49 else None
        return n * n, os.getpid()

    with parallel.on_two_cores():
        squares, processes = zip(*parallel.shared_out(work, range(50), ""), strict=True)
    assert list(squares) == [n * n for n in range(50)]
    assert processes[0] == os.getpid() != processes[-1]


@forks
def test_what_a_helper_fails_at_is_done_again_and_a_real_error_is_raised():
    parent = os.getpid()
    with parallel.on_two_cores():
        dying = parallel.shared_out(
            lambda n: n if os.getpid() == parent else os._exit(1), range(9), ""
        )
        assert dying == list(range(9))
        with pytest.raises(ZeroDivisionError):
            parallel.shared_out(lambda n: 1 / (n - 8), range(9), "")


@forks
def test_a_service_answers_from_elsewhere_until_it_fails_or_ends():
    service = parallel.Service(lambda n: (1 / n, os.getpid()))
    with parallel.on_two_cores(), service.running(1):
        answers = parallel.shared_out(service, range(1, 30), "")
        assert [value for value, _ in answers] == [1 / n for n in range(1, 30)]
        assert os.getpid() not in {process for _, process in answers}
        with pytest.raises(ZeroDivisionError):
            service(0)
        assert service(2) == (0.5, os.getpid())
    assert service(4) == (0.25, os.getpid())
