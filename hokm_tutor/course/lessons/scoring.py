"""Questions about the count of tricks: what wins a round, what it scores, and who is hakem next."""

from hokm_tutor.course.lessons.questions import Question, require, which_seat
from hokm_tutor.game.cards import Suit
from hokm_tutor.game.hakem import next_hakem
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, key_for
from hokm_tutor.table.scene import Ask, Choice

_WINS = ("plain", "kot", "hakem_kot", "bam")
_ENDS = (*_WINS, "bam_stopped")


def _points_ask(view: View) -> Ask:
    rules = view.rules
    return Ask("number", tuple(sorted({1, 2, 3, 4, rules.kot, rules.hakem_kot, rules.target if rules.bam else 1})))


def _kind_of_win(view: View, side: int, *, kot: bool) -> str:
    return "plain" if not kot else "kot" if side == view.rules.side(view.hakem) else "hakem_kot"


def tricks_needed(view: View, suit: Suit | None) -> Question:
    require(view.scored and view.rules.winner(view.tricks) is None and view.rules.sides == 2, "exercises.needs.score")
    target, have = view.rules.tricks_to_win, view.tricks[view.side]

    def why(count: Choice) -> Message:
        return Message(
            "questions.needed.right" if count == target - have else "questions.needed.wrong", have=have, target=target
        )

    ask, hint = Ask("number", tuple(range(1, target + 1))), Message("questions.needed.hint", target=target)
    return Question(view, ask, (target - have,), Message("questions.needed.prompt"), hint, why, dull=not have)


def round_points(view: View, suit: Suit | None) -> Question:
    require(view.winner is not None, "exercises.needs.decided")
    assert view.winner is not None
    kind, others = _kind_of_win(view, view.winner, kot=view.is_kot), sum(view.tricks) - view.tricks[view.winner]
    kind = "bam" if view.is_bam else "bam_stopped" if view.bam_stopped else kind

    def why(points: Choice) -> Message:
        told = Message(key_for("questions.points.*", kind, _ENDS), count=others)
        return Message("questions.points.right", why=told, count=view.points) if points == view.points else told

    return Question(
        view,
        _points_ask(view),
        (view.points,),
        Message("questions.points.prompt"),
        Message("questions.points.hint"),
        why,
    )


def points_in_reach(view: View, suit: Suit | None) -> Question:
    require(view.scored and not view.over and view.rules.sides == 2, "exercises.needs.score")
    require(view.bam_side in (None, view.side), "exercises.needs.score")
    theirs, rules = view.tricks[1 - view.side], view.rules
    kind = _kind_of_win(view, view.side, kot=not theirs)
    most = {"plain": 1, "kot": rules.kot, "hakem_kot": rules.hakem_kot}[kind]
    if rules.bam and not theirs:
        kind, most = "bam", rules.bam_points(view.side, view.hakem)

    def why(points: Choice) -> Message:
        told = Message(key_for("questions.reach.*", kind, _WINS))
        return Message("questions.points.right", why=told, count=most) if points == most else told

    return Question(
        view, _points_ask(view), (most,), Message("questions.reach.prompt"), Message("questions.points.hint"), why
    )


def hakem_after(finished: Round, view: View, suit: Suit | None) -> Question:
    """Takes the round because the rule does; it reads only what the whole table saw."""
    require(view.winner is not None, "exercises.needs.decided")
    hakem = next_hakem(finished)
    passes = "questions.hakem.next" if hakem == (view.hakem + 1) % view.rules.players else "questions.hakem.winner"

    def why(seat: Choice) -> Message:
        return Message("questions.hakem.stays" if hakem == view.hakem else passes)

    return Question(
        view, which_seat(view), (hakem,), Message("questions.hakem.prompt"), Message("questions.hakem.hint"), why
    )
