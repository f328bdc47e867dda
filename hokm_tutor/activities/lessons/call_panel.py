"""Pick any five cards, and see how often each call wins the round."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hokm_tutor.course.maxims.findings import SURE
from hokm_tutor.course.maxims.trials import DISPUTED_HAND
from hokm_tutor.game.cards import PACK, SUITS, Suit, arrange, shuffle
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import FIRST_CARDS
from hokm_tutor.game.spelling import parse_card, parse_cards
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.coach_weighing import estimate
from hokm_tutor.players.search import weigh_moves
from hokm_tutor.table.scene import Action, Activity, Ask, Choice, Felt, Look, Note, Panel, Scene, Turn, Wait

DEALS = 2000


class Worth(NamedTuple):
    suit: Suit
    chance: float
    margin: float  # two standard errors, from the luck of the sampled deals alone
    is_best: bool  # or too close to the best to tell


def weigh_calls(view: View) -> list[Worth]:
    """Best first. Every suit is tried on the same deals, so their gaps are surer than their margins suggest."""
    chances = weigh_moves(view, deals=DEALS, moves=SUITS).chances
    best, scale = chances[chances.mean(1).argmax()], SURE / DEALS**0.5
    worths = [
        Worth(suit, estimate(row.mean()), float(row.std() * scale), (best - row).mean() <= (best - row).std() * scale)
        for suit, row in zip(SUITS, chances, strict=True)
    ]
    return sorted(worths, key=lambda worth: -worth.chance)


class CallPanel(Activity):
    def __init__(self, seed: int | str = 0) -> None:
        self._seed, self._dealt = seed, 0
        self._picked = list(parse_cards(DISPUTED_HAND))
        self._worths: list[Worth] = []

    def _choose(self, choice: Choice) -> None:
        """A held card is put back. A sixth takes the place of the one that was picked first."""
        card = parse_card(str(choice))
        kept = [other for other in self._picked if other != card]
        self._picked, self._worths = kept if card in self._picked else [*kept, card][-FIRST_CARDS:], []

    def _deal(self, count: int) -> None:
        self._dealt += 1
        self._picked, self._worths = list(shuffle(PACK, f"{self._seed}/{self._dealt}")[:count]), []

    def _step(self) -> None:
        self._worths = weigh_calls(self._view())

    def _view(self) -> View:
        return replace(Round.from_pack(PACK).view(0), hand=arrange(self._picked))

    def scene(self) -> Scene:
        missing = FIRST_CARDS - len(self._picked)
        stage = "calls.panel.pick" if missing else "calls.panel.ready" if self._worths else "calls.panel.working"
        panel = Panel(
            title=Message("calls.panel.title"),
            prompt=Message(stage, count=missing),
            notes=self._notes(),
            actions=(
                Action(Message("calls.panel.deal"), partial(self._deal, FIRST_CARDS)),
                Action(Message("calls.panel.clear"), partial(self._deal, 0), enabled=bool(self._picked)),
            ),
        )
        felt = Felt(self._view(), Turn(self._choose, Ask("card", PACK)), Look("off"))
        return Scene(panel, felt, None if missing or self._worths else Wait(self._step))

    def _notes(self) -> tuple[Note, ...]:
        """Always four, so that the pack under them stays where the learner is clicking."""
        if not self._worths:
            return tuple(Note(Message("calls.panel.unknown", sign=suit.symbol, suit=suit)) for suit in SUITS)
        return tuple(
            Note(
                Message("calls.panel.chance", sign=suit.symbol, suit=suit, chance=chance, margin=max(1, 100 * margin)),
                "right" if is_best else "plain",
            )
            for suit, chance, margin, is_best in self._worths
        )
