"""Markup that a running notebook shows and a saved one leaves out.

The menu depends on the course, the languages and the learner. Saved, it would change every notebook along with them.
"""

# As the arguments of `re.sub`, which is also how nbval takes them.
LIVE, STAND_IN = r"(?s)<!--saved as:(.*?)-->.*?<!--/live-->", r"\1"


def live(markup: str, *, saved_as: str = "") -> str:
    return f"<!--saved as:{saved_as}-->{markup}<!--/live-->"
