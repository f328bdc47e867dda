"""How each network learns from the lessons that self-play gathers."""

from collections.abc import Callable

import numpy as np

from hokm_tutor.players.network.batch import Array, unpack
from hokm_tutor.players.network.features import Sight
from hokm_tutor.players.network.layers import (
    NEVER,
    Weights,
    by_suit,
    move_scores,
    softmax,
    trunk,
)
from tools.training.gradients import Soap, backward
from tools.training.selfplay import Lessons

Gradient = Callable[[Weights, Lessons], tuple[Weights, Array]]
CHUNK = 256  # rows at a time, so that the layers stay in the cache
SECOND_CHANCE = 4e-4  # a pull toward every move, since one whose chance falls to nothing is never tried again


def learn(rng: np.random.Generator, soap: Soap, lessons: Lessons, gradient: Gradient, size: int, rate: float) -> Array:
    """One pass over the lessons, in batches of about this size. Returns the mean of the gradient's figures."""
    order, figures = rng.permutation(len(lessons["table"])), []
    for batch in np.array_split(order, max(1, round(len(order) / size))):
        total = {name: np.zeros_like(matrix) for name, matrix in soap.weights.items()}
        for rows in np.array_split(batch, max(1, len(batch) // CHUNK)):
            grads, seen = gradient(soap.weights, {name: column[rows] for name, column in lessons.items()})
            figures.append(seen)
            for name, grad in grads.items():
                total[name] += grad
        soap.step(total, rate)
    return np.mean(figures, 0)


def player_gradient(weights: Weights, batch: Lessons, heat: float | None) -> tuple[Weights, Array]:
    """Climb the expected gain plus `heat` times the entropy; with no heat, copy the moves marked in `gain`."""
    layers, masks = trunk(weights, Sight(batch["suits"], batch["table"])), batch["masks"].transpose(1, 0, 2)
    chances = softmax(move_scores(by_suit(layers["second"], weights["move"]).transpose(1, 0, 2), masks))
    chances = (chances + 1e-9) * unpack(masks[0])
    logs = np.log(chances + 1e-12)
    if heat is None:
        slope = chances - batch["gain"]
    else:
        gain = batch["gain"] - heat * logs
        slope = chances * ((chances * gain).sum(1, keepdims=True) - gain)
        choices = unpack(masks[0]).astype(np.float32)
        slope = 20 * (slope + SECOND_CHANCE * (chances - choices / choices.sum(1, keepdims=True).clip(1)))
    slope = slope.reshape(-1, 4, 13)
    of_roles = [np.einsum("nsr,nsr->ns", slope, unpack(mask).reshape(-1, 4, 13))[..., None] for mask in masks[1:]]

    held = np.stack([unpack(batch["hands"][..., n]).reshape(-1, 4, 13).transpose(1, 0, 2) for n in range(3)], 3)
    unseen = held[..., 0] | held[..., 1] | held[..., 2]
    guess = np.exp(by_suit(layers["second"], weights["holder"]).clip(-20, 20)).reshape(held.shape)
    guess *= (unseen / (guess[..., 0] + guess[..., 1] + guess[..., 2]))[..., None]
    heads = {
        "move": np.ascontiguousarray(np.concatenate([slope, *of_roles], 2).transpose(1, 0, 2)),
        "holder": 0.04 * (guess - held).reshape(4, -1, 39),
    }
    figures = [-(chances * logs).sum(1).mean(), np.vdot(guess, held.astype(np.float32)) / unseen.sum()]
    return backward(weights, layers, heads), np.array(figures)


def critic_gradient(weights: Weights, batch: Lessons) -> tuple[Weights, Array]:
    layers = trunk(weights, Sight(batch["suits"], batch["table"]))
    chances = softmax(np.where(batch["possible"], layers["last"] @ weights["outcome"], NEVER))
    slope = (chances - batch["target"]) * batch["possible"]
    # Targets can stray a little below zero; chasing those would drive a score down for ever.
    slope = np.where((chances < 1e-4) & (slope > 0), chances, slope) + np.float32(1e-9)
    slope -= chances * slope.sum(1, keepdims=True)
    figures = [np.square(slope).sum(1).mean(), np.square(chances).sum(1).mean()]
    return backward(weights, layers, {"outcome": slope}), np.array(figures)
