"""Measure the coach's reasons where it leaves the usual principle: how many have an idea, and whether they are true.

Club bots play each round, and the coach is asked at each of South's choices. Every claim is then tried on deals
that the coach never saw, as tools/claims.py describes.

python -m tools.check_reasons [ROUNDS] [PLAYERS] [--seed N] [--why-not] [--show]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator

from hokm_tutor import Round, Rules, advise, bot
from hokm_tutor.game.cards import Card
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.principles import PRINCIPLES, hint
from tools.claims import Check, check, check_principle, sentences


def souths_choices(rules: Rules, seeds: range) -> Iterator[View]:
    for seed in seeds:
        state = Round.deal(rules, seed=seed, hakem=seed % rules.players)
        while not state.over:
            view = state.view(state.turn)
            if state.turn == 0 and len(view.legal_moves()) > 1:
                yield view
            state = state.play(bot("club").choose(view))


class ReasonAudit:
    def __init__(self, *, why_not: bool, show: bool) -> None:
        self._why_not, self._show = why_not, show
        self.seconds: list[float] = []
        self.ideas, self.tried, self.passed = Counter[str | None](), Counter[str](), Counter[str]()
        self.facts = 0

    def ask(self, view: View) -> None:
        began = time.process_time()
        advice, usual = advise(view), hint(view).move
        self.seconds.append(time.process_time() - began)
        if advice.is_equal(usual):
            return
        self.ideas[advice.idea] += 1
        self.facts += sentences(advice.message)[-1].key.startswith("coach.fact.")
        if self._show:
            print(f"{view}: {advice.idea}: {advice.reason}", flush=True)
        if not view.legal_cards:
            return
        move = Card(advice.move)
        self._count(view, advice.message, check(view, advice.message, move, Card(usual)))
        if advice.idea in PRINCIPLES:
            self._count(view, advice.message, iter([check_principle(view, advice.idea, Card(usual))]))
        others = [card for card in view.legal_cards if card not in advice.best and card != usual]
        if self._why_not and others:
            other = random.Random(len(self.seconds)).choice(others)
            self._count(view, answer := advice.against(other), check(view, answer, move, other))

    def _count(self, view: View, said: Message, checks: Iterator[Check]) -> None:
        for kind, passed, detail in checks:
            self.tried[kind] += 1
            self.passed[kind] += bool(passed)
            if not passed:
                print(f"FAILED {kind} ({detail}): {said} {view}", flush=True)

    def report(self) -> None:
        left = self.ideas.total()
        print(f"{len(self.seconds)} choices; the coach left the principle in {left}")
        print(f"with an idea: {left - self.ideas[None]}; with a fact: {self.facts}; {dict(self.ideas.most_common())}")
        for kind in sorted(self.tried):
            print(f"{kind}: {self.passed[kind]} of {self.tried[kind]}")
        slow = sum(seconds >= 0.5 for seconds in self.seconds)
        middle, longest = statistics.median(self.seconds), max(self.seconds)
        print(f"a hint: median {middle:.2f} s, longest {longest:.2f} s, {slow} of half a second or more")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rounds", nargs="?", type=int, default=50, help="default: 50")
    parser.add_argument("players", nargs="?", type=int, choices=(2, 3, 4), default=4, help="default: 4")
    parser.add_argument("--seed", type=int, default=810000, help="of the first round")
    parser.add_argument("--why-not", action="store_true", help="also check the answer on one more card each time")
    parser.add_argument("--show", action="store_true", help="print each reason")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("give one round at least")
    audit = ReasonAudit(why_not=args.why_not, show=args.show)
    for view in souths_choices(Rules(players=args.players), range(args.seed, args.seed + args.rounds)):
        audit.ask(view)
    audit.report()


if __name__ == "__main__":
    main()
