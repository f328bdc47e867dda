"""The open-hand search: can a side reach its goal against the best defence?

Hands are bitboards, 16 bits a suit with trump on top. Every answer comes with the cards whose rank mattered to it, and
is remembered for all positions with the same suit lengths and the same owners down to those cards (partition search).
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hokm_tutor.analysis.goals import Goal
from hokm_tutor.game.cards import PACK, SUITS, Card, Trump, ranking

SUIT_BITS = 16
# A lane is one suit's bits, in the order of the round's ranks, so the higher of two cards is the larger number.
LANES = tuple(0x1FFF << SUIT_BITS * lane for lane in range(4))
# An answer is the cards that mattered, with this spare bit set if the goal is reached.
REACHED = 1 << 15
# A position's code has 26 bits a suit: two for the owner of each live card, from the top card down. Above those are
# 16 bits a suit: four for each seat's length. A remembered answer masks off the owners of cards too small to matter.
_OWNER_BITS = 26
_LENGTHS_AT = 4 * _OWNER_BITS


class OutOfNodesError(Exception):
    """The search has used up its budget."""


class _Suit(NamedTuple):
    code: int  # each seat's length, and two bits for the owner of each card from the top down
    cards: tuple[int, ...]  # a zero, then the cards from the top down
    lengths: tuple[int, ...]
    master: int  # the seat with the top card
    winners: int  # how many tricks it takes by leading from the top, if nobody cuts
    contested: int  # how many of those meet another card of the suit


class Search:
    """One trump and any number of deals. A node is a question asked, or a position at the start of a trick."""

    def __init__(self, trump: Trump | None, nodes: int) -> None:
        order = sorted(SUITS, key=lambda suit: suit == trump)
        height = ranking(trump).height
        self.bits = {card: 1 << SUIT_BITS * order.index(card.suit) + height(card) - 2 for card in PACK}
        self.nodes_left = nodes
        self._trumps = LANES[-1] if trump in SUITS else 0
        self._lane = {bit: lane for bit in self.bits.values() for lane in LANES if bit & lane}
        self._known: dict[tuple[Goal, int, int], dict[int, dict[int, tuple[int, ...]]]] = {}
        self._suits: dict[int, _Suit] = {}
        self._good_leads: dict[tuple[int, int], int] = {}
        self._dealt: list[int] = []
        self._hands: list[int] = []

    def board(self, cards: Iterable[Card]) -> int:
        return sum(self.bits[card] for card in cards)

    def lay_out(self, hands: Sequence[int]) -> None:
        self._dealt, self._suits = list(hands), {}

    def answer(self, goal: Goal | bool, leader: int, trick: Sequence[Card]) -> int:
        """Whether the goal is reached once these cards, one at least, are played to the trick in hand."""
        if isinstance(goal, bool):
            return REACHED * goal
        self._spend()
        cards = [self.bits[card] for card in trick]
        table, players = sum(cards), len(self._dealt)
        self._hands = [hand & ~table for hand in self._dealt]
        led = self._lane[cards[0]]
        best = max(card for card in cards if card & (led | self._trumps))
        taker = (leader + cards.index(best)) % players
        later = _later_seats(players, leader)[len(cards) - 1 :]
        return self._follow(goal, sum(self._hands) | table, later, led, table, best, taker)

    def _spend(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise OutOfNodesError

    def _lead(self, goal: Goal, live: int, seat: int) -> int:
        self._spend()
        seen = self._suits
        suits = [seen.get(live & lane) or self._suit(live & lane) for lane in LANES]
        first, second, third, fourth = suits
        code = first.code | second.code | third.code | fourth.code
        known = self._known.setdefault((goal, seat, code >> _LENGTHS_AT), {})
        for mask, patterns in known.items():
            if found := patterns.get(code & mask):
                reached, a, b, c, d = found
                return reached | first.cards[a] | second.cards[b] | third.cards[c] | fourth.cards[d]
        answer = self._at_a_glance(goal, suits, seat)
        if answer is None:
            answer = self._try_leads(goal, live, seat)
        mask, depths = 0, [answer & REACHED]
        for at, lane in enumerate(LANES):
            mattered = answer & lane
            depths.append((live & lane & -(mattered & -mattered)).bit_count())
            mask |= (1 << 2 * depths[-1]) - 1 << _OWNER_BITS * at
        known.setdefault(mask, {})[code & mask] = tuple(depths)
        return answer

    def _at_a_glance(self, goal: Goal, suits: list[_Suit], seat: int) -> int | None:
        """Settle the goal by top trumps, or by the winners that the leader can take at once."""
        needed, mattered, cutters = goal.limits[seat].in_a_row, 0, []
        if self._trumps and (trumps := suits[-1]).code:
            sure = trumps.winners if trumps.contested == 0 else trumps.contested
            if sure > (in_vain := goal.limits[trumps.master].in_vain):
                depth = int(max(0, min(in_vain + 1, trumps.contested)))
                return REACHED * goal.ours[trumps.master] | trumps.cards[depth]
            drawn = trumps.winners if trumps.master == seat else 0
            cutters = [other for other, length in enumerate(trumps.lengths) if length > drawn and other != seat]
        for suit in reversed(suits):
            if suit.master == seat:
                taken = int(min(suit.winners, needed))
                if suit is not suits[-1]:
                    for other in cutters:
                        taken = min(taken, suit.lengths[other])
                mattered |= suit.cards[min(taken, suit.contested)]
                needed -= taken
                if not needed:
                    return REACHED * goal.ours[seat] | mattered
        return None

    def _try_leads(self, goal: Goal, live: int, seat: int) -> int:
        hands, ours, trumps = self._hands, goal.ours, self._trumps
        hand, later = hands[seat], _later_seats(len(hands), seat)
        place = (seat, hand.bit_count())
        good = self._good_leads.get(place, 0)
        leads = []
        for lane in LANES:
            if held := hand & lane:
                threat = aid = choices = 0
                for other in later:
                    following = hands[other] & lane
                    if ours[other] == ours[seat]:
                        aid |= following or hands[other] & trumps
                    else:
                        threat |= following or hands[other] & trumps
                        choices += following.bit_count() or 4
                for number, run in enumerate(_runs(held, live & lane)):
                    promise = 30 if run > threat and run > aid else 28 - 8 * number if aid > threat else -4 * number
                    if threat > lane:
                        promise -= 10
                    leads.append((promise - 3 * choices + (18 if run & good else 0), run))
        leads.sort(reverse=True)
        wanted, mattered, futile = REACHED * ours[seat], 0, 0
        for _, run in leads:
            card = run & -run
            if not card & futile:
                led = self._lane[card]
                hands[seat] = hand ^ card
                answer = self._follow(goal, live, later, led, card, card, seat)
                hands[seat] = hand
                if answer & REACHED == wanted:
                    self._good_leads[place] = run
                    return answer
                mattered |= answer
                futile |= _as_small(card, answer, led)
        return _with_whole_runs(mattered, [run for _, run in leads])

    def _follow(
        self, goal: Goal, live: int, seats: tuple[int, ...], led: int, table: int, best: int, taker: int
    ) -> int:
        """Play out the trick in hand: `seats` are still to play, and `taker` holds it with `best`."""
        if not seats:
            rest = goal.after[taker]
            answer = self._lead(rest, live ^ table, taker) if isinstance(rest, Goal) else REACHED * rest
            return answer | best if table & self._lane[best] != best else answer
        hands, ours, trumps = self._hands, goal.ours, self._trumps
        seat, later = seats[0], seats[1:]
        hand, mine = hands[seat], ours[seat]
        runs = _runs(hand & led, live & led) if hand & led else _throws(hand, live, trumps)
        strong = led | trumps
        if len(runs) > 1:
            threat, aid = (0, best) if ours[taker] == mine else (best, 0)
            for other in later:
                if ours[other] == mine:
                    aid |= hands[other] & led or hands[other] & trumps
                else:
                    threat |= hands[other] & led or hands[other] & trumps
            if threat > aid:
                for bar in (threat, best if ours[taker] != mine and len(later) == 1 else threat):
                    if winner := next((run for run in runs if run > bar and run & strong), 0):
                        runs = (winner, *[run for run in runs if run != winner])
                        break
        wanted, mattered, futile = REACHED * mine, 0, 0
        for run in runs:
            card = run & -run
            if not card & futile:
                hands[seat] = hand ^ card
                if card > best and card & strong:
                    answer = self._follow(goal, live, later, led, table | card, card, seat)
                else:
                    answer = self._follow(goal, live, later, led, table | card, best, taker)
                hands[seat] = hand
                if answer & REACHED == wanted:
                    return answer
                mattered |= answer
                futile |= _as_small(card, answer, self._lane[card])
        return _with_whole_runs(mattered, runs)

    def _suit(self, live: int) -> _Suit:
        lane = (live.bit_length() - 1) // SUIT_BITS
        self._suits[live] = suit = _describe(tuple([hand & live for hand in self._dealt]), max(lane, 0))
        return suit


@lru_cache(maxsize=1 << 15)
def _describe(holdings: tuple[int, ...], lane: int) -> _Suit:
    live = sum(holdings)
    cards = [1 << at for at in range(live.bit_length() - 1, SUIT_BITS * lane - 1, -1) if live >> at & 1]
    owners = [next(seat for seat, held in enumerate(holdings) if held & card) for card in cards]
    lengths = tuple(held.bit_count() for held in holdings)
    if not cards:
        return _Suit(0, (0,), lengths, -1, 0, 0)
    code = sum(owner << 2 * depth for depth, owner in enumerate(owners)) << _OWNER_BITS * lane
    code |= sum(length << 4 * seat for seat, length in enumerate(lengths)) << _LENGTHS_AT + SUIT_BITS * lane
    master = owners[0]
    on_top = next((depth for depth, owner in enumerate(owners) if owner != master), len(owners))
    rival = max(length for seat, length in enumerate(lengths) if seat != master)
    return _Suit(code, (0, *cards), lengths, master, lengths[master] if on_top >= rival else on_top, min(on_top, rival))


@lru_cache(maxsize=1 << 15)
def _runs(held: int, live: int) -> tuple[int, ...]:
    """A holding in one suit as runs of equal cards, lowest first."""
    runs = []
    while held:
        above = (live ^ held) & -(held & -held)
        runs.append(held & (above & -above) - 1)
        held ^= runs[-1]
    return tuple(runs)


def _throws(hand: int, live: int, trumps: int) -> tuple[int, ...]:
    """The runs of a hand that cannot follow: small cards of long suits first, and trumps last."""
    rated = [
        ((lane == trumps, number, -(live & lane & -run).bit_count() - (hand & lane).bit_count()), run)
        for lane in LANES
        if hand & lane
        for number, run in enumerate(_runs(hand & lane, live & lane))
    ]
    return tuple([run for _, run in sorted(rated)])


@lru_cache
def _later_seats(players: int, seat: int) -> tuple[int, ...]:
    return tuple((seat + step) % players for step in range(1, players))


def _as_small(card: int, answer: int, lane: int) -> int:
    """If a card's rank did not matter, the cards of its suit that would fare just the same."""
    mattered = answer & lane
    small = (mattered & -mattered) - 1 & lane
    return small if card & small else 0


def _with_whole_runs(mattered: int, runs: Iterable[int]) -> int:
    """Only one card of a run was tried, so where one of them matters, it matters that they all touch."""
    for run in runs:
        if run & mattered:
            mattered |= run
    return mattered
