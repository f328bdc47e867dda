"""The quick half of mining: level the finds, and keep a varied collection in which no two are alike."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import zip_longest

from hokm_tutor import Round
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.puzzles.difficulty import CLUB_FAILS_FROM, LEVEL_STARTS, difficulty
from hokm_tutor.course.puzzles.lines import Line
from hokm_tutor.course.puzzles.moments import play_out
from hokm_tutor.course.puzzles.puzzle import Puzzle, make_puzzle
from hokm_tutor.game.cards import JACK, PACK, SUITS, Card
from tools.mining.digging import Find

WANTED = {"odds": 80, "hidden": 180, "open": 440}
# The scarcest choose first: a kind, and the lowest level taken.
_TURNS = (("odds", 3), ("hidden", 3), ("odds", 1), ("hidden", 1), ("open", 1))
MOST_AT_A_LEVEL = 150
MOST_SHARE = {"kot": 0.2, "escape": 0.12, 2: 0.1, 3: 0.2}  # of each kind, by aim and by players
LAYOUTS_TRIED = 200
LEAD_FACE_UP = 0.1


def choose(finds: Iterable[Find]) -> list[Puzzle]:
    finds, chosen = list(finds), list[Puzzle]()
    taken, counts = set[Hashable](), Counter[Hashable]()
    for kind, lowest in _TURNS:
        wanted = WANTED[kind]
        for find in _theme_by_theme([find for find in finds if find.kind == kind]):
            deal, groups = (find.players, find.seed), [(kind, "any"), (kind, find.aim), (kind, find.players)]
            if deal in taken or any(counts[group] >= wanted * MOST_SHARE.get(group[1], 1) for group in groups):
                continue
            position = find.round()
            if taken.intersection(looks := likenesses(position, kind)):
                continue
            puzzle = make_puzzle(position, kind, find.aim)
            if puzzle.level < lowest or counts[puzzle.level] == MOST_AT_A_LEVEL or list(puzzle.themes) != find.themes:
                continue
            if has_a_real_choice(puzzle) and is_as_hard_as_its_level(puzzle) and stands_face_up(puzzle):
                chosen.append(puzzle)
                taken.update([deal, *looks])
                counts.update([puzzle.level, *groups])
    return chosen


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


def _theme_by_theme(finds: list[Find]) -> Iterator[Find]:
    """One of each theme in turn, and within a theme one for each number of players, each filed under its rarest."""
    seen = Counter(theme for find in finds for theme in find.themes)
    piles: dict[str, dict[int, list[Find]]] = defaultdict(lambda: defaultdict(list))
    for find in sorted(finds, key=lambda find: (find.aim != "win" and find.seed % 3 > 0, find.seed)):
        piles[min(find.themes, key=seen.__getitem__)][find.players].append(find)
    mixed = [_in_turn([pile[4][::2], pile[3], pile[4][1::2], pile[2]]) for _, pile in sorted(piles.items())]
    return _in_turn(mixed)


def _in_turn(piles: Iterable[Iterable[Find]]) -> Iterator[Find]:
    return (find for layer in zip_longest(*piles) for find in layer if find)
