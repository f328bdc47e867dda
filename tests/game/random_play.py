"""Random tables and random play, for property-based tests."""

import random

from hypothesis import strategies as st

from hokm_tutor import Match, Rules
from hokm_tutor.game.rules import CHOICES, MOST_DISCARDS


def any_rules():
    points = {"kot": st.integers(1, 3), "hakem_kot": st.integers(3, 5), "target": st.integers(1, 4)}
    discards = [(hakem, other) for hakem in range(MOST_DISCARDS + 1) for other in range(MOST_DISCARDS + 1 - hakem)]
    settings = {name: st.sampled_from(choices) for name, choices in CHOICES.items()}
    return st.builds(Rules, **settings | points, discards=st.sampled_from(discards))


def random_match(rules, seed):
    """A match as it stood at the start and after each random move."""
    chance, states = random.Random(seed), [Match.new(rules, seed)]
    while not states[-1].over:
        states.append(states[-1].play(chance.choice(states[-1].legal_moves())))
    return states
