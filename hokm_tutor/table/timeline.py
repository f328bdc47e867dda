"""The one way to step through cards: a row of states, and the place in it that is on the table."""

from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

from hokm_tutor.game.cards import Cards
from hokm_tutor.game.trick import Play


class _Moment(Protocol):
    @property
    def history(self) -> tuple[Play, ...]: ...

    @property
    def trick(self) -> Cards: ...


_State = TypeVar("_State", bound=_Moment)


def ends_a_trick(state: _Moment) -> bool:
    return bool(state.history) and not state.trick


class Timeline(Generic[_State]):
    """A finished trick is held on the table until it is cleared, or the next card comes."""

    def __init__(self, states: Iterable[_State], *, at: int = 0, cleared: bool = False) -> None:
        self.states = list(states)
        self.go_to(at, cleared=cleared)

    @property
    def now(self) -> _State:
        return self.states[self.at]

    @property
    def ended(self) -> bool:
        return self.at == len(self.states) - 1

    @property
    def held(self) -> bool:
        return ends_a_trick(self.now) and not self._cleared

    def go_to(self, at: int, *, cleared: bool = False) -> None:
        """-1 is the end."""
        self.at, self._cleared = range(len(self.states))[at], cleared

    def forward(self) -> None:
        self.go_to(self.at + 1)

    def back(self) -> None:
        self.go_to(self.at - 1)

    def clear(self) -> None:
        self._cleared = True

    def branch(self, states: Iterable[_State]) -> None:
        """These come next, in place of whatever did."""
        self.states[self.at + 1 :] = states

    def play(self, state: _State) -> None:
        self.branch([state])
        self.forward()
