"""The networks of players/network/layers.py again, in PyTorch, with the same weights by the same names."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from hokm_tutor.players.network.batch import Array, Style
from hokm_tutor.players.network.features import Sight
from hokm_tutor.players.network.layers import Critic, Player, Weights
from hokm_tutor.players.network.tells import DEEDS, LANES

Shapes = dict[str, tuple[int, int]]
HEADS = ("move", "outcome", "holder", "trust", "style")
DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
CHUNK = 1024  # rows at a time, so that the layers stay in the processor's cache
STEP = 64  # rows come in multiples of this, since PyTorch compiles a product anew for each shape


def _trunk_shapes(suit_bits: int, table_bits: int, width: int, whole: int) -> Shapes:
    return {
        "suits": (suit_bits, width),
        "table": (table_bits, width),
        "mix": (2 * width + table_bits, whole),
        "mix_bias": (1, whole),
        "whole": (whole, whole),
        "whole_bias": (1, whole),
        "again": (width, width),
        "back": (whole, width),
        "again_bias": (1, width),
    }


SHAPES = {
    "player": _trunk_shapes(160, 80, 128, 192) | {"move": (128, 16)},
    "critic": _trunk_shapes(112, 80, 128, 224) | {"last": (480, 96), "last_bias": (1, 96), "outcome": (96, 6)},
    "reader": _trunk_shapes(272, 64 + 6 * (LANES + DEEDS), 128, 192)
    | {
        "holder": (128, 39),
        "trust": (128, 3 * LANES),
        "style": (192, 3 * len(Style)),
        "style_bias": (1, 3 * len(Style)),
    },
}


def fresh(rng: np.random.Generator, part: str) -> Weights:
    return {
        name: rng.normal(0, 0 if name in HEADS or rows == 1 else rows**-0.5, (rows, columns)).astype(np.float32)
        for name, (rows, columns) in SHAPES[part].items()
    }


class Model:
    """With `half`, the trunk multiplies in bfloat16. The weights and the heads stay in float32."""

    def __init__(self, weights: Weights, half: bool) -> None:
        self.weights = {name: torch.tensor(w, device=DEVICE, requires_grad=True) for name, w in weights.items()}
        self.dtype = torch.bfloat16 if half else torch.float32

    def arrays(self) -> Weights:
        return {name: matrix.detach().cpu().numpy().copy() for name, matrix in self.weights.items()}

    def moves(self, sight: Sight) -> Tensor:
        return (self._trunk(sight)[0].float() @ self.weights["move"]).transpose(0, 1)

    def outcomes(self, sight: Sight) -> Tensor:
        return self._layer(_pool(*self._trunk(sight)), "last").relu_().float() @ self.weights["outcome"]

    def readings(self, sight: Sight, lanes: Array) -> tuple[Tensor, Tensor]:
        """By round, seat and card, and by round, seat and style."""
        suits, whole = (layer.float() for layer in self._trunk(sight))
        holders = (suits @ self.weights["holder"]).view(4, -1, 13, 3).permute(1, 0, 3, 2)
        trust = (suits @ self.weights["trust"]).view(4, -1, 3, LANES, 1).transpose(0, 1)
        cards = np.unpackbits(np.ascontiguousarray(lanes, "<u2").view(np.uint8), bitorder="little")
        told = (trust * tensor(cards).view(-1, 4, 3, LANES, 16).float()).sum(3)[..., :13]
        styles = whole @ self.weights["style"] + self.weights["style_bias"]
        return (holders + told).transpose(1, 2).flatten(2), styles.view(len(whole), 3, -1)

    def _trunk(self, sight: Sight) -> tuple[Tensor, Tensor]:
        suits, table = self._bits(sight.suits.transpose(1, 0, 2)), self._bits(sight.table)
        first = (self._layer(suits, "suits") + self._layer(table, "table")).relu_()
        whole = self._layer(self._layer(_pool(first, table), "mix").relu_(), "whole").relu_()
        back = self._layer(whole, "back") + self.weights["again_bias"].to(self.dtype)
        return (first @ self.weights["again"].to(self.dtype) + back).relu_(), whole

    def _layer(self, inputs: Tensor, name: str) -> Tensor:
        outputs = inputs @ self.weights[name].to(self.dtype)
        return outputs + self.weights[bias].to(self.dtype) if (bias := f"{name}_bias") in self.weights else outputs

    def _bits(self, packed: Array) -> Tensor:
        return tensor(np.unpackbits(packed.ravel())).view(*packed.shape[:-1], -1).to(self.dtype)


@dataclass(frozen=True)
class QuickPlayer(Player):
    """A `Player` whose sums are done by PyTorch, on the device and in the precision of its model."""

    model: Model

    def outputs(self, sight: Sight) -> Array:
        return _in_chunks(self.model.moves, sight)


@dataclass(frozen=True)
class QuickCritic(Critic):
    model: Model

    def outputs(self, sight: Sight) -> Array:
        return _in_chunks(self.model.outcomes, sight)


@torch.inference_mode()
def _in_chunks(forward: Callable[[Sight], Tensor], sight: Sight) -> Array:
    count = len(sight.table)
    rows = np.resize(np.arange(count), count + -count % STEP)
    parts = [forward(sight.rows(rows[start : start + CHUNK])) for start in range(0, len(rows), CHUNK)]
    return torch.cat(parts)[:count].cpu().numpy()


def _pool(suits: Tensor, more: Tensor) -> Tensor:
    trump, one, two, three = suits.unbind()
    return torch.cat([trump, one + two + three, more], 1)


def tensor(array: Array) -> Tensor:
    return torch.from_numpy(array).to(DEVICE)
