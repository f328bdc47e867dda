"""The quick half of mining: level the finds, and pick varied ones that are like no puzzle in the collection."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from hokm_tutor import Round
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.search import OutOfNodesError
from hokm_tutor.course.puzzles.difficulty import CLUB_FAILS_FROM, LEVEL_STARTS, difficulty
from hokm_tutor.course.puzzles.lines import HiddenLine, Line
from hokm_tutor.course.puzzles.moments import play_out
from hokm_tutor.course.puzzles.puzzle import Puzzle, make_puzzle
from hokm_tutor.game.cards import JACK, PACK, SUITS, Card
from tools.mining.digging import NODES, Find

MOST_SHARE = {"win": 1, "kot": 0.2, "escape": 0.12}  # of those that are added
LAYOUTS_TRIED = 200
LEAD_FACE_UP = 0.1


def choose(finds: Iterable[Find], collection: Sequence[Puzzle], wanted: int, lowest_level: int = 1) -> list[Puzzle]:
    """Up to `wanted` new puzzles."""
    chosen, rounds = list[Puzzle](), [puzzle.round for puzzle in collection]
    taken = {look for puzzle in collection for look in likenesses(puzzle.round, puzzle.kind)}
    for find in _theme_by_theme(list(finds)):
        if len(chosen) == wanted:
            break
        if sum(puzzle.aim == find.aim for puzzle in chosen) >= wanted * MOST_SHARE[find.aim]:
            continue
        position = find.round()
        if taken.intersection(looks := likenesses(position, find.kind)) or shares_a_deal(position, rounds):
            continue
        puzzle = make_puzzle(position, find.kind, find.aim)
        if puzzle.level >= lowest_level and list(puzzle.themes) == find.themes and is_fair(puzzle):
            chosen.append(puzzle)
            rounds.append(position)
            taken.update(looks)
    return chosen


def is_fair(puzzle: Puzzle) -> bool:
    return all(test(puzzle) for test in (has_a_real_choice, is_as_hard_as_its_level, stands_face_up, punishes_quickly))


def shares_a_deal(position: Round, others: Iterable[Round]) -> bool:
    """Whether the cards left in some other round were dealt just so in this one, with the seats turned."""
    owners = {card: seat for seat, hand in enumerate(position.hands) for card in hand}
    owners |= {card: seat for seat, card in position.history}
    players = position.rules.players
    for other in others:
        turns = {
            (owners[card] - seat) % players if card in owners else None
            for seat, hand in enumerate(other.hands)
            for card in hand
        }
        if other.rules.players == players and len(turns) == 1 and None not in turns:
            return True
    return False


def likenesses(position: Round, kind: str) -> list[Hashable]:
    """Two puzzles that share one of these are alike up to suits or spot cards."""
    owners = {card: seat for seat, hand in enumerate(position.hands) for card in hand}
    owners |= {card: -1 - place for place, card in enumerate(position.trick)}

    def look(of_card: Mapping[Card, object], *, in_order: bool = True) -> Hashable:
        suits = {suit: [str(of_card[card]) for card in PACK if card in of_card and card.suit is suit] for suit in SUITS}
        rows = {suit: tuple(row if in_order else sorted(row)) for suit, row in suits.items()}
        return position.rules.players, rows.pop(position.trump, None), *sorted(rows.values())

    looks = [look(owners), look({c: (seat, max(c.rank, JACK - 1)) for c, seat in owners.items()}, in_order=False)]
    if kind != "open":
        view, seats = position.view(position.turn), range(position.rules.players)
        unseen = {card: [seat for seat in seats if (seat, card.suit) in view.voids] for card in view.unseen}
        looks.append(look({**owners, **unseen}))
    return looks


def has_a_real_choice(puzzle: Puzzle) -> bool:
    """Most cards fail, whether equal cards are counted one by one or as one."""
    lines = puzzle.start(), Line(puzzle.round, puzzle.aim)
    ways = ([(card,) for card in lines[0].cards], *(line.runs for line in lines))
    return all(2 * sum(bool(set(run) & set(puzzle.answers)) for run in runs) < len(runs) for runs in ways)


def is_as_hard_as_its_level(puzzle: Puzzle) -> bool:
    """Not one that is held down to level 2 only because the club bot finds its first card."""
    return puzzle.level != CLUB_FAILS_FROM - 1 or difficulty(play_out(puzzle.start())) < LEVEL_STARTS[puzzle.level - 1]


def stands_face_up(puzzle: Puzzle) -> bool:
    """Whether the answer would be the same beside a perfect partner, so that it owes nothing to the partner's rule."""
    if puzzle.kind == "open":
        return True
    fitting, runs = FittingDeals(puzzle.round.view(0)), puzzle.start().runs
    deals = fitting.every()[0] if fitting.count <= LAYOUTS_TRIED else fitting.sample(LAYOUTS_TRIED, 0)
    if puzzle.kind == "hidden":
        doubtful = [run[0] for run in runs if run[0] not in puzzle.answers]
        for deal in deals:
            line = Line(fitting.round(deal), puzzle.aim)
            if not (doubtful := list(filter(line.works, doubtful))):
                return True
        return False
    lines = [Line(fitting.round(deal), puzzle.aim) for deal in deals]
    shares = {run[0]: sum(line.works(run[0]) for line in lines) / len(lines) for run in runs}
    right, wrong = ([shares[card] for card in shares if (card in puzzle.answers) == is_it] for is_it in (True, False))
    return min(right) >= max(wrong) + LEAD_FACE_UP


def punishes_quickly(puzzle: Puzzle) -> bool:
    """The play after each wrong first card keeps to the budget too, so that no click is slow."""
    start = puzzle.start()
    if not isinstance(start, HiddenLine):
        return True
    try:
        for card in [run[0] for run in start.runs if run[0] not in start.right]:
            start.proof.nodes_left = NODES[puzzle.kind]
            play_out(start.after(card))
    except OutOfNodesError:
        return False
    return True


def _theme_by_theme(finds: list[Find]) -> Iterator[Find]:
    """One of each theme in turn, with each find filed under its rarest."""
    seen = Counter(theme for find in finds for theme in find.themes)
    piles: dict[str, list[Find]] = defaultdict(list)
    for find in finds:
        piles[min(find.themes, key=seen.__getitem__)].append(find)
    return (find for layer in zip_longest(*piles.values()) for find in layer if find)
