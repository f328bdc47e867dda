"""The themes' ids and names: one vocabulary for the puzzles and the coach."""

from hokm_tutor.locales import Message, key_for

# Where several fit a card, the first names it, so the plainer ones come last.
THEMES = (
    "cutting-high",
    "overcutting",
    "refusing-to-overcut",
    "finesse",
    "unblocking",
    "holding-up",
    "giving-a-cut",
    "throw-in",
    "making-a-void",
    "setting-up",
    "drawing-trumps",
    "forcing-a-cut",
    "right-discard",
    "refusing-to-cut",
    "cutting",
    "going-up",
    "playing-low",
    "reaching-partner",
    "cashing",
    "giving-up-the-lead",
)


def theme_name(theme: str) -> Message:
    return Message(key_for("puzzles.theme.*", theme, THEMES))
