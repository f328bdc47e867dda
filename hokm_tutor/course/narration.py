"""The table's own sentences about a scene: who sits where, what just happened, what to do now."""

from hokm_tutor.course.scene import Scene
from hokm_tutor.game.rules import FIRST_CARDS, Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import winning_play
from hokm_tutor.locales import Message


def seat_name(scene: Scene, seat: int) -> Message:
    return Message("table.you") if scene.people == (seat,) else scene.view.rules.seat_name(seat)


def side_seats(rules: Rules, side: int) -> tuple[Message, ...]:
    return tuple(rules.seat_name(seat) for seat in range(rules.players) if rules.side(seat) == side)


def side_name(scene: Scene, side: int) -> Message:
    rules = scene.view.rules
    if rules.players < 4:
        return seat_name(scene, side)
    if len(scene.people) == 1:
        return Message("table.us" if side == rules.side(scene.people[0]) else "table.them")
    return Message(f"table.pair.{side}")


def about(scene: Scene, key: str, seat: int, **values: object) -> Message:
    """The sentence `key.you` for the learner's own seat, and `key.seat` for another."""
    person = "you" if scene.people == (seat,) else "seat"
    return Message(f"{key}.{person}", seat=scene.view.rules.seat_name(seat), **values)


def latest_card(scene: Scene) -> Message | None:
    """For a screen reader, which cannot see a card arrive."""
    plays = scene.turned_up or scene.view.history
    if not plays:
        return None
    return about(scene, "table.gets" if scene.turned_up else "table.plays", plays[-1].seat, card=plays[-1].card)


def outcome(scene: Scene) -> Message | None:
    if not (scene.held and scene.view.finished_tricks):
        return None
    seat, card = winning_play(scene.view.finished_tricks[-1], scene.view.trump)
    return about(scene, "table.takes", seat, card=card)


def prompt(scene: Scene) -> Message | None:
    view = scene.view
    if scene.prompt or not scene.to_move:
        return scene.prompt
    if view.phase is Phase.DISCARD:
        discards = view.rules.discards[view.seat != view.hakem]
        return Message("table.ask.discard", count=len(view.hand) - FIRST_CARDS + discards)
    if view.phase is Phase.PLAY:
        return Message("table.ask.follow" if view.trick else "table.ask.lead")
    return Message(f"table.ask.{view.phase}", card=view.offered)
