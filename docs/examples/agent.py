"""Trains a small network to copy perfect play. Run it with `train` once, and without arguments to play over USI."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import zlapmy_lwa

Array = NDArray[np.float32]
WEIGHTS = Path(__file__).with_name("agent.npz")
SIZES = [4 * 3 * 24, 256, 256, 132]  # The observation, two hidden layers, and a score for each action.


def forward(weights: list[Array], observations: NDArray[np.int8]) -> list[Array]:
    """Returns the output of each layer. The last one has the actions' scores."""
    layers = [observations.reshape(-1, SIZES[0]).astype(np.float32)]
    for matrix in weights[:-1]:
        layers.append(np.maximum(layers[-1] @ matrix, 0))
    return [*layers, layers[-1] @ weights[-1]]


def softmax(scores: Array, mask: NDArray[np.bool_]) -> Array:
    scores = np.where(mask, scores, np.float32(-1e9))
    odds: Array = np.exp(scores - scores.max(axis=1, keepdims=True)) * mask
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def train(steps: int) -> None:
    rng = np.random.default_rng(1)
    weights = [rng.normal(0, (1 / m) ** 0.5, (m, n)).astype(np.float32) for m, n in zip(SIZES, SIZES[1:])]
    means, squares = [0 * matrix for matrix in weights], [0 * matrix for matrix in weights]
    batch = zlapmy_lwa.Batch(1024, seed=1)
    for step in range(steps):
        # The target prefers a win to a draw to a loss, and then a quick win and a slow loss.
        values = batch.move_values()
        target = softmax(np.sign(values) * (20 - 3 * np.log(np.abs(values) + 1)), batch.mask)
        layers = forward(weights, batch.observation)
        error = softmax(layers[-1], batch.mask) - target
        error[zlapmy_lwa.held_out(batch.sfens())] = 0  # Learn nothing that gives away the test of `rate`.

        for i in reversed(range(len(weights))):  # Backpropagation, with the optimiser Adam.
            gradient = layers[i].T @ error
            if i > 0:
                error = (error @ weights[i].T) * (layers[i] > 0)
            means[i] += 0.1 * (gradient - means[i])
            squares[i] += 0.01 * (gradient**2 - squares[i])
            weights[i] -= 0.003 * (1 - step / steps) * means[i] / (np.sqrt(squares[i]) + 1e-6)

        batch.step(batch.choose(rng.integers(2, 13)))  # New positions come from games between the levels.
    np.savez(WEIGHTS, *weights)


def play() -> None:
    weights = list(np.load(WEIGHTS).values())

    def choose(game: zlapmy_lwa.Game) -> str:
        return game.move_of(np.where(game.mask, forward(weights, game.observation)[-1], -np.inf).argmax())

    zlapmy_lwa.serve(choose, name="Agent")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["train", *steps]:
            train(int(steps[0]) if steps else 8000)
        case _:
            play()
