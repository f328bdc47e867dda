"""The coach goes through a kept round once, in short steps, for both the plot and the daily review."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from hokm_tutor.course.mastery.losses import losses_of
from hokm_tutor.course.mastery.mistakes import worst_mistakes
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Record
from hokm_tutor.learner.rounds import read_round, with_result
from hokm_tutor.locales import HokmError
from hokm_tutor.players.review import own_choices


def review_kept(progress: Progress, name: str, kept: KeptRound) -> Iterator[float]:
    """Yields the share done. A round that cannot be read stays in the record, and is never tried again."""
    try:
        played = read_round(kept.text)
        seat = played.rules.check_seat(kept.seat or 0)
    except HokmError:
        reviewed = kept._replace(players=0, points=(), losses={})
    else:
        choices, share = [], 0.0
        for choice in own_choices(played, seat):
            if choice:
                choices.append(choice)
                share = (choice.at + 1) / len(played.moves)
            yield share
        reviewed = with_result(kept, played)._replace(losses=losses_of(choices), mistakes=worst_mistakes(choices))

    def store(record: Record) -> Record:
        # Meanwhile another tab may have reviewed it, or taken it back.
        return replace(record, rounds={**record.rounds, name: reviewed}) if record.rounds.get(name) == kept else record

    progress.change(store)


class Reviewer:
    """Works through the rounds that await their review, the latest first, one short step at a time."""

    def __init__(self, progress: Progress, on_reviewed: Callable[[], object] | None = None) -> None:
        self.progress, self._on_reviewed = progress, on_reviewed
        self._steps: Iterator[float] | None = None
        self._tried: dict[str, KeptRound] = {}  # so that a review that cannot be stored is not made for ever

    def waiting(self) -> dict[str, KeptRound]:
        rounds = self.progress.read().rounds.items()
        return {name: kept for name, kept in rounds if kept.awaits_review and self._tried.get(name) != kept}

    def work(self) -> Callable[[], bool] | None:
        """For a scene's `idle`."""
        return self._step if self.waiting() else None

    def _step(self) -> bool:
        """Says whether there may be more to do."""
        if self._steps is None:
            if not (waiting := self.waiting()):
                return False
            self._steps = self._review(*waiting.popitem())
        if next(self._steps, None) is None:
            self._steps = None
            if self._on_reviewed:
                self._on_reviewed()
        return True

    def _review(self, name: str, kept: KeptRound) -> Iterator[float]:
        yield from review_kept(self.progress, name, kept)
        self._tried[name] = kept
