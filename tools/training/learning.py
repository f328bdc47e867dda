"""How each network learns from the lessons that self-play gathers."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from hokm_tutor.players.network.batch import Array, unpack
from hokm_tutor.players.network.features import Sight
from hokm_tutor.players.network.layers import NEVER, Weights
from tools.training.models import CHUNK, HEADS, Model, tensor
from tools.training.selfplay import Lessons

Loss = Callable[[Model, Lessons], Tensor]
SECOND_CHANCE = 4e-4  # a pull toward every move, since one whose chance falls to nothing is never tried again
COPYING = 0.015  # what a nat of error in copying another style counts for, in points


class InFloat32(TorchFunctionMode):
    """Muon always works in bfloat16, which is forty times slower on a processor that lacks it."""

    def __torch_function__(self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return args[0].clone() if func is Tensor.bfloat16 else func(*args, **kwargs or {})


class Pupil:
    """A network with its optimisers: Muon for the inner matrices, and AdamW for the heads and biases."""

    def __init__(self, weights: Weights, half: bool) -> None:
        self.model, self.precision = Model(weights, half), nullcontext if half else InFloat32
        inner = [w for name, w in self.model.weights.items() if name not in HEADS and len(w) > 1]
        outer = [w for name, w in self.model.weights.items() if name in HEADS or len(w) == 1]
        self.optimisers = [
            torch.optim.Muon(inner, weight_decay=0.02, momentum=0.93, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(outer, weight_decay=0.02, betas=(0.93, 0.99), eps=1e-12),
        ]

    def learn(self, rng: np.random.Generator, lessons: Lessons, loss: Loss, size: int, rate: float) -> float:
        """One pass over the lessons, in batches of about this size. Returns the mean loss."""
        order, total = rng.permutation(len(lessons["table"])), 0.0
        for batch in np.array_split(order, max(1, round(len(order) / size))):
            chunk = min(CHUNK, len(batch))
            for rows in np.resize(batch, (round(len(batch) / chunk), chunk)):
                error = loss(self.model, {name: column[rows] for name, column in lessons.items()})
                error.backward()
                total += error.item() * chunk
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = rate
                with self.precision():
                    optimiser.step()
                optimiser.zero_grad()
        return total / len(order)


def player_loss(model: Model, batch: Lessons, heat: float) -> Tensor:
    """An expert's seat climbs its expected gain plus `heat` times the entropy. Any other copies the move in `gain`."""
    outputs, gain, copied = model.moves(_sight(batch)), tensor(batch["gain"]), tensor(batch["copied"])
    masks = _flags(batch["masks"].reshape(-1, 4)).view(-1, 4, 4, 13)
    scores = outputs[..., :13] + (masks[:, 1:] * outputs[..., 13:].transpose(1, 2)[..., None]).sum(1)
    choices = masks[:, 0].flatten(1)
    logs = (scores.flatten(1) + (1 - choices) * NEVER).log_softmax(1)
    chances = logs.clamp(min=-30).exp()
    worth = chances * (gain - heat * logs) + SECOND_CHANCE * logs / choices.sum(1, keepdim=True)
    return -torch.where(copied, COPYING * (gain * logs).sum(1), (worth * choices).sum(1)).mean()


def critic_loss(model: Model, batch: Lessons) -> Tensor:
    logs = (model.outcomes(_sight(batch)) + ~tensor(batch["possible"]) * NEVER).log_softmax(1)
    # Targets can stray a little below zero; chasing those would drive a score down for ever.
    target = tensor(batch["target"])
    target = torch.where(logs < -9, target.clamp(min=0), target) * tensor(batch["possible"])
    return -(target * logs).sum(1).mean()


def reader_loss(model: Model, batch: Lessons, judging: float = 1) -> Tensor:
    """`judging` is what a seat's style counts for, beside one card."""
    holders, styles = model.readings(_sight(batch), batch["lanes"])
    held = _flags(batch["hands"].transpose(0, 2, 1).reshape(-1, 4)).view(-1, 3, 52)
    placed = (holders.log_softmax(1) * held).sum((1, 2))
    judged = styles.log_softmax(2).gather(2, tensor(batch["styles"])[..., None]).sum((1, 2))
    return -(placed + judging * judged).mean()


def _sight(batch: Lessons) -> Sight:
    return Sight(batch["suits"], batch["table"])


def _flags(cards: Array) -> Tensor:
    return tensor(unpack(np.ascontiguousarray(cards))).float()
