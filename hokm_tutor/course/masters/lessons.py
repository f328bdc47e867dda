"""What a master deal says: why a card fails, and at the end the lesson on each of its ideas."""

from hokm_tutor.course.masters.deal import KeyDecision, MasterDeal
from hokm_tutor.course.masters.files import with_cards
from hokm_tutor.course.masters.following import Following
from hokm_tutor.game.cards import Card
from hokm_tutor.locales import Message, key_for
from hokm_tutor.players.ideas.themes import THEMES, theme_name

# Each idea, and the lesson that teaches it. Most are the puzzles' themes.
LESSONS = {
    "drawing-trumps": "leading",
    "trumps-in-defence": "defence",
    "trumps-can-wait": "holding-back",
    "refusing-to-cut": "holding-back",
    "cutting": "holding-back",
    "cutting-high": "cutting",
    "cutting-low": "cutting",
    "finesse": "finesse",
    "reaching-partner": "finesse",
    "throw-in": "finesse",
    "giving-a-cut": "partner",
    "overtaking": "partner",
    "going-up": "partner",
    "unblocking": "endings",
    "right-discard": "endings",
    "cashing": "tak-and-voids",
    "making-a-void": "tak-and-voids",
    "setting-up": "leading",
    "forcing-a-cut": "leading",
    "leaving-a-suit": "leading",
    "leading-high": "leading",
    "leading-low": "leading",
    "playing-low": "following-suit",
    "playing-for-the-kot": "the-score",
}
_OWN = tuple(idea for idea in LESSONS if idea not in THEMES)
ERRORS = 2  # standard errors, after each ±


def idea_name(idea: str) -> Message:
    return theme_name(idea) if idea in THEMES else Message(key_for("masters.name.*", idea, _OWN))


def ideas_of(deal: MasterDeal) -> dict[str, list[int]]:
    """In the order that they come, each with its key decisions."""
    ideas: dict[str, list[int]] = {}
    for at, key in deal.keys.items():
        ideas.setdefault(key.idea, []).append(at)
    return ideas


def moral(idea: str) -> Message:
    return Message("masters.moral", name=idea_name(idea), moral=Message(key_for("masters.idea.*", idea, LESSONS)))


def key_decision(turn: Following, key: KeyDecision, *, in_full: bool) -> Message:
    """In the cards that the learner held at that turn."""
    words = [with_cards(part, turn.in_hand) for part in (key.plan, key.fact) if part and in_full]
    words.append(estimate(turn, turn.in_hand(key.usual)))
    return Message("masters.at_trick", number=len(turn.round.finished_tricks) + 1, words=words)


def estimate(turn: Following, card: Card) -> Message:
    """By how much the line's card beats this one."""
    better = turn.next_card()
    high, low = turn.worth(better), turn.worth(card)
    assert high and low
    return Message(
        "masters.estimate.kots" if is_for_kots(high.chance - low.chance, low.behind) else "masters.estimate.wins",
        better=better,
        worse=card,
        points=low.behind,
        margin=_margin(low.error),
        high=high.chance,
        low=low.chance,
    )


def is_for_kots(wins_more: float, points_more: float) -> bool:
    """Whether kots make most of a gain. With none in sight, the gain in points is twice that in the chance to win."""
    return 4 * wins_more < points_more


def slip(turn: Following, card: Card) -> Message:
    """It names no better card, so that the learner can try again."""
    worth = turn.worth(card)
    assert worth
    return Message("masters.wrong", card=card, points=worth.behind, margin=_margin(worth.error))


def _margin(error: float) -> float:
    return max(ERRORS * error, 0.01)
