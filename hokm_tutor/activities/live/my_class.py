"""What a live class adds to a pupil's pages: the strip under the menu, and their own page."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from hokm_tutor.activities.live.asking import pupils_question
from hokm_tutor.activities.live.table_notes import table_notes
from hokm_tutor.activities.live.table_pace import PAGE as TABLES
from hokm_tutor.course.classroom.markbook import BOARD
from hokm_tutor.course.classroom.poll import Poll
from hokm_tutor.course.classroom.work import Headway, SetWork, Work
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.learner.record import file_stem
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import Download
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene

MY_CLASS = "class"
_NO_WORK_ON = (MY_CLASS, TABLES)
_NOT_FOR_THE_HOST = (BOARD, "projector")  # nothing may shift the one, and the whole room sees the other


class Strip(Activity):
    """The class's question if there is one, and otherwise a few notes or none."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._poll, self._work = visit.gathering.part(Poll), visit.gathering.part(SetWork)

    def scene(self) -> Scene:
        poll, visit = self._poll, self._visit
        if visit.is_teacher:
            return Scene(Panel(notes=() if visit.page in _NOT_FOR_THE_HOST else table_notes(visit)))
        if poll.problem and visit.number not in poll.put_off:
            return pupils_question(poll, poll.problem, visit.number)
        reopen = Action(Message("board.ask.reopen"), partial(poll.put_off.discard, visit.number))
        question = [Note(Message("board.ask.waiting"), "hint", reopen)] if poll.problem else []
        tables = table_notes(visit)
        work = () if any(note.tone == "hint" for note in tables) else self._next_work()  # their own table comes first
        return Scene(Panel(notes=(*question, *tables, *work)))

    def _next_work(self) -> Iterator[Note]:
        """Nothing while the pupil is at some of it."""
        visit = self._visit
        if not self._work.all or visit.page in _NO_WORK_ON:
            return
        left = [pair for pair in self._work.of_pupil(visit.progress.read().answers) if not pair[1].is_finished]
        if left and not any(work.page == visit.page and _is_row_of(work, visit.query) for work, _ in left):
            work, headway = left[0]
            yield Note(Message("board.work.next", work=_standing(work, headway)), action=_way_to(work, headway))


class MyClass(Activity):
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def scene(self) -> Scene:
        listed = self._visit.gathering.part(SetWork).of_pupil(self._visit.progress.read().answers)
        notes = (
            Note(_standing(work, headway), "right" if headway.is_finished else "plain", _way_to(work, headway))
            for work, headway in listed
        )
        if all(headway.is_finished for _, headway in listed):
            prompt = Message("board.mine.all_done" if listed else "board.mine.no_work")
        else:
            prompt = Message("board.mine.work")
        name = self._visit.gathering.name(self._visit.number)
        return Scene(Panel(title=Message("board.mine.name", name=name), prompt=prompt, notes=tuple(notes)))


class TakingHome(Activity):
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def scene(self) -> Scene:
        how, button = Note(Message("board.mine.home")), Download(Message("board.mine.download"))
        return Scene(Panel(notes=(how,), fields=(button,)), save=self._file)

    def _file(self, lang: str) -> tuple[str, str]:
        record = self._visit.progress.read_whole()
        return f"{file_stem(f'hokm {record.name}')}-{date.today()}.json", record.text()


def _is_row_of(work: Work, query: str) -> bool:
    return all(code in query for code in work.codes)


def _standing(work: Work, headway: Headway) -> Message:
    return Message("board.work.standing", title=work.title, done=headway.done, total=headway.total)


def _way_to(work: Work, headway: Headway) -> Action:
    if headway.is_finished:
        return Action(Message("board.work.again"), link=work.link)
    return Action(Message("mastery.path.continue" if headway.done else "mastery.path.begin"), link=work.link, main=True)
