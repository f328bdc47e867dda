"""Questions whose answer is a guess. It is graded on the clues in the learner's view, never on where a card lies.

A question is put only where the sound clues leave one answer, and no clue of any kind speaks for another.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb, prod

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.inferences.clues import SOUND, Clue, clues, sound_clues
from hokm_tutor.course.inferences.opening import LONG
from hokm_tutor.course.inferences.rates import with_its_rate
from hokm_tutor.course.inferences.seen import Claim
from hokm_tutor.course.lessons.chances import estimate
from hokm_tutor.course.lessons.open_hands import MOST_CARDS, perfect_move
from hokm_tutor.course.lessons.questions import Question, require
from hokm_tutor.course.maxims.tips.reading_cards import threats, win_on_a_reading
from hokm_tutor.game.cards import SUITS, Card, Suit, arrange, beats
from hokm_tutor.game.rules import FIRST_CARDS
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.table.scene import Ask, Choice

_FEWEST_OUT = 3  # with fewer cards of a suit unseen, anybody may well be out of it
_WATCH = Message("inferences.watch")


@dataclass(frozen=True, kw_only=True)
class Guess(Question):
    claim: Claim  # what the right answer says, so that a tool can see how often it is so


def counted_chance(view: View, claim: Claim) -> Fraction:
    """What counting alone makes of a claim."""
    return sum(FittingDeals(view).spread(claim.seat, claim.cards)[claim.least : claim.most + 1], Fraction())


def explained(view: View, clue: Clue) -> Message:
    return with_its_rate(clue.inference, clue.told(view.rules.seat_name(clue.claim.seat)))


def likely_holder(view: View, suit: Suit | None) -> Guess:
    """Who probably holds a suit's highest unseen card?"""
    require(suit, "exercises.needs.suit")
    require(view.unseen_in(suit), "inferences.needs.clue")
    card, found, names = view.unseen_in(suit)[0], clues(view), view.rules.seat_name
    others, may_hold = view.rules.seats_from(view.seat)[1:], Counted.of(view).may_hold
    suspects = [seat for seat in others if card in may_hold(seat, suit)]
    against = {seat: clue for seat in suspects for clue in _sound(found) if clue.denies(seat, card)}
    left = [seat for seat in suspects if seat not in against]
    require(against and len(left) == 1, "inferences.needs.clue")
    (holder,) = left
    require(not any(clue.denies(holder, card) for clue in found), "inferences.needs.clue")

    def why_not(seat: int) -> Message:
        if seat in against:
            return explained(view, against[seat])
        return Message("inferences.holder.void", seat=names(seat), suit=suit)

    def why(seat: Choice) -> Message:
        assert isinstance(seat, int)
        if seat != holder:
            return why_not(seat)
        if shown := [clue for clue in against.values() if clue.claim.seat == holder]:
            return explained(view, shown[0])
        reasons = [why_not(other) for other in others if other != holder]
        return Message("inferences.holder.right", reasons=reasons, seat=names(holder))

    is_top_trump = card == view.tak(str(view.trump))
    prompt = Message("inferences.holder.top_trump" if is_top_trump else "inferences.holder.prompt", card=card)
    hint = Message("inferences.holder.hint", suit=suit)
    return _guess(view, Ask("seat", others), holder, prompt, hint, why, Claim(holder, (card,), 1))


def likely_void(view: View, suit: Suit | None) -> Guess:
    """Of those who have not shown it, who has probably run out of a suit?"""
    require(suit, "exercises.needs.suit")
    may_hold, cards = Counted.of(view).may_hold, view.unseen_in(suit)
    seats = tuple(seat for seat in view.rules.seats_from(view.seat)[1:] if may_hold(seat, suit))
    bare = [clue for clue in clues(view) if not clue.claim.most and clue.claim.cards == cards]
    is_clear = len({clue.claim.seat for clue in bare}) == 1 and len(cards) >= _FEWEST_OUT
    telling = [clue for clue in bare if clue.inference in ("dropped_honour", "did_not_cut")]
    require(is_clear and telling, "inferences.needs.clue")
    clue = telling[-1]

    def why(seat: Choice) -> Message:
        assert isinstance(seat, int)
        if seat == clue.claim.seat:
            return explained(view, clue)
        return Message("inferences.void.wrong", seat=view.rules.seat_name(seat), suit=suit)

    prompt = Message("inferences.void.trumps" if suit is view.trump else "inferences.void.prompt", suit=suit)
    hint = Message("inferences.void.hint_trumps" if suit is view.trump else "inferences.void.hint", suit=suit)
    return _guess(view, Ask("seat", seats), clue.claim.seat, prompt, hint, why, clue.claim)


def unlikely_card(view: View, suit: Suit | None) -> Guess:
    """Which of three cards is a player least likely to hold?"""
    return _odd_card(view, held=False)


def likely_card(view: View, suit: Suit | None) -> Guess:
    """Which of three cards is a player likeliest to hold?"""
    return _odd_card(view, held=True)


def _odd_card(view: View, *, held: bool) -> Guess:
    """The latest clue of the kind names one card. Of the other two, nothing has been said about anybody."""
    found, may_hold = clues(view), Counted.of(view).may_hold
    fitting = [clue for clue in _sound(found) if bool(clue.claim.least) == held and clue.inference != "dropped_honour"]
    require(fitting, "inferences.needs.clue")
    clue = fitting[-1]
    seat, card, name = clue.claim.seat, clue.claim.cards[0], view.rules.seat_name(clue.claim.seat)
    spoken = {one for other in found for one in other.claim.cards}
    silent = [one for suit in SUITS for one in may_hold(seat, suit) if one not in spoken]
    rivals = sorted(silent, key=lambda one: (abs(one.rank - card.rank) + 2 * (one.suit is not card.suit), one))[:2]
    is_disputed = any(other.denies(seat, card) for other in found) and any(
        other.claim[:3] == (seat, (card,), 1) for other in found
    )
    require(len(rivals) == 2 and not is_disputed, "inferences.needs.clue")

    def why(chosen: Choice) -> Message:
        return explained(view, clue) if chosen == card else Message("inferences.card.wrong", card=Card(str(chosen)))

    prompt = Message("inferences.card.likeliest" if held else "inferences.card.least_likely", seat=name)
    assert clue.seen
    hint = Message("inferences.card.hint", seat=name, card=clue.seen.card)
    ask = Ask("card", arrange([card, *rivals], view.trump))
    return _guess(view, ask, card, prompt, hint, why, Claim(seat, (card,), held, held))


def cheap_winner(view: View, suit: Suit | None) -> Question:
    """Play the lowest card that should hold the trick on the clues, where counting alone asks for a higher one."""
    counted = Counted.of(view)
    cards = win_on_a_reading(counted)
    require(cards, "inferences.needs.clue")
    assert cards
    cheap, sure = cards
    answers = tuple(card for card in view.winning_cards if counted.are_equal(card, cheap))
    grounds = (next(clue for clue in sound_clues(view) if clue.denies(*fear)) for fear in threats(counted, cheap))
    reasons = [explained(view, clue) for clue in dict.fromkeys(grounds)]

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        if card in answers:
            return Message("inferences.win.right", reasons=reasons, card=card, sure=sure)
        if beats(card, cheap, view.trump):
            return Message("inferences.win.dear", reasons=reasons, card=card)
        return Message("inferences.win.low", card=card)

    prompt = Message("questions.play.follow", lead=view.trick[0])
    player = perfect_move if len(view.hand) <= MOST_CARDS else None
    return Question(view, None, answers, prompt, Message("inferences.win.hint"), why, _WATCH, player=player)


def called_length(view: View, suit: Suit | None) -> Question:
    """How often has the hakem four trumps or more? Exact, for a hakem who calls any longest suit of the five."""
    require(any(clue.inference == "called_long" for clue in clues(view)), "inferences.needs.call")
    out = len(view.unseen_in(view.trump))
    counted = counted_chance(view, Claim(view.hakem, view.unseen_in(view.trump), LONG))
    values = {"seat": view.rules.seat_name(view.hakem), "own": len(view.holding(view.trump)), "out": out}
    chance = sum(hakem_trumps(view)[LONG:], Fraction())
    guesses = (5, round(100 * counted), 65, 97)
    return estimate(view, chance, guesses, "called", "chances.called.why", counted=float(counted), **values)


def hakem_trumps(view: View) -> list[Fraction]:
    """Before the first lead, the chance that the hakem has no trumps, one, two, and so on."""
    sizes = [len(view.unseen_in(suit)) for suit in sorted(SUITS, key=lambda suit: suit is not view.trump)]
    later, others = view.rules.hand_size - FIRST_CARDS, len(view.unseen) - sizes[0]
    ways = [Fraction()] * (view.rules.hand_size + 1)
    for five in product(range(FIRST_CARDS + 1), repeat=len(SUITS)):
        if sum(five) == FIRST_CARDS and sizes[0] >= five[0] == max(five):
            called = Fraction(prod(map(comb, sizes, five)), five.count(five[0]))
            for more in range(later + 1):
                rest = comb(sizes[0] - five[0], more) * comb(others - sum(five[1:]), later - more)
                ways[five[0] + more] += called * rest
    require(any(ways), "inferences.needs.call")
    return [way / sum(ways) for way in ways]


def _sound(found: Iterable[Clue]) -> list[Clue]:
    return [clue for clue in found if clue.inference in SOUND]


def _guess(
    view: View, ask: Ask, answer: Choice, prompt: Message, hint: Message, why: Callable[[Choice], Message], claim: Claim
) -> Guess:
    require(0 < counted_chance(view, claim) < 1, "inferences.needs.clue")
    return Guess(view, ask, (answer,), prompt, hint, why, _WATCH, claim=claim)


GUESSES = (likely_holder, likely_void, likely_card, unlikely_card)


def guesses(view: View) -> dict[str, list[Guess]]:
    """Every guess that can be asked here, by its goal. Trumps come first."""
    suits = sorted({clue.suit for clue in _sound(clues(view))}, key=lambda suit: (suit is not view.trump, suit))
    asked: dict[str, list[Guess]] = {}
    for pose in GUESSES:
        for suit in suits if pose in (likely_holder, likely_void) else [None]:
            with suppress(HokmError):
                guess = pose(view, suit)
                asked.setdefault(pose.__name__, []).append(guess)
    return asked
