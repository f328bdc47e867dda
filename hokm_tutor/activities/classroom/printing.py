"""The Teach page's worksheets, with a word on any of the teacher's own lessons that needs one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hokm_tutor.course.classroom.problems import Problem, lesson_titles
from hokm_tutor.course.classroom.sheets import PUZZLES, lesson_sheet, puzzle_sheet
from hokm_tutor.course.lessons.own import lesson_files
from hokm_tutor.course.lessons.proofreading import proofread
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.class_code import class_code
from hokm_tutor.learner.tab import Tab
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.fields import Download, Field, Setting
from hokm_tutor.table.scene import Activity, Note, Panel, Scene, Wait

_COUNTS = (4, 6, 8, 12, 18, 24, 30)


@dataclass(frozen=True)
class Order:
    lesson: str
    count: int = 8
    paper: str = "a4"
    written: bool = False  # the lesson's written drills, even in a class
    key: bool = False  # the answers, in place of the sheet


class Printing(Activity):
    """`draw` makes the PDF. There is none where Python cannot."""

    def __init__(self, tab: Tab, draw: Callable[[Sequence[Problem], Message, Order], bytes] | None) -> None:
        self._tab, self._draw = tab, draw
        self._titles = {**lesson_titles(), PUZZLES: Message("classroom.source.puzzles")}
        self._order = Order(next(iter(self._titles)))
        self._unread, self._notes = lesson_files(), list[Note]()

    def scene(self) -> Scene:
        wait, order = Wait(self._proofread, pause=0) if self._unread else None, self._order
        if self._draw is None:
            return Scene(Panel(notes=(Note(Message("own.print.not_here")), *self._notes)), wait=wait)
        counts, papers = {count: count for count in _COUNTS}, {"a4": "A4", "letter": "Letter"}
        parts = {False: Message("own.print.sheet"), True: Message("own.print.key")}
        sources = {False: Message("own.print.practice"), True: Message("own.print.written")}
        written = Setting(
            "written",
            Message("own.print.which"),
            sources,
            order.written,
            lambda to: self._set(replace(order, written=to)),
        )
        fields: tuple[Field, ...] = (
            Setting(
                "lesson",
                Message("own.print.lesson"),
                self._titles,
                order.lesson,
                lambda to: self._set(replace(order, lesson=to)),
            ),
            *([written] if class_code(self._tab.progress) and order.lesson != PUZZLES else []),
            Setting(
                "count", Message("own.print.count"), counts, order.count, lambda to: self._set(replace(order, count=to))
            ),
            Setting(
                "paper", Message("own.print.paper"), papers, order.paper, lambda to: self._set(replace(order, paper=to))
            ),
            Setting("part", Message("own.print.part"), parts, order.key, lambda to: self._set(replace(order, key=to))),
        )
        panel = Panel(notes=tuple(self._notes), fields=(*fields, Download(Message("own.print.download"))))
        return Scene(panel, wait=wait, save=self._file)

    def _set(self, order: Order) -> None:
        self._order = order

    def _proofread(self) -> None:
        try:
            self._notes += (Note(doubt, "hint") for doubt in proofread(self._unread.pop(0)))
        except HokmError as error:
            self._notes.append(Note(error.message, "wrong"))

    def _file(self, lang: str) -> tuple[str, bytes]:
        order, code = self._order, class_code(self._tab.progress)
        if order.lesson == PUZZLES:
            title, listed = puzzle_sheet(code, order.count)
        else:
            title, listed = lesson_sheet(read_lesson(order.lesson), None if order.written else code, order.count)
        if len(listed) < order.count:
            self._tab.progress.tell(Message("classroom.sheet.fewer", asked=order.count, found=len(listed)))
        assert self._draw
        return f"{order.lesson}{'-key' * order.key}.pdf", self._draw([one.pose() for one in listed], title, order)
