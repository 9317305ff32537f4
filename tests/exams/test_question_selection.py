from hypothesis import given
from hypothesis import strategies as st

from autograde.exams.model import Request
from autograde.exams.question_selection import USUAL_MINUTES, for_paper
from autograde.problems.catalogue import kinds

CHAPTERS = st.sets(st.sampled_from(sorted({kind.chapter for kind in kinds()})), min_size=1)


@given(CHAPTERS, st.integers().map(str))
def test_the_usual_paper_is_short_and_covers_each_chapter_and_some_code(chapters, seed):
    chosen = for_paper(Request(tuple(chapters)), seed)
    assert {kind.chapter for kind in chosen} == chapters
    assert len(set(chosen)) == len(chosen) > 1 and chosen[-1].shows_code
    assert sum(kind.minutes for kind in chosen) <= USUAL_MINUTES or len(chosen) == len(chapters)


@given(CHAPTERS, st.integers(0, 40), st.integers().map(str))
def test_a_paper_fills_its_time_and_keeps_to_it(chapters, spare, seed):
    minutes = 6 * len(chapters) + spare
    chosen = for_paper(Request(tuple(chapters), minutes=minutes), seed)
    left = minutes - sum(kind.minutes for kind in chosen)
    assert left >= 0 and {kind.chapter for kind in chosen} == chapters
    assert all(k.minutes > left for k in kinds() if k.chapter in chapters and k not in chosen)


def test_kinds_alone_are_the_whole_paper_and_with_chapters_a_part_of_it():
    last, first = kinds()[-1], kinds()[0]
    assert for_paper(Request(kinds=(last.name, first.name)), "") == [last, first]
    chosen = for_paper(Request((2,), (last.name,)), "")
    assert last in chosen and {kind.chapter for kind in chosen} == {2, last.chapter}
