"""The question that a live class is being asked, and its votes. Both are stored before anyone is told of them."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from hashlib import sha256
from typing import Any

from hokm_tutor.course.classroom.problems import Problem, find_problem, from_coach
from hokm_tutor.course.judging import each
from hokm_tutor.game.notation import read_game
from hokm_tutor.game.round import Round
from hokm_tutor.learner.live.gathering import Gathering, Visit
from hokm_tutor.learner.live.roster import TEACHER
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.scene import Choice

KEPT_SECONDS = 3600  # a question that was left open must not greet next week's class
_POLL, _NOW = "poll", "now"


class PollStage(IntEnum):
    VOTING = 0
    VOTES = 1
    ANSWER = 2


class Poll:
    def __init__(self, gathering: Gathering) -> None:
        self._gathering = gathering
        self._kept: dict[str, Any] = {}
        self.problem: Problem | None = None
        self.votes: dict[int, Choice] = {}  # by pupil
        self.put_off: set[int] = set()  # the pupils who went back to their own page
        self.serial = 0  # counts the questions
        with suppress(HokmError), Visit(gathering, TEACHER, "").current():  # the teacher's own file may have gone
            self._take_up(gathering.store.get(_POLL, _NOW))
        if self.problem is None:
            gathering.store.drop(_POLL, _NOW)
        gathering.on_removal.append(self._forget)

    @property
    def stage(self) -> PollStage:
        return PollStage(self._kept["stage"])

    @property
    def bookmark(self) -> Mapping[str, Any]:
        """Where the projector was."""
        return dict(self._kept["bookmark"])

    def ask(self, problem: Problem, bookmark: Mapping[str, Any]) -> None:
        """A problem with no id is found again by the bookmark's `game` and the place `at` in it."""
        about = {"id": problem.id, "print": _fingerprint(problem), "asked": self._gathering.clock()}
        self._keep(**about, bookmark=bookmark, stage=PollStage.VOTING, votes={})
        self._begin(problem)

    def go_to(self, stage: PollStage) -> None:
        self._keep(stage=stage)
        self._gathering.changed()

    def end(self) -> None:
        self._gathering.store.drop(_POLL, _NOW)
        self._begin(None)

    def vote(self, pupil: int, choice: Choice) -> None:
        """It takes the place of that pupil's earlier one."""
        if self.problem is None or self.stage is not PollStage.VOTING:
            raise HokmError("board.ask.too_late")
        self._keep_votes({**self.votes, pupil: self.problem.judge.offered(choice)})
        self._gathering.changed(TEACHER, pupil)

    def tally(self) -> dict[Choice, int]:
        """For every choice on offer. Where several cards are picked, each counts."""
        assert self.problem
        judge, counts = self.problem.judge, Counter(part for vote in self.votes.values() for part in each(vote))
        return {choice: counts[choice] for choice in (judge.ask.options if judge.ask else judge.view.legal_moves())}

    def asked(self) -> int:
        """How many are here to answer, or have answered."""
        return len({visit.number for visit in self._gathering.visits if not visit.is_teacher}.union(self.votes))

    def _begin(self, problem: Problem | None) -> None:
        self.problem, self.votes, self.put_off = problem, {}, set()
        self.serial += 1
        self._gathering.changed()

    def _forget(self, pupil: int) -> None:
        self.put_off.discard(pupil)
        if pupil in self.votes:
            self._keep_votes({other: vote for other, vote in self.votes.items() if other != pupil})

    def _keep_votes(self, votes: dict[int, Choice]) -> None:
        self._keep(votes={pupil: vote if isinstance(vote, int) else str(vote) for pupil, vote in votes.items()})
        self.votes = votes

    def _keep(self, **changes: object) -> None:
        self._gathering.store.keep(_POLL, _NOW, self._kept | changes)
        self._kept |= changes

    def _take_up(self, kept: dict[str, Any] | None) -> None:
        if kept is None or self._gathering.clock() - kept["asked"] > KEPT_SECONDS:
            return
        if kept["id"]:
            problem = find_problem(kept["id"]).pose()
        else:
            position = list(marked_deal(kept["bookmark"]).replay())[kept["bookmark"]["at"]]
            problem = from_coach(position, Message("games.title.replay"))
        if _fingerprint(problem) == kept["print"]:  # or the lesson was edited, and the votes were for other cards
            names = self._gathering.roster.names
            votes = {int(pupil): problem.judge.offered(vote) for pupil, vote in kept["votes"].items()}
            self._kept, self.problem = kept, problem
            self.votes = {pupil: vote for pupil, vote in votes.items() if pupil in names}


def marked_deal(bookmark: Mapping[str, Any]) -> Round:
    deal = read_game(bookmark["game"]).game
    assert isinstance(deal, Round)
    return deal


def _fingerprint(problem: Problem) -> str:
    return sha256(f"{problem.judge.view!r} {problem.prompt}".encode()).hexdigest()
