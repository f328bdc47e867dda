"""Which of two opening leads? The two are those that a trial set against each other, so the verdict has a figure."""

from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.course.maxims.tips import opening_lead
from hokm_tutor.course.maxims.worth import worth
from hokm_tutor.game.cards import Suit, arrange
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.table.scene import Ask, Choice

# A test holds that each of them pays. The first that comes up is asked.
DRILLED = {
    tip.__name__: tip
    for tip in (
        opening_lead.low_from_a_king,
        opening_lead.low_trump_from_length,
        opening_lead.leave_short_trumps,
    )
}


def better_lead(view: View, suit: Suit | None) -> Question:
    counted = Counted.of(view)
    tips = DRILLED.items() if view.legal_cards and view.rules.players == 4 else ()
    found = next(((name, cards) for name, tip in tips if (cards := tip(counted))), None)
    if found is None:
        raise HokmError("inferences.needs.lead")
    name, (advised, instead) = found
    values = {"advised": advised, "instead": instead, "trumps": len(counted.trumps)}
    reason = Message(key_for("inferences.lead.*", name, DRILLED), **values)

    def why(chosen: Choice) -> Message:
        return Message("inferences.lead.right", why=reason, worth=worth()[name]) if chosen == advised else reason

    options = arrange([advised, instead], view.trump)
    prompt, hint = Message("inferences.lead.prompt", cards=list(options)), Message("inferences.lead.hint")
    return Question(view, Ask("card", options), (advised,), prompt, hint, why)
