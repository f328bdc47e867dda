"""Questions from before the first lead: who is hakem, who deals, what to call, and two players' discards and draws."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from hokm_tutor.course.lessons.questions import Question, Staging, best_move, require, which_seat
from hokm_tutor.game.cards import ACE, BLIND_CALLS, JACK, KING, QUEEN, SUITS, Call, Card, Draw, Move, Suit, arrange
from hokm_tutor.game.deal import dealt_to, turn_up
from hokm_tutor.game.hakem import find_hakem
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import CHOICES, FIRST_CARDS
from hokm_tutor.game.spelling import parse_move
from hokm_tutor.game.state import NO_CARDS, Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.players.coach import advise
from hokm_tutor.players.principles import backed_by, hint
from hokm_tutor.table.scene import Ask, Choice

CARDS_SHOWN = 9  # of the hakem's, for a blind call: the first five and the next batch
# What a card of the first five adds to a call of its suit, in hundredths of a point. An ace wins without being trump.
# A least-squares fit to the coach's values of 700 hands, which it follows to within 2.2 (root mean square).
TRUMP_WORTH, SMALL_TRUMP = {ACE: 24, KING: 28, QUEEN: 29, JACK: 26, 10: 24, 9: 22, 8: 21}, 20
CLOSE_CALL = 12
IN_DOUBT = range(4, 20)  # practice deals no hand with a suit this far behind the best
_FINDINGS = CHOICES["first_hakem"]


def _before_the_call(position: Round, *, own: bool = False) -> None:
    if position.phase is not Phase.CALL or (own and position.hakem):
        raise HokmError("calls.needs.own_call" if own else "calls.needs.call")


def first_hakem(position: Round, view: View, suit: Suit | None) -> Question:
    """The pack is turned up from the top, so a drill's `hand` is the first cards to show."""
    _before_the_call(position)
    way = view.rules.first_hakem
    hakem, shown = find_hakem(view.rules, 0, position.pack)
    if len(shown) > view.rules.players:
        raise HokmError("calls.needs.one_turn")
    cards, best = dict(shown), dict(shown)[hakem]

    def why(seat: Choice) -> Message:
        card = cards.get(int(str(seat)))
        if card is None:
            return Message("calls.first.no_card")
        if card == best:
            return Message(key_for("calls.first.*.right", way, _FINDINGS), card=card)
        if way == "ace":
            return Message("calls.first.not_an_ace", card=card)
        return Message("calls.first.too_high" if card.rank > best.rank else "calls.first.lower", card=card)

    def staging(right: Choice | None) -> Staging:
        found = right is not None
        return Staging(replace(view, hakem=hakem) if found else view, shown, bare=not found)

    laid = [Message("calls.first.laid", seat=view.rules.seat_name(seat), card=card) for seat, card in shown]
    prompt = Message(key_for("calls.first.*.prompt", way, _FINDINGS), laid=laid)
    dull = way == "two-to-nine" and best == max(cards.values())
    hint = Message(key_for("calls.first.*.hint", way, _FINDINGS))
    return Question(view, which_seat(view), (hakem,), prompt, hint, why, dull=dull, staging=staging)


def dealer(position: Round, view: View, suit: Suit | None) -> Question:
    _before_the_call(position)
    before = view.rules.seats_from(view.hakem)[-1]

    def why(seat: Choice) -> Message:
        return Message(
            "calls.dealer.right"
            if seat == before
            else "calls.dealer.hakem"
            if seat == view.hakem
            else "calls.dealer.wrong"
        )

    prompt = Message("calls.dealer.prompt", hakem=view.rules.seat_name(view.hakem))
    return Question(view, which_seat(view), (before,), prompt, Message("calls.dealer.hint"), why)


def first_leader(position: Round, view: View, suit: Suit | None) -> Question:
    _before_the_call(position)

    def why(seat: Choice) -> Message:
        return Message("calls.leader.right" if seat == view.hakem else "calls.leader.wrong")

    return Question(
        view, which_seat(view), (view.hakem,), Message("calls.leader.prompt"), Message("calls.leader.hint"), why
    )


def _shown_once_right(position: Round) -> Callable[[Choice | None], Staging]:
    """Once the right move is made, the table shows what came of it. A redeal's reason needs the old cards."""
    return lambda right: Staging(
        None if right in (None, Call.REDEAL) else position.play(str(right)).view(position.turn)
    )


def _call_hint(view: View) -> Message:
    *_, second, longest = sorted(len(view.holding(suit)) for suit in SUITS)
    return Message("calls.call.hint_tie" if second == longest else "calls.call.hint")


def best_call(position: Round, view: View, suit: Suit | None) -> Question:
    """The principle names the answers. The coach, asked only once a call is made, says what each is worth."""
    _before_the_call(position, own=True)
    principle = hint(view).principle
    question, advice = best_move(view, suit, principle=principle), cache(lambda: advise(view))

    def why(chosen: Choice) -> Message:
        call, chances, best = parse_move(str(chosen)), advice().chances, parse_move(str(question.answers[0]))
        if call in question.answers:
            return Message("calls.call.right", why=question.why(call), chance=chances[call])
        reason = Message("calls.call.blind") if call in BLIND_CALLS else question.why(call)
        return Message("calls.call.wrong", why=reason, call=call, chance=chances[call], best=chances[best])

    nudge = _call_hint(view) if principle == "call_longest" else question.hint
    return replace(question, why=why, hint=nudge, staging=_shown_once_right(position))


def close_call(position: Round, view: View, suit: Suit | None, *, sound: tuple[Move, ...] = ()) -> Question:
    """Every suit is right that is nearly as good as the best: by its cards' worth, unless `sound` names them."""
    _before_the_call(position, own=True)
    worths = {suit: sum(TRUMP_WORTH.get(card.rank, SMALL_TRUMP) for card in view.holding(suit)) for suit in SUITS}
    behind = {suit: max(worths.values()) - worths[suit] for suit in sorted(SUITS, key=lambda suit: -worths[suit])}
    sound, advice = sound or tuple(suit for suit in behind if behind[suit] <= CLOSE_CALL), cache(lambda: advise(view))
    require(len(sound) < len(SUITS), "exercises.needs.wrong_move")

    def why(chosen: Choice) -> Message:
        call, chances = parse_move(str(chosen)), advice().chances
        chance, others = chances[call], [other for other in sound if other != call]
        if call not in sound:
            return Message("calls.close.wrong", call=call, chance=chance, best=max(chances[other] for other in sound))
        return Message("calls.close.level" if others else "calls.close.right", call=call, chance=chance, others=others)

    ask, prompt = Ask("suit", SUITS), Message("table.ask.call")
    dull = any(gap in IN_DOUBT for gap in behind.values())
    return Question(view, ask, sound, prompt, _call_hint(view), why, dull=dull, staging=_shown_once_right(position))


def best_discard(position: Round, view: View, suit: Suit | None) -> Question:
    """Any card that the principle would give up is right, since the order of the discards makes no difference."""
    question, going = best_move(view, suit, principle="discard_low"), _all_discards(view)
    require(len(going) < len(view.hand), "exercises.needs.wrong_move")

    def why(chosen: Choice) -> Message:
        if chosen in going and chosen not in question.answers:
            return Message("calls.discard.too", card=chosen, first=question.answers[0])
        return question.why(chosen)

    prompt = Message("calls.discard.prompt", count=_discards_left(view))
    # Between one small card and another, their suits matter more than the principle knows.
    side_cards = (card for card in view.hand if card.suit is not view.trump)
    height = view.ranking.height
    close = any(height(card) >= JACK if card in going else height(card) < KING for card in side_cards)
    close |= any(card.suit is view.trump for card in going)
    answers, staging = tuple(arrange(going, view.trump)), _shown_once_right(position)
    return replace(question, answers=answers, prompt=prompt, why=why, dull=close, staging=staging)


def _discards_left(view: View) -> int:
    return len(view.hand) - FIRST_CARDS + view.rules.discards[view.seat != view.hakem]


def _all_discards(view: View) -> set[Card]:
    backed = {Card(found.move) for found in backed_by(view, "discard_low")} if _discards_left(view) else set()
    return backed.union(
        *(_all_discards(replace(view, hand=arrange(set(view.hand) - {card}, view.trump))) for card in backed)
    )


def best_draw(position: Round, view: View, suit: Suit | None) -> Question:
    question = best_move(view, suit, principle="keep_the_better")

    def why(chosen: Choice) -> Message:
        if chosen == Draw.BURN and chosen in question.answers:
            (taken,) = set(position.play(Draw.BURN).view(view.seat).hand) - set(view.hand)
            return Message("calls.draw.burnt", why=question.why(chosen), card=taken)
        return question.why(chosen)

    # Between a 9 and a queen, the suit's other cards matter more than the principle knows.
    close = (
        view.offered is not None
        and view.offered.suit is not view.trump
        and 9 <= view.ranking.height(view.offered) <= 12
    )
    return replace(question, why=why, dull=close, staging=_shown_once_right(position))


def blind_card(position: Round, view: View, suit: Suit | None, *, call: Call) -> Question:
    """A question of rules, not of play: it lays the cards out face up, and asks which one the call would turn."""
    _before_the_call(position, own=True)
    if call not in view.rules.calls:
        raise HokmError("game.call_not_allowed", call=call, calls=view.rules.calls)
    turned = turn_up(call, position.pack, view.hakem, view.rules)
    holder = turned[0].seat if turned else view.hakem
    cards = dealt_to(holder, position.pack, view.hakem, view.rules)[: FIRST_CARDS if holder else CARDS_SHOWN]
    if not turned or turned[-1].card not in cards or set(cards) <= set(view.hand):
        raise HokmError("calls.needs.colour", most=CARDS_SHOWN)
    named, rule = turned[-1].card, Message(key_for("calls.blind.*.rule", call, BLIND_CALLS))

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        if card == named:
            return Message("calls.blind.right", rule=rule, card=card, suit=card.suit)
        return Message("calls.blind.wrong", rule=rule, card=card, place=cards.index(card) + 1)

    def staging(right: Choice | None) -> Staging:
        if right is None and holder == view.seat:  # the hand is among the cards laid out, and would show twice
            return Staging(replace(view, hand=NO_CARDS))
        return _shown_once_right(position)(right and call)

    prompt = Message(key_for("calls.blind.*.prompt", call, BLIND_CALLS))
    return Question(view, Ask("card", cards), (named,), prompt, rule, why, dull=named == cards[0], staging=staging)
