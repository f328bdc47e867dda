"""What a scripted pupil makes of a drill, from the state that its page is sent."""

import random
from typing import Any

LESSONS = ("following-suit", "cutting")
DRILLS_A_LESSON = 10
MOST_STEPS = 200


def step_to_question(state: dict[str, Any]) -> tuple[str, str | None] | None:
    """The report that brings the drill's question nearer, or `None` once it is asked."""
    if state["choosable"] or state["ask"]:
        return None
    way_on = next((action["name"] for action in state["actions"] if action["main"]), None)
    return "press" if way_on else "step", way_on


def guess(state: dict[str, Any], chance: random.Random) -> object:
    """Any answer that the rules allow."""
    ask, cards, trick = state["ask"], state["choosable"], state["trick"]
    if ask is None:
        return chance.choice([card for card in cards if trick and card[1] == trick[0]["code"][1]] or cards)
    if ask["options"]:
        return chance.choice(ask["options"])["value"]
    card = chance.choice(cards or [shown["code"] for shown in ask["cards"]])
    return [card] if ask["kind"] == "cards" else card


def was_right(state: dict[str, Any]) -> bool:
    return next(note["tone"] == "right" for note in state["notes"] if note["tone"] in ("right", "wrong"))
