"""What "Save" writes: no card that the person at the screen may not know."""

from hokm_tutor.game.match import Match
from hokm_tutor.game.notation.writing import write_finished_rounds, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.table.scene import Felt, Save

_NAME = "game.hokm"


def savable(game: Round | Match, felt: Felt) -> Save | None:
    """The whole game if it is over or every hand is face up; else a match's finished rounds, if it has any."""
    shown = {*felt.open_hands, *([] if felt.is_public else [felt.view.seat])}
    if game.over or len(shown) == game.rules.players:
        return lambda lang: (_NAME, write_game(game, lang=lang))
    if isinstance(game, Match) and game.last_round:
        return lambda lang: (_NAME, write_finished_rounds(game, lang))
    return None
