"""Turns a row of the list of tricks into the plain data that the page draws."""

from typing import Any

from hokm_tutor.locales import Message, say
from hokm_tutor.table import narration
from hokm_tutor.table.scene import Felt, TrickRow


def trick_state(row: TrickRow, felt: Felt, lang: str) -> dict[str, Any]:
    view = felt.view
    laid = [
        Message(
            "table.laid.winning" if seat == row.taker else "table.laid.plain",
            seat=narration.seat_name(felt, seat),
            card=card,
        )
        for seat, card in row.plays
    ]
    spoken = (row.action.label, *laid, *(mark.message for mark in row.marks))
    return {
        "name": row.action.name,
        "label": row.action.label.text(lang),
        "spoken": ". ".join(part.text(lang) for part in spoken),
        "current": row.current,
        "number": row.number and say(row.number, lang),
        "ours": row.taker is not None and view.rules.side(row.taker) == view.side,
        "cards": [
            {"label": card.label, "suit": card.suit, "own": seat == view.seat, "wins": seat == row.taker}
            for seat, card in row.plays
        ],
        "marks": [{"text": mark.message.text(lang), "tone": mark.tone} for mark in row.marks],
    }
