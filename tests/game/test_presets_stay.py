"""A new house rule changes nothing at a table that does not use it."""

import random
from hashlib import sha256

from hokm_tutor import Match, Rules, write_game
from hokm_tutor.game.rules import PRESETS


def test_seeded_matches_are_dealt_played_scored_and_written_as_in_the_first_release():
    texts = []
    for rules in (Rules.preset(name, players) for name in PRESETS for players in (2, 3, 4)):
        assert not (rules.naras or rules.bam or rules.low_redeal)
        match, chance = Match.new(rules, seed=7), random.Random(7).random
        while not match.over:
            moves = match.legal_moves()
            match = match.play(moves[int(chance() * len(moves))])
        texts.append(write_game(match))
    assert sha256("".join(texts).encode()).hexdigest()[:16] == "d003b638ce75fd98"
