"""Which principles each bot plays by, in the order that it asks them."""

from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, quote
from hokm_tutor.players.principles import answer, ending, following, habits, leading, opening
from hokm_tutor.players.principles.principle import Principle

CLUB: dict[str, tuple[Principle, ...]] = {
    "call": (opening.call_naras, opening.ask_for_redeal, opening.call_longest),
    "discard": (opening.discard_low,),
    "draw": (opening.keep_the_better,),
    "lead": (
        following.follow_suit,
        ending.take_the_round,
        ending.go_for_bam,
        ending.stop_the_bam,
        ending.let_them_draw_level,
        leading.cash_sure_winners,
        ending.trumps_when_behind,
        leading.run_your_suit,
        leading.lead_for_a_cut,
        leading.run_out,
        leading.draw_trumps,
        leading.drive_out_the_tak,
        leading.cash_in_time,
        leading.force_a_trump,
        answer.read_the_answer,
        answer.read_a_signal,
        leading.lead_low,
        leading.cash_the_tak,
        leading.lead_what_is_left,
    ),
    "follow": (
        following.follow_suit,
        ending.take_the_round,
        ending.go_for_bam,
        ending.stop_the_bam,
        ending.let_them_draw_level,
        answer.give_the_answer,
        answer.give_a_signal,
        following.spare_partner,
        following.keep_the_tak,
        following.leave_it_to_partner,
        following.win_cheaply,
        following.beat_and_force,
        following.third_hand_high,
        following.second_hand_low,
        following.cut_high,
        following.cut_low,
        following.play_low,
    ),
}

BEGINNER: dict[str, tuple[habits.Habit, ...]] = {
    "call": (habits.naras_on_small_cards, habits.always_redeal, habits.call_the_highest_card),
    "discard": (habits.discard_the_lowest,),
    "draw": (habits.keep_pictures,),
    "lead": (habits.trumps_for_a_bam, habits.cash_aces, habits.lead_high),
    "follow": (habits.grab_the_trick, habits.cut_too_high, habits.throw_the_lowest),
}


def decision(view: View) -> str:
    """What kind of move this seat has to make. Refuses anything but the view of the seat on turn."""
    if not isinstance(view, View):
        raise HokmError("principles.not_a_view", word=quote(type(view).__name__))
    if view.over:
        raise HokmError("game.round_over")
    if view.turn != view.seat:
        names = view.rules.seat_name
        raise HokmError("principles.not_on_turn", seat=names(view.seat), turn=names(view.turn))
    if view.phase is not Phase.PLAY:
        return view.phase.value
    return "follow" if view.trick else "lead"
