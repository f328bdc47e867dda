"""The shipped weights: one set of networks for four players, and one for two or three."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from hokm_tutor.players.network.layers import Critic, Player, Reader

VERSION = 2


class Networks(NamedTuple):
    player: Player
    critic: Critic
    reader: Reader

    def save(self, path: Path) -> None:
        arrays = {
            f"{part}.{name}": matrix.astype(np.float16)
            for part, network in self._asdict().items()
            for name, matrix in network.weights.items()
        }
        np.savez_compressed(path, allow_pickle=False, version=VERSION, **arrays)

    @classmethod
    def load(cls, file: IO[bytes] | Path) -> "Networks":
        with np.load(file) as stored:
            if stored["version"] != VERSION:
                raise ValueError(f"these weights are of version {stored['version']}, not {VERSION}")
            player, critic, reader = (
                {name.removeprefix(part): stored[name].astype(np.float32) for name in stored if name.startswith(part)}
                for part in ("player.", "critic.", "reader.")
            )
        return cls(Player(player), Critic(critic), Reader(reader))


def networks(players: int) -> Networks:
    return _shipped("partners.npz" if players == 4 else "alone.npz")


@cache
def _shipped(name: str) -> Networks:
    with (files("hokm_tutor.players.network") / name).open("rb") as file:
        return Networks.load(file)
