"""A fork and its upstream, with real git: both change one exercise, and the fork starts another."""

import pytest

from tests.authoring.scratch import edit, run, small_course

NOTEBOOK, TEXT = "solutions/centre/centre.ipynb", "solutions/centre/centre.md"


def commit(root):
    run(root, "git", "add", "--all")
    run(root, "git", "commit", "--message", "Change")


def change(root, branch, old, new):
    run(root, "git", "checkout", "-B", branch, "base")
    edit(root / NOTEBOOK, old, new)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = small_course(tmp_path_factory.mktemp("fork"))
    run(root, "git", "init", "--initial-branch", "base")
    commit(root)
    change(root, "upstream", "X - X.mean(axis=0)", "X - X.mean(axis=0) * 1")
    run(root, "course", "release")
    commit(root)
    return root


def test_a_new_exercise_meets_the_standard_and_a_merge_keeps_both_sides(root):
    change(root, "fork", "X_new - training_mean", "X_new - training_mean * 1")
    edit(root / NOTEBOOK, "Remove the mean", "Our own heading")
    assert "Replace each TODO" in run(root, "course", "new", "ours", "--chapter", "7")
    tested = run(
        root,
        "pytest",
        "--assert=plain",
        "tests/exercises",
        "tests/solutions",
        "-k",
        "[ours] or test_ours",
    )
    assert " passed" in tested
    run(root, "course", "release")
    commit(root)

    assert "Releasing centre" in run(root, "course", "merge", "upstream")
    merged = (root / NOTEBOOK).read_text(encoding="utf-8")
    assert all(text in merged for text in ("(axis=0) * 1", "mean * 1", "3 of 3 checks passed"))
    assert "Our own heading" in (root / "exercises/centre/centre.ipynb").read_text(encoding="utf-8")
    assert run(root, "git", "diff", "--name-only", "--diff-filter=U") == ""
    commit(root)


def test_a_fork_with_no_changes_of_its_own_is_not_moved_until_it_commits(root):
    run(root, "git", "checkout", "-B", "follower", "base")
    assert "already have everything" in run(root, "course", "merge", "base")
    assert "git commit -a" in run(root, "course", "merge", "upstream")
    assert run(root, "git", "rev-parse", "HEAD") == run(root, "git", "rev-parse", "base")
    run(root, "git", "merge", "--abort")


def test_a_real_conflict_is_shown_in_markdown(root):
    change(root, "rival", "X - X.mean(axis=0)", "X - 1 * X.mean(axis=0)")
    assert "Commit your changes first" in run(root, "course", "merge", "upstream", status=1)
    commit(root)
    assert f"{TEXT}:42\n" in run(root, "course", "merge", "upstream", status=1)
    clash = "X - 1 * X.mean(axis=0)\n=======\n    return X - X.mean(axis=0) * 1\n>>>>>>> theirs"
    assert clash in (root / TEXT).read_text(encoding="utf-8")
    run(root, "git", "merge", "--abort")
