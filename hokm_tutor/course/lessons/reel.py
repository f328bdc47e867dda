"""Cards that are known beforehand, shown one by one: earlier tricks, an example, or what a wrong card leads to."""

from collections.abc import Iterable

from hokm_tutor.game.round import Round


def ends_a_trick(state: Round) -> bool:
    return bool(state.history) and not state.trick


class Reel:
    def __init__(self, states: Iterable[Round]) -> None:
        self.round, *self._coming = states
        self.held = ends_a_trick(self.round)

    @property
    def ended(self) -> bool:
        return not self._coming

    @property
    def waiting(self) -> bool:
        return not (self.held or self.ended)

    def step(self) -> None:
        """Lay the next card, which also clears a finished trick."""
        self.round = self._coming.pop(0)
        self.held = ends_a_trick(self.round)
