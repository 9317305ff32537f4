"""Which of the files of one hand-in is the attempt at an exercise."""

from collections.abc import Sequence
from dataclasses import dataclass

from autograde.grading.intake.model import Upload
from autograde.grading.work_digests import Work
from autograde.notebook_runner.file_ranking import Rank, rank_of


@dataclass(frozen=True)
class Candidate:
    upload: Upload
    exercise: str
    work: Work

    @property
    def rank(self) -> Rank:
        upload, answers = self.upload, len(self.work.answered)
        return rank_of(upload.path, self.exercise, answers, upload.modified, upload.hand_in.serial)


def choose(candidates: Sequence[Candidate]) -> Candidate:
    return max(candidates, key=lambda candidate: candidate.rank)


def why_not(loser: Candidate, winner: Candidate) -> str:
    return "holds the same work" if loser.work == winner.work else loser.rank.why_below(winner.rank)
