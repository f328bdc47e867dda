"""What "Save" writes: no card that the person at the screen may not know."""

from hokm_tutor.course.scene import Scene
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation.writing import write_finished_rounds, write_game
from hokm_tutor.game.round import Round


def may_save(game: Round | Match | None, scene: Scene) -> bool:
    if game is None:
        return False
    return _hides_nothing(game, scene) or (isinstance(game, Match) and game.last_round is not None)


def saved_text(game: Round | Match, scene: Scene, lang: str) -> str:
    if isinstance(game, Match) and not _hides_nothing(game, scene):
        return write_finished_rounds(game, lang)
    return write_game(game, lang=lang)


def _hides_nothing(game: Round | Match, scene: Scene) -> bool:
    shown = {*scene.open_hands, *([] if scene.covered else [scene.view.seat])}
    return game.over or len(shown) == game.rules.players
