"""The languages that must lack nothing: every sentence, notebook and chart. In any other, English may stand in."""

WHOLE = ("en", "fa", "he")
