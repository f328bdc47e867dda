"""The host's board as HTML. Names are escaped here, and `data-key` tells the page which part stays which."""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from hokm_tutor.activities.live.board import Board, Knocking, Presence, WorkColumn
from hokm_tutor.course.classroom.markbook import RECENT_MINUTES, STILL_MINUTES, WRONG_IN_A_ROW
from hokm_tutor.course.classroom.work import Headway
from hokm_tutor.display.class_report import report_html
from hokm_tutor.locales import Message, say
from hokm_tutor.table.fields import TextField
from hokm_tutor.table.scene import Action, Panel


class BoardHtml:
    """For one drawing. `offered` then has what each of its buttons does, by name; a form's takes the typed line."""

    def __init__(self, board: Board, lang: str, page_title: Callable[[str], object]) -> None:
        self._board, self._lang, self._page_title = board, lang, page_title
        self.offered: dict[str, Callable[[str], object]] = {}

    def people(self, refusal: Message | None) -> str:
        dialog, question = self._board.dialog(), self._board.question()
        parts = [self._welcome(), "" if dialog else self._alert(refusal)]
        if question and question.action:
            parts.append(f'<p class="hokm-asking">{self._say(question.message)} {self._button(question.action)}</p>')
        return "".join([*parts, self._knocks(), self._tiles(), self._dialog(dialog, refusal) if dialog else ""])

    def results(self, refusal: Message | None) -> str:
        """Nothing until there is work that is set, or an answer."""
        results, parts = self._board.markbook.results(), [self._alert(refusal), self._work()]
        if results.skills:
            csv = f'<button type="button" data-save>{self._say(Message("classroom.drop.csv"))}</button>'
            heading = f"<h2>{self._say(Message('classroom.results.title'))}</h2>"
            parts.append(f'<section data-key="results"><header>{heading}{csv}</header>')
            parts.append(f"{report_html(results, self._lang)}</section>")
        return "".join(parts)

    def _welcome(self) -> str:
        """The part that goes full screen has the way in, and nothing about any pupil."""
        gathering = self._board.gathering
        address, is_open = gathering.address, gathering.roster.is_open
        origin, _, word = map(escape, address.rpartition("/"))
        code = f'<img alt="{self._say(Message("board.welcome.code"))}" src="{escape(_qr_code(address))}">'
        how = Message("board.welcome.how" if is_open else "board.welcome.closed")
        alone = f"<small>{self._say(Message('board.welcome.alone'))}</small>" if "//127." in origin else ""
        play = Action(Message("lessons.menu.tables"), link="tables.ipynb", main=True)
        enlarge = f'<button type="button" data-enlarge>{self._say(Message("board.welcome.enlarge"))}</button>'
        buttons = (
            self._button(play)
            + enlarge
            + "".join(self._button(one, f"door{at}") for at, one in enumerate(self._board.door()))
        )
        return (
            f'<section class="hokm-welcome"{"" if is_open else " data-closed"}>{code}<div><p>{self._say(how)}</p>'
            f'<p class="hokm-address"><bdi dir="ltr">{origin}/<wbr><b>{word}</b></bdi></p>{alone}'
            f'<div class="hokm-buttons">{buttons}</div></div></section>'
        )

    def _knocks(self) -> str:
        if not (knocks := self._board.knocks()):
            return ""
        everyone = self._board.let_all_in()
        return (
            f'<section class="hokm-knocks"><h2>{self._say(Message("board.knock.title"))}</h2>'
            f'<p role="status">{self._say(Message("board.knock.how"))}</p><ul>{"".join(map(self._knock, knocks))}</ul>'
            f"{self._button(everyone, 'all') if everyone else ''}</section>"
        )

    def _knock(self, knock: Knocking) -> str:
        doubt = f"<small>{self._say(knock.doubt)}</small>" if knock.doubt else ""
        return (
            f'<li data-key="{knock.mark}" role="group" aria-label="{escape(knock.name)} {knock.mark}">'
            f"<b>{knock.mark}</b><span><bdi>{escape(knock.name)}</bdi>{doubt}</span>"
            f"{''.join(map(self._button, knock.actions))}</li>"
        )

    def _tiles(self) -> str:
        people = self._board.people()
        here, stuck = sum(one.page is not None for one in people), sum(one.stuck is not None for one in people)
        heading = f"<h2>{self._say(Message('board.people.title'))}</h2>"
        if not people:
            return f'<section data-key="people">{heading}<p>{self._say(Message("board.people.nobody"))}</p></section>'
        count = self._say(Message("board.people.here", here=here, total=len(people)))
        alarm = f'<b class="hokm-stuck">{self._say(Message("board.people.stuck", count=stuck))}</b>' if stuck else ""
        rule = Message("board.people.rule", wrong=WRONG_IN_A_ROW, recent=RECENT_MINUTES, still=STILL_MINUTES)
        has_answers = any(marks.answers for marks in self._board.markbook.marks.values())
        told = self._say([Message("board.people.manage"), *([rule] if has_answers else [])], "spaced")
        return (
            f'<section data-key="people"><header>{heading}<span>{count}</span>{alarm}</header>'
            f'<div class="hokm-people">{"".join(map(self._tile, people))}</div><small>{told}</small></section>'
        )

    def _tile(self, one: Presence) -> str:
        state = "away" if one.page is None else "stuck" if one.stuck else "here"
        where = self._say(Message("board.people.away") if one.page is None else self._page_title(one.page))
        remark = self._say(one.stuck or one.quiet or "")
        inside = f"<b><bdi>{escape(one.name)}</bdi></b> <span>{where}</span> <small>{remark}</small>"
        return f'<button {self._press(one.manage)} data-state="{state}" aria-haspopup="dialog">{inside}</button>'

    def _dialog(self, panel: Panel, refusal: Message | None) -> str:
        form, title = "", self._say(panel.title)
        if entry := panel.field(TextField):
            name = f"line:{panel.actions[-1].name}"
            self.offered[name] = entry.submit
            box = '<input type="text" dir="auto" autocomplete="off" required autofocus>'
            form = f'<form data-submit="{name}"><label>{self._say(entry.label)}{box}</label>'
            form += f"<button>{self._say(entry.button)}</button></form>"
        notes = "".join(f"<p>{self._say(note.message)}</p>" for note in panel.notes)
        return (
            f'<dialog data-key="{panel.actions[-1].name}" aria-label="{title}"><h2>{title}</h2>{form}'
            f'{self._alert(refusal)}{notes}<div class="hokm-buttons">{"".join(map(self._button, panel.actions))}</div>'
            "</dialog>"
        )

    def _work(self) -> str:
        if not (columns := self._board.work()):
            return ""
        names, pupils = self._board.gathering.roster.names, self._board.markbook.by_name()
        rows = []
        for column in columns:
            title, take_back = f"<b>{self._say(column.title)}</b>", self._button(column.take_back)
            people = (
                "".join(self._headway(names[number], column.headway[number]) for number in pupils)
                if column.headway
                else ""
            )
            rows.append(
                f'<li data-key="{escape(column.take_back.name)}"><details><summary>{title} {self._finished(column)}'
                f"</summary><ul>{people}</ul></details>{take_back}</li>"
            )
        heading = f"<h2>{self._say(Message('board.work.who'))}</h2>"
        return f'<section data-key="work">{heading}<ol class="hokm-work">{"".join(rows)}</ol></section>'

    def _finished(self, column: WorkColumn) -> str:
        if column.headway is None:
            return f"<span>{self._say(Message('board.work.unreadable'))}</span>"
        done, total = sum(one.is_finished for one in column.headway.values()), len(column.headway)
        bar = f'<progress aria-hidden="true" value="{done}" max="{max(total, 1)}"></progress>'
        return f"{bar} <span>{self._say(Message('board.work.finished', done=done, total=total))}</span>"

    def _headway(self, name: str, headway: Headway) -> str:
        tally = Message("classroom.results.tally", right=headway.done, answers=headway.total)
        told = Message("board.work.done") if headway.is_finished else tally
        return f"<li{' data-done' * headway.is_finished}><bdi>{escape(name)}</bdi> <span>{self._say(told)}</span></li>"

    def _button(self, action: Action, key: str = "") -> str:
        main = " data-main" * action.main
        if action.link:
            return f'<a href="{action.link}"{main}>{self._say(action.label)}</a>'
        return f"<button {self._press(action, key)}{main}>{self._say(action.label)}</button>"

    def _press(self, action: Action, key: str = "") -> str:
        """With a `key` of its own, a button keeps the focus when what it does changes."""
        if do := action.do:
            self.offered[action.name] = lambda _: do()
        return f'type="button" data-key="{escape(key or action.name)}" data-press="{escape(action.name)}"'

    def _alert(self, refusal: Message | None) -> str:
        return f'<p class="hokm-refusal" role="alert">{self._say(refusal)}</p>' if refusal else ""

    def _say(self, value: object, style: str = "") -> str:
        return escape(say(value, self._lang, style))


@lru_cache(maxsize=4)
def _qr_code(address: str) -> str:
    import segno  # the static site lacks it, and holds no class

    return str(segno.make_qr(address, error="m").svg_data_uri(light="#fff", omitsize=True))
