"""The cards that are turned up, one at a time, to find the first hakem."""

from collections.abc import Callable
from dataclasses import replace

from hokm_tutor.game.hakem import HakemDraw
from hokm_tutor.game.rules import CHOICES
from hokm_tutor.locales import Message, key_for
from hokm_tutor.table.narration import about
from hokm_tutor.table.scene import Action, Felt, Look, Note, Panel, Scene, Wait

_FOUND = "games.found.you", "games.found.seat"


class HakemFinding:
    def __init__(self, draw: HakemDraw, deal: Callable[[], object]) -> None:
        self._draw, self._deal, self._turned = draw, deal, 0

    def scene(self, felt: Felt) -> Scene:
        """The felt gives the seats. No hand is shown on it."""
        rules, found = felt.view.rules, self._turned >= len(self._draw.cards)
        notes = [Note(Message(key_for("games.find.*", rules.first_hakem, CHOICES["first_hakem"])))]
        if rules.first_hakem != "ace" and self._turned > rules.players:
            notes.append(Note(Message("games.find.again")))
        # Each draw of the highest-card ways starts on a clear table.
        start = 0 if rules.first_hakem == "ace" else max(self._turned - 1, 0) // rules.players * rules.players
        look, shown = Look(bare=not found, in_match=True), self._draw.cards[start : self._turned]
        felt = replace(felt, look=look, held=found, turned_up=shown)
        panel = Panel(
            prompt=about(felt, self._draw.hakem, _FOUND) if found else Message("games.find.prompt"),
            notes=tuple(notes),
            actions=(Action(Message("games.action.deal"), self._deal, main=True),),
        )
        return Scene(panel, felt, None if found else Wait(self._turn_up))

    def _turn_up(self) -> None:
        self._turned += 1
