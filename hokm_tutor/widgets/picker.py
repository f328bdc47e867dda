"""The card picker, for anybody's notebook."""

from collections.abc import Iterable

import traitlets

from hokm_tutor.activities.picking import Picking
from hokm_tutor.game.round import Round
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.table.commands import Choose
from hokm_tutor.table.host import Host
from hokm_tutor.table.scene import Choice
from hokm_tutor.widgets.table import Table


class Picker(Table):
    """What `pick` returns. Its traits `chosen` and `right` change together, and can be observed."""

    chosen = traitlets.Any(None, read_only=True, help="None, and then the latest choice.")
    right = traitlets.Bool(None, allow_none=True, read_only=True, help="None until a choice has been judged.")

    def __init__(self, picking: Picking, *, lang: str) -> None:
        self._picking = picking
        super().__init__(Host(picking, this_tab()), lang=lang)
        self._host.listeners.append(self._follow)

    def choose(self, card: Choice) -> None:
        """Do what a click on `card` does. If it may not be played, the table says why and the traits stay."""
        self._host.take(Choose(card))

    def _follow(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("chosen", self._picking.chosen)
            self.set_trait("right", self._picking.right)


def pick(
    position: Round | str, *, goal: str | None = None, answers: str | Iterable[str] | None = None, lang: str = "en"
) -> Picker:
    """A card picker for the seat on turn of a `position`, a `Round` or its `.hokm` text. It records nothing.

    `goal` is a drill's goal, such as "cut_low", which judges the choice and says why. `answers` names the right moves
    outright, as in "3H 4H" or "hearts". With neither, it only asks. It shows what that seat sees, unless the goal is
    about open hands.

    Returns a widget in the language `lang`. `.chosen` is None and then the card, `.right` is None, True or False, and
    both can be observed. `.choose(card)` does what a click does.
    """
    return Picker(Picking(position, goal, answers), lang=lang)
