"""Every card of every turn of one deal, by the coach's search."""

from collections.abc import Mapping

from hokm_tutor.course.masters.deal import SEAT, CardWorth, KeyDecision, MasterDeal, Reviewed, Standing, points_won
from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.round import Round
from hokm_tutor.players.coach_weighing import CLEAR_ERRORS, CLEAR_POINTS, Gap, Weighed, sample, weigh
from hokm_tutor.players.principles import hint
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.search import Sampler, Weighing, by_instinct
from tools.masters.ideas import key_of
from tools.masters.punishing import punishments
from tools.masters.sifting import OTHERS_BEHIND

SEEDS = (1, 2, 3)  # the sifting has used 0
MOST_KEYS = 3
USUAL_BEHIND = 0.12  # points, at a key decision
WRONG_ELSEWHERE = 0.15  # at any other turn, where the sample is smaller
BATCHES = (40, 40, 80)  # deals, at such a turn, for as long as a card is in doubt
LINE_BEHIND = 0.1  # the most that the line's own card may be


class Unfit(Exception):
    """Why a deal will not do."""


class WeakCard(Unfit):
    def __init__(self, better: Card) -> None:
        super().__init__("the line has a weak card")
        self.better = better


def review(line: Round, likely: list[int], known: Mapping[int, Reviewed] | None = None) -> MasterDeal:
    """The `likely` key decisions go first, since most deals fail there. The grade is set later."""
    states = list(line.replay())
    views = {at: Counted.of(state.view(SEAT)) for at, state in enumerate(states[:-1]) if state.turn == SEAT}
    turns = dict(known or {})
    for at in sorted(views.keys() - turns.keys(), key=lambda at: (at not in likely, at)):
        view, card, keys = views[at], line.history[at].card, [at for at in turns if turns[at].key]
        if (at not in likely and not keys) or len(keys) > MOST_KEYS:
            break
        try:
            if not all(view.are_equal(card, other) for other in view.legal_cards):
                turns[at] = _turn(view, card, is_likely=at in likely)
        except WeakCard as weak:
            if at <= max(likely):
                raise
            return review(_mended(states[at].play(weak.better)), likely, turns)
    deal = MasterDeal(line, dict(sorted(turns.items())), 0)
    if not 1 <= len(deal.keys) <= MOST_KEYS:
        raise Unfit(f"{len(deal.keys)} key decisions")
    return deal


def _mended(state: Round) -> Round:
    while not state.over:
        state = state.play(by_instinct(state.view(state.turn)))
    if points_won(state) < 0:
        raise Unfit("the best line loses")
    return state


def _turn(view: Counted, card: Card, *, is_likely: bool) -> Reviewed:
    usual = Card(hint(view).move)
    if not is_likely:
        weighed = _glance(view, card)
        if not _is_wrong(weighed.gap(card, usual)) or _is_weak(weighed, card):
            return _reviewed(view, weighed, card, None)
    weighed, holds = _under_several_seeds(view, card, usual)
    key = key_of(view, weighed, card, usual) if holds else None
    if not key and _is_wrong(weighed.gap(card, usual)) and not _is_weak(weighed, card):
        raise Unfit("the usual card is wrong, but no " + ("idea explains it" if holds else "line is clearly best"))
    return _reviewed(view, weighed, card, key)


def _is_wrong(gap: Gap) -> bool:
    return gap.points >= WRONG_ELSEWHERE and gap.points - CLEAR_ERRORS * gap.error > CLEAR_POINTS


def _is_weak(weighed: Weighed, card: Card) -> bool:
    return max(map(weighed.value, weighed.equals)) - weighed.value(card) > LINE_BEHIND


def _glance(view: Counted, card: Card) -> Weighed:
    search, batches = Sampler(view, SEEDS[0]), []
    for deals in BATCHES:
        batches.append(search.weigh(view.legal_cards, deals))
        weighed = weigh(view, batches)
        gaps = [weighed.gap(card, other) for other in view.legal_cards]
        if all(_is_wrong(gap) or abs(gap.points) < OTHERS_BEHIND for gap in gaps):
            break
    return weighed


def _under_several_seeds(view: Counted, card: Card, usual: Card) -> tuple[Weighed, bool]:
    """All the deals pooled, and whether the card is clearly best under each seed alone."""
    rivals = [other for other in view.legal_cards if other == usual or other.suit is not card.suit]
    batches: list[Weighing] = []
    for seed in SEEDS:
        batches += (own := list(sample(view, seed)))
        alone, pooled = weigh(view, own), weigh(view, batches)
        if not (
            all(alone.gap(other, card).is_close for other in view.legal_cards)
            and all(alone.gap(card, rival).is_clear for rival in rivals)
            and all(pooled.gap(card, rival).points >= OTHERS_BEHIND for rival in rivals)
            and pooled.gap(card, usual).points >= USUAL_BEHIND
        ):
            return pooled, False
    return pooled, True


def _reviewed(view: Counted, weighed: Weighed, card: Card, key: KeyDecision | None) -> Reviewed:
    runs = list(dict.fromkeys(Cards(map(Card, weighed.equals[other])) for other in view.legal_cards))
    gaps = {run[0]: weighed.gap(card, run[0]) for run in runs}
    if _is_weak(weighed, card):
        raise WeakCard(min(gaps, key=lambda other: gaps[other].points))
    wrong = [
        other
        for other, gap in gaps.items()
        if (gap.is_clear and gap.points >= OTHERS_BEHIND if key else _is_wrong(gap))
    ]
    punished = punishments(view, weighed, card, wrong)
    if len(punished) < len(wrong):
        raise Unfit("no layout punishes a wrong card")
    worths = []
    for run, (other, gap) in zip(runs, gaps.items(), strict=True):
        standing: Standing = "wrong" if other in wrong else "good" if gap.is_close else "near"
        figures = round(gap.points, 3), round(gap.error, 3), round(weighed.chances[other], 3)
        worths.append(CardWorth(run, standing, *figures, punished.get(other)))
    return Reviewed(tuple(worths), key)
