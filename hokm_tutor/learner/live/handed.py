"""Of the teacher's own lessons and puzzles, a pupil in a live class is handed only those that are set as work."""

from hokm_tutor.learner.live.gathering import this_visit

WORK = "work"  # in the store: each has a `lesson`, or the `codes` of puzzles and the `texts` of the teacher's own


def may_read_lesson(name: str) -> bool:
    if (visit := this_visit()) is None or visit.is_teacher:
        return True
    return any(work["lesson"] == name for work in visit.gathering.store.all(WORK).values())


def handed_puzzle(code: str) -> str | None:
    """Its text, as it was when it was set."""
    set_work = visit.gathering.store.all(WORK).values() if (visit := this_visit()) else ()
    return next((work["texts"][code] for work in set_work if code in work["texts"]), None)
