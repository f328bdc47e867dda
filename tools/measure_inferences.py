"""How often is each inference true, and among which players? About two minutes on one core.

    python -m tools.measure_inferences [COMPANY ...] [--rounds N] [--openings N]

All four seats are of one company: `beginner` bots, `club` bots, or `network`, which is the expert's player network
playing its favourite card with no search, after club's call. One of the hakem's three neighbours watches each round.
An inference is checked against the true hand just after the card that prompts it, unless counting has already settled
it. The call and the opening lead get more deals than the rest, since they cost one card each. The guesses that drills
and the trainer ask for are checked after every second trick. A margin is two standard errors, taken over rounds.

It writes hokm_tutor/course/inferences/rates.json, keeping the companies not named. Run it after changing the club bot
or the weights, and then tools.refresh_notebooks.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hokm_tutor import Round, bot
from hokm_tutor.course.inferences.clues import INFERENCES, clues
from hokm_tutor.course.inferences.rates import COMPANIES, STORED, Rate
from hokm_tutor.course.inferences.seen import Claim
from hokm_tutor.course.lessons.guesses import GUESSES, counted_chance, guesses
from hokm_tutor.game.cards import PACK
from hokm_tutor.players.network.batch import Batch
from hokm_tutor.players.network.opening import trump_number
from hokm_tutor.players.network.weights import networks

ROUNDS, OPENINGS, AT_ONCE = 1500, 5000, 250
FEWEST = 30  # cases, for a figure to be kept


def played(company: str, numbers: Sequence[int], cards: int, seed: int | str = 0) -> list[list[Round]]:
    """Each deal's states from the call on, until this many cards are played. The hakem is South."""
    player = bot("club" if company == "network" else company)
    dealt = (Round.deal(seed=f"inferences {seed} {number}") for number in numbers)
    lines = [[state.play(player.choose(state.view(0)))] for state in dealt]
    if company == "network":
        _by_the_network(lines, cards)
    for line in lines:
        while not (state := line[-1]).over and len(line) <= cards:
            moves = state.legal_moves()
            line.append(state.play(moves[0] if len(moves) == 1 else player.choose(state.view(state.turn))))
    return lines


def _by_the_network(lines: list[list[Round]], cards: int) -> None:
    seats = [{card: seat for seat, hand in enumerate(start.hands) for card in hand} for (start,) in lines]
    trumps = [trump_number(start.trump) for (start,) in lines]
    tables = Batch.start(np.array([[seat[card] for card in PACK] for seat in seats]), np.array(trumps), 4, 7, False)
    left = [[list(PACK[13 * ((trump + step) % 4) :][:13]) for step in range(4)] for trump in trumps]
    for _ in range(cards):
        moves = tables.usual_equal(networks(4).player.moves(tables).argmax(1))
        tables = tables.play(moves)
        for line, suits, move in zip(lines, left, moves.tolist(), strict=True):
            if not line[-1].over:
                line.append(line[-1].play(suits[move // 13].pop(move % 13)))


def checked(line: Sequence[Round], watcher: int) -> Iterator[tuple[str, bool, float]]:
    """Each claim that the watcher makes in a round: its name, whether it is true, and its chance by counting."""
    for cards, state in enumerate(line):
        view = state.view(watcher)
        made: list[tuple[str, Claim]] = [(one.inference, one.claim) for one in clues(view, since=max(cards - 1, 0))]
        if cards and not cards % 8:
            made += [(goal, asked[0].claim) for goal, asked in guesses(view).items()]
        for name, claim in made:
            if 0 < (chance := counted_chance(view, claim)) < 1:
                yield name, claim.is_true(state.hands[claim.seat]), float(chance)


def measure(company: str, rounds: int, openings: int, seed: int | str = 0) -> dict[str, Rate]:
    tallies: dict[str, dict[int, np.ndarray]] = defaultdict(lambda: defaultdict(lambda: np.zeros(3)))
    for numbers, cards in ((range(rounds), len(PACK)), (range(rounds, openings), 1)):
        for some in (numbers[at : at + AT_ONCE] for at in range(0, len(numbers), AT_ONCE)):
            for number, line in zip(some, played(company, some, cards, seed), strict=True):
                for name, true, chance in checked(line, 1 + number % 3):
                    tallies[name][number] += 1, true, chance
    found = {name: rate_of(np.array(list(by_round.values()))) for name, by_round in tallies.items()}
    return {name: rate for name, rate in found.items() if rate.cases >= FEWEST}


def rate_of(by_round: np.ndarray) -> Rate:
    """From each round's cases, true ones and summed chances. With no miss at all, the margin is the rule of three."""
    cases, true, counted = by_round.sum(0)
    error = np.sqrt(np.square(by_round[:, 1] - true / cases * by_round[:, 0]).sum()) / cases
    shares = true / cases, max(2 * error, 3 / len(by_round)), counted / cases
    return Rate(int(cases), *(round(float(share), 4) for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("companies", nargs="*", metavar="COMPANY", help="default: all three")
    parser.add_argument("--rounds", type=int, default=ROUNDS, metavar="N", help="played to the end (%(default)s)")
    parser.add_argument("--openings", type=int, default=OPENINGS, metavar="N", help="deals in all (%(default)s)")
    args = parser.parse_args()
    if unknown := [name for name in args.companies if name not in COMPANIES]:
        parser.error(f"no company is called {unknown[0]}; choose from {', '.join(COMPANIES)}")
    if not FEWEST <= args.rounds <= args.openings:
        parser.error(f"--rounds must be from {FEWEST} up to --openings")
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    for company in args.companies or COMPANIES:
        found = measure(company, args.rounds, args.openings)
        stored["deals"][company] = {"rounds": args.rounds, "openings": args.openings}
        for name in (*INFERENCES, *(goal.__name__ for goal in GUESSES)):
            stored["rates"].setdefault(name, {}).pop(company, None)
            if rate := found.get(name):
                stored["rates"][name][company] = rate._asdict()
                print(f"{company} {name}: {rate.true:.0%} ± {rate.margin:.0%} of {rate.cases}, not {rate.counted:.0%}")
    STORED.write_text(json.dumps(stored, indent=1, sort_keys=True) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
