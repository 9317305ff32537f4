from types import SimpleNamespace

from autograde.grading.record.students import Enrolled
from autograde.grading.report.findings import Findings, Mistake, TriedCheck
from autograde.grading.report.overview import overview

AXIS = Mistake("centre", "axis", "Wrong axis.", "Centring")
MEDIAN = Mistake("centre", "median", "Not the mean.", "Centring")
LEAK = Mistake("centre_new", "leak", "Wrong mean.", "New data")


def entry(student, earned):
    file = SimpleNamespace(work=student)
    attempt = SimpleNamespace(file=file, earned=earned, max_score=10, unmarked=[])
    who = Enrolled(student, student, "")
    return SimpleNamespace(student=who, exercise="centre", counted=attempt, shown=attempt)


def test_sections_are_ranked_by_students_and_each_student_counts_once():
    made = {"a": {AXIS, MEDIAN}, "b": {LEAK, AXIS}, "c": {LEAK}, "d": {LEAK}, "e": set()}
    findings = {
        student: Findings(frozenset(own), (TriedCheck("centre", "small", AXIS not in own),), ())
        for student, own in made.items()
    }
    entries = [entry(*pair) for pair in zip(made, [0, 4, 9.9, 9.9, 10], strict=True)]
    seen = overview(entries, findings)
    assert [(each.reread, each.students) for each in seen.lessons] == [
        ("New data", 3),
        ("Centring", 2),
    ]
    assert [shared.mistake for shared in seen.lessons[1].mistakes] == [AXIS, MEDIAN]
    assert [(hard.failed, hard.tried) for hard in seen.hardest] == [(2, 5)]
    assert (seen.spreads[0].median, seen.spreads[0].bands) == (
        9.9,
        [1, 0, 0, 0, 1, 0, 0, 0, 0, 2, 1],
    )
