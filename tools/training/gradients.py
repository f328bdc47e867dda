"""Fresh weights, their gradients, and the optimiser."""

import numpy as np

from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.network.layers import Weights, by_suit

TABLE_BITS = 64


def fresh_player(rng: np.random.Generator, width: int = 128, whole: int = 192) -> Weights:
    heads = {"move": np.zeros((width, 16), np.float32), "holder": np.zeros((width, 39), np.float32)}
    return _fresh_trunk(rng, 160, width, whole) | heads


def fresh_critic(rng: np.random.Generator, width: int = 128, whole: int = 224, last: int = 96) -> Weights:
    return _fresh_trunk(rng, 112, width, whole) | {
        "last": _matrix(rng, 2 * width + whole, last) / 2,
        "last_bias": np.zeros((1, last), np.float32),
        "outcome": np.zeros((last, 6), np.float32),
    }


def _fresh_trunk(rng: np.random.Generator, bits: int, width: int, whole: int) -> Weights:
    return {
        "suits": _matrix(rng, bits, width),
        "table": _matrix(rng, TABLE_BITS, width) / 3,
        "mix": _matrix(rng, 2 * width + TABLE_BITS, whole) / 1.5,
        "mix_bias": np.zeros((1, whole), np.float32),
        "whole": _matrix(rng, whole, whole),
        "whole_bias": np.zeros((1, whole), np.float32),
        "again": _matrix(rng, width, width),
        "back": _matrix(rng, whole, width) / 2,
        "again_bias": np.zeros((1, width), np.float32),
    }


def _matrix(rng: np.random.Generator, rows: int, columns: int) -> Array:
    return rng.normal(0, (1.5 / rows) ** 0.5, (rows, columns)).astype(np.float32)


def backward(weights: Weights, layers: dict[str, Array], heads: dict[str, Array]) -> Weights:
    """The gradient of every weight, given the trunk's layers and the gradient of each head's output."""
    grads: Weights = {}

    def through(name: str, source: str, slope: Array) -> Array:
        inputs = layers[source]
        grads[name] = inputs.reshape(-1, inputs.shape[-1]).T @ slope.reshape(-1, slope.shape[-1])
        if f"{name}_bias" in weights:
            grads[f"{name}_bias"] = slope.reshape(-1, slope.shape[-1]).sum(0, keepdims=True)
        return by_suit(slope, weights[name].T) if slope.ndim == 3 else slope @ weights[name].T

    def gate(slope: Array, layer: str) -> Array:
        slope *= layers[layer] > 0
        return slope

    width = len(weights["again"])
    if "outcome" in heads:
        repooled = through("last", "repooled", gate(through("outcome", "last", heads["outcome"]), "last"))
        second = np.stack([repooled[:, :width], *[repooled[:, width : 2 * width]] * 3])
        whole = repooled[:, 2 * width :]
    else:
        second, whole = through("move", "second", heads["move"]) + through("holder", "second", heads["holder"]), 0
    first = through("again", "first", gate(second, "second"))
    whole = gate(through("back", "whole", second.sum(0)) + whole, "whole")
    pooled = through("mix", "pooled", gate(through("whole", "mixed", whole), "mixed"))
    first[0] += pooled[:, :width]
    first[1:] += pooled[:, width : 2 * width]
    gate(first, "first")
    grads["suits"] = layers["suits"].reshape(-1, len(weights["suits"])).T @ first.reshape(-1, width)
    grads["table"] = layers["table"].T @ first.sum(0)
    return grads


class Soap:
    """Adam, run in the eigenbasis of each matrix's gradient covariances (the SOAP optimiser)."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self.steps = weights, 0
        self.mean = {name: np.zeros_like(w) for name, w in weights.items()}
        self.square = {name: np.zeros_like(w) for name, w in weights.items()}
        self.spread = {name: [np.zeros((n, n), np.float32) for n in w.shape] for name, w in weights.items()}
        self.basis = {name: [np.eye(n, dtype=np.float32) for n in w.shape] for name, w in weights.items()}

    def step(self, grads: Weights, rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 100) * (1 - 0.99**self.steps) ** 0.5
        for name, grad in grads.items():
            (left, right), mean, square = self.basis[name], self.mean[name], self.square[name]
            turned = left.T @ grad @ right
            mean += 0.07 * (turned - mean)
            square += 0.01 * (turned * turned + 1e-20 - square)
            self.weights[name] *= 1 - 0.02 * rate
            self.weights[name] -= rate * (left @ (mean / (np.sqrt(square) + 1e-8)) @ right.T)
            if self.steps % 2:
                for spread, product in zip(self.spread[name], (grad @ grad.T, grad.T @ grad), strict=True):
                    spread += 0.02 * (product + 1e-20 - spread)
            if self.steps in (5, 10, 20) or self.steps % 40 == 0:
                self._turn(name)

    def _turn(self, name: str) -> None:
        left, right = (np.linalg.eigh(spread)[1] for spread in self.spread[name])
        to_left, to_right = left.T @ self.basis[name][0], self.basis[name][1].T @ right
        self.mean[name] = to_left @ self.mean[name] @ to_right
        self.square[name] = to_left**2 @ self.square[name] @ to_right**2
        self.basis[name] = [left, right]
