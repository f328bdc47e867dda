"""Imported by a spare kernel while it waits, so that the next page does not wait for these imports."""

import hokm_tutor.widgets.table  # noqa: F401
