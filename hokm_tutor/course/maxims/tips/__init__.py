"""The advice of the lessons on strong play, by lesson. Each tip needs a sentence in every tips.toml."""

from hokm_tutor.course.maxims.tips import defence, finesse, holding_back, opening_lead, reading_cards, the_score
from hokm_tutor.course.maxims.tips.tip import Tip

BY_LESSON: dict[str, tuple[Tip, ...]] = {
    "opening-lead": (
        opening_lead.low_from_a_king,
        opening_lead.keep_the_side_ace,
        opening_lead.low_trump_from_length,
        opening_lead.leave_short_trumps,
    ),
    "reading-cards": (
        reading_cards.win_on_a_reading,
        reading_cards.shun_the_likely_cut,
        reading_cards.lead_to_the_likely_tak,
    ),
    "defence": (
        defence.keep_the_ace,
        defence.wait_with_the_ace,
        defence.cover_a_picture,
        defence.force_the_hakem_second,
        defence.force_the_hakem_last,
        defence.shun_the_double_void,
        defence.defend_with_long_trumps,
    ),
    "holding-back": (
        holding_back.keep_the_top_trump,
        holding_back.cut_before_drawing,
        holding_back.shun_the_overcut,
        holding_back.spare_the_top_trump,
        holding_back.never_cut_second,
    ),
    "finesse": (
        finesse.take_the_finesse,
        finesse.reach_partner_by_a_cut,
        finesse.return_partners_suit,
        finesse.throw_them_in,
    ),
    "the-score": (
        the_score.take_the_seventh,
        the_score.lead_the_top_trump_in_time,
        the_score.press_for_the_kot,
        the_score.chase_the_kot_early,
        the_score.grab_a_trick,
        the_score.fear_the_kot_early,
    ),
}
IN_POINTS = ("the-score",)  # lessons whose tips are weighed in points, so that a kot counts; the rest in rounds

TIPS = {tip.__name__: tip for tips in BY_LESSON.values() for tip in tips}
