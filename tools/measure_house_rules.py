"""What naras and the redeal gain the club bot, and how often its kots become a bam: about two minutes on one core.

    python -m tools.measure_house_rules [--deals N]

Wherever the club bot calls naras or asks for a redeal, the deal is played that way and again after its longest suit,
with club bots in all four seats. The gain is in rounds won by the hakem's side, per 100 such deals, with one standard
error. The kots are those of every deal as the bots choose to play it.
"""

import argparse
from dataclasses import replace
from statistics import fmean, stdev

from hokm_tutor import Round, Rules, bot
from hokm_tutor.players.principles import backed_by, hint

CLUB = bot("club")


def finish(state: Round) -> Round:
    while not state.over:
        state = state.play(CLUB.choose(state.view(state.turn)))
    return state


def gains(rules: Rules, principle: str, deals: int) -> list[int]:
    found = []
    for number in range(deals):
        dealt = Round.deal(rules, seed=f"house-rules/{number}")
        if (usual := hint(dealt.view(0))).principle == principle:
            longest = backed_by(dealt.view(0), "call_longest")[0].move
            ends = [finish(dealt.play(call)) for call in (usual.move, longest)]
            found.append((ends[0].winner == 0) - (ends[1].winner == 0))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=10_000)
    deals, standard = parser.parse_args().deals, Rules()
    for rules, principle in (
        (replace(standard, naras=True), "call_naras"),
        (replace(standard, low_redeal=True), "ask_for_redeal"),
    ):
        found = gains(rules, principle, deals)
        gain, error = 100 * fmean(found), 100 * stdev(found) / len(found) ** 0.5
        print(f"{principle}: {len(found) / deals:.1%} of deals, {gain:+.1f} ± {error:.1f}", flush=True)
    ends = (finish(Round.deal(replace(standard, bam=True), seed=f"house-rules/{number}")) for number in range(deals))
    bams = [end.is_bam for end in ends if end.is_kot]
    print(f"bam: {sum(bams)} of {len(bams)} kots")


if __name__ == "__main__":
    main()
