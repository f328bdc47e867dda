"""One run of training, which a checkpoint can take up exactly where it stopped."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
import torch

from hokm_tutor.players.network.layers import Critic, Player, Reader, Weights
from hokm_tutor.players.network.weights import Networks
from tools.training.club import watch_club
from tools.training.learning import Pupil, critic_loss, player_loss, reader_loss
from tools.training.models import DEVICE, Model, QuickCritic, QuickPlayer, fresh
from tools.training.selfplay import gather, join, watch

PARTS = Networks._fields
RATE = {"player": 0.0005, "critic": 0.0008, "reader": 0.0016}
BATCH = {"player": 4096, "critic": 4096, "reader": 2048}
WARMING = 8000  # rounds
# The rates hold until this share of the run is left, and then fall. Until then, its length can still be changed.
COOLING = 0.5
HEAT = (0.004, 0.008)  # at the end, and until the cooling
CLUB_PASSES = 5
READING_RATE, JUDGING = 0.003, 3


@dataclass
class Run:
    rng: np.random.Generator
    pupils: dict[str, Pupil]
    club: Weights
    rounds: int = 0
    read: int = 0  # rounds after those, from which only the reader learns

    @classmethod
    def begin(cls, seed: int, start: Path | None, watched: dict[int, int], half: bool) -> Self:
        """`watched` is how many of the club bot's rounds to copy it from, by number of players."""
        rng = np.random.default_rng(seed)
        weights = {part: getattr(Networks.load(start), part).weights if start else fresh(rng, part) for part in PARTS}
        club, lessons = Pupil(weights["player"], half), join([watch_club(rng, n, at) for at, n in watched.items()])
        for done in range(CLUB_PASSES):
            club.learn(rng, lessons, partial(player_loss, heat=0), 1024, 0.005 * (1 - done / CLUB_PASSES) ** 2)
        return cls(rng, {part: Pupil(weights[part], half) for part in PARTS}, club.model.arrays())

    def step(self, tables: dict[int, int], length: int) -> dict[str, float]:
        """Play this many rounds for each number of players, and learn from them. Returns each network's loss."""
        warmth = min(1, (1 - self.rounds / length) / COOLING)
        (player, club), critic = self._players(), QuickCritic({}, self.pupils["critic"].model)
        played = [gather(self.rng, n, players, player, critic, club) for players, n in tables.items()]
        self.rounds += sum(tables.values())
        pace = min(1, self.rounds / WARMING) * warmth
        losses = partial(player_loss, heat=float(np.interp(warmth, (0, 1), HEAT))), critic_loss, reader_loss
        return {
            part: self.pupils[part].learn(self.rng, join(lessons), loss, BATCH[part], pace * RATE[part])
            for part, loss, lessons in zip(PARTS, losses, zip(*played, strict=True), strict=True)
        }

    def read_on(self, tables: dict[int, int], length: int) -> dict[str, float]:
        """The same for the reader alone, once the player has settled. It gains the most from more rounds."""
        pace = min(1, (1 - self.read / length) / COOLING)
        lessons = join([watch(self.rng, 2 * n, players, *self._players()) for players, n in tables.items()])
        self.read += 2 * sum(tables.values())
        loss, rate = partial(reader_loss, judging=JUDGING), min(1, self.read / WARMING) * pace * READING_RATE
        return {"reader": self.pupils["reader"].learn(self.rng, lessons, loss, BATCH["reader"], rate)}

    def _players(self) -> tuple[Player, Player]:
        """The player as it now is, and the copy of the club bot."""
        model = self.pupils["player"].model
        return QuickPlayer({}, model), QuickPlayer({}, Model(self.club, model.dtype == torch.bfloat16))

    def networks(self) -> Networks:
        player, critic, reader = (self.pupils[part].model.arrays() for part in PARTS)
        return Networks(Player(player), Critic(critic), Reader(reader))

    def save(self, path: Path) -> None:
        pupils = {
            part: (pupil.model.arrays(), [optimiser.state_dict() for optimiser in pupil.optimisers])
            for part, pupil in self.pupils.items()
        }
        draft = path.with_suffix(".draft")
        torch.save(vars(self) | {"pupils": pupils}, draft)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path, half: bool) -> Self:
        saved = torch.load(path, DEVICE, weights_only=False)
        pupils = {part: Pupil(weights, half) for part, (weights, _) in saved["pupils"].items()}
        for part, (_, states) in saved["pupils"].items():
            for optimiser, state in zip(pupils[part].optimisers, states, strict=True):
                optimiser.load_state_dict(state)
        return cls(**saved | {"pupils": pupils})
