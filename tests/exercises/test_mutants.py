"""A mechanically broken solution must fail its checks."""

import signal

import pytest

from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import public_suite
from autograde.checks.faults import find_fault
from autograde.checks.function_call import observe
from tests.exercises import harness
from tests.exercises.harness import each_exercise, equivalent_mutants
from tests.exercises.mutating import mutants

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a CPU timer")


class Endless(BaseException):
    pass


@pytest.fixture(autouse=True)
def cpu_timer():
    def stop(*_):
        raise Endless

    previous = signal.signal(signal.SIGVTALRM, stop)
    yield
    signal.signal(signal.SIGVTALRM, previous)


def survives(task, namespace):
    try:
        for case in (case for check in task.checks for case in check.cases):
            signal.setitimer(signal.ITIMER_VIRTUAL, task.cpu_seconds / 4)
            if find_fault(case, observe(case.call, namespace)):
                return False
        return True
    except Endless:
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@each_exercise
def test_only_equivalent_mutants_survive(name, record_property):
    solution = Solution.read(name)
    survivors, tried = set(), 0
    for task in public_suite(name).tasks:
        assert survives(task, solution.run())
        for description, source in mutants(solution.answers[task.function], task.function):
            tried += 1
            if survives(task, solution.run(**{task.function: source})):
                survivors.add(description)
    record_property("mutants", tried)
    assert tried
    unexplained = survivors - set(equivalent_mutants(name))
    assert not unexplained, "\n".join(sorted(unexplained))


@pytest.mark.parametrize("listed", ["{'a': WHY}", "{f'{a}': 'b'}", "dict(a='b')", "{**A}", "'a'"])
def test_equivalent_mutants_must_be_written_out(listed, tmp_path, monkeypatch):
    (tmp_path / "new.py").write_text(f"\nEQUIVALENT_MUTANTS = {listed}\n")
    monkeypatch.setattr(harness, "ANSWERS", tmp_path)
    with pytest.raises(pytest.fail.Exception, match=r"answers/new.py:2: .* plain strings"):
        equivalent_mutants("new")
