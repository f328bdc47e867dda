"""The three networks. Each reads every suit with the same weights, pools the suits, and reads each again."""

from dataclasses import dataclass

import numpy as np

from hokm_tutor.players.network.batch import Array, Batch, unpack
from hokm_tutor.players.network.features import Sight, open_sight, reader_sight, roles, seat_sight
from hokm_tutor.players.network.tells import BITS, LANES, Tells

Weights = dict[str, Array]
CHUNK = 32  # rows at a time: larger layers go back to the system when freed, and come again as page faults
NEVER = np.float32(-1e4)


def trunk(weights: Weights, sight: Sight) -> tuple[Array, Array]:
    """The last layer for each suit, by suit, round and unit; and the last for the whole, by round and unit."""
    suits = np.unpackbits(sight.suits.transpose(1, 0, 2), 2).astype(np.float32, order="C")
    table = np.unpackbits(sight.table, 1).astype(np.float32)
    first = _relu(by_suit(suits, weights["suits"]), table @ weights["table"])
    mixed = _relu(_pool(first, table) @ weights["mix"], weights["mix_bias"])
    whole = _relu(mixed @ weights["whole"], weights["whole_bias"])
    return _relu(by_suit(first, weights["again"]), whole @ weights["back"] + weights["again_bias"]), whole


def by_suit(inputs: Array, matrix: Array) -> Array:
    outputs: Array = inputs.reshape(-1, len(matrix)) @ matrix
    return outputs.reshape(4, -1, matrix.shape[1])


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Array = powers / powers.sum(-1, keepdims=True)
    return shares


def move_scores(outputs: Array, masks: Array) -> Array:
    """A move scores for its rank in the suit and for each role that it has."""
    scores = outputs[..., :13].copy()
    for role in range(1, 4):
        scores += unpack(masks[role]).reshape(-1, 4, 13) * outputs[..., 12 + role, None]
    return np.where(unpack(masks[0]), scores.reshape(-1, 52), NEVER)


def outcome_order(tables: Batch) -> Array:
    """By round, the result that each of the critic's six outputs stands for: it counts sides from the mover."""
    sides = (tables.turn[:, None] + np.arange(3)) % tables.sides
    sides[:, tables.sides :] = 2
    order: Array = np.repeat(2 * sides, 2, 1) + np.arange(6) % 2
    return order


def possible_outcomes(tables: Batch) -> Array:
    """By round and result, whether the score still allows it."""
    possible = np.ones((len(tables), 3, 2), bool)
    possible[..., 1] = tables.tricks == tables.tricks.sum(1, keepdims=True)
    possible[:, tables.sides :] = False
    return possible.reshape(-1, 6)


@dataclass(frozen=True)
class Player:
    """Sees one hand and everyone's style. Says what a player of the mover's style plays."""

    weights: Weights

    def moves(self, tables: Batch) -> Array:
        """By round, the chance of each of the 52 moves."""
        masks = roles(tables)
        chances = unpack(masks[0]).astype(np.float32)
        open_ = np.flatnonzero(chances.sum(1) > 1)
        if len(open_):
            sight = seat_sight(tables, tables.turn).rows(open_)
            chances[open_] = softmax(move_scores(self.outputs(sight), masks[:, open_]))
        return chances

    def outputs(self, sight: Sight) -> Array:
        parts = [by_suit(trunk(self.weights, part)[0], self.weights["move"]) for part in _chunks(sight)]
        return np.concatenate(parts, 1).transpose(1, 0, 2)


@dataclass(frozen=True)
class Reader:
    """Sees one hand and how the others have played. Says who holds each unseen card, and what style each has."""

    weights: Weights

    def scores(self, tables: Batch, tells: Tells, seat: Array) -> tuple[Array, Array]:
        """For the next player, partner and the player before: by round, card and seat, and by round, seat and style."""
        sight, lanes = reader_sight(tables, tells, seat)
        suits, whole = trunk(self.weights, sight)
        holders, trust = (by_suit(suits, self.weights[head]).transpose(1, 0, 2) for head in ("holder", "trust"))
        told = (trust.reshape(-1, 4, 1, 3, LANES) * (lanes[:, :, None] >> BITS[:, None, None] & 1)).sum(4)
        styles = whole @ self.weights["style"] + self.weights["style_bias"]
        return holders.reshape(-1, 52, 3) + told.reshape(-1, 52, 3), styles.reshape(len(tables), 3, -1)


@dataclass(frozen=True)
class Critic:
    """Sees a whole deal and the styles. Says how the round ends when each seat plays on seeing only its own hand."""

    weights: Weights

    def outcomes(self, tables: Batch) -> Array:
        """By round, the chance of each result, numbered as in `Batch.result`."""
        result = tables.result()
        chances: Array = (result[:, None] == np.arange(6)).astype(np.float32)
        if (going := result < 0).any():
            rest = tables if going.all() else tables[going]
            scores = np.empty((len(rest), 6), np.float32)
            np.put_along_axis(scores, outcome_order(rest), self.outputs(open_sight(rest)), 1)
            chances[going] = softmax(np.where(possible_outcomes(rest), scores, NEVER))
        return chances

    def outputs(self, sight: Sight) -> Array:
        pooled = (_pool(*trunk(self.weights, part)) for part in _chunks(sight))
        last = np.concatenate([_relu(part @ self.weights["last"], self.weights["last_bias"]) for part in pooled])
        scores: Array = last @ self.weights["outcome"]
        return scores


def _chunks(sight: Sight) -> list[Sight]:
    return [sight.rows(slice(start, start + CHUNK)) for start in range(0, len(sight.table), CHUNK)]


def _relu(sums: Array, more: Array) -> Array:
    sums += more
    # numpy is several times faster against a row of zeros than against a lone zero.
    np.maximum(sums, np.zeros(sums.shape[-2:], sums.dtype), out=sums)
    return sums


def _pool(suits: Array, more: Array) -> Array:
    return np.concatenate([suits[0], suits[1] + suits[2] + suits[3], more], 1)
