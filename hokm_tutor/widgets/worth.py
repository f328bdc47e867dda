"""The table at the end of a lesson on strong play: each tip, how often it comes up, and what it won."""

from html import escape

from hokm_tutor.course.maxims.tips import BY_LESSON, IN_POINTS, TIPS
from hokm_tutor.course.maxims.worth import worth
from hokm_tutor.locales import HokmError, Message, key_for, language, say
from hokm_tutor.widgets.page_code import styles
from hokm_tutor.widgets.pages import Html


def worth_table(lesson: str, lang: str) -> Html:
    if lesson not in BY_LESSON:
        raise HokmError("exercises.no_part", lesson=lesson, key="worth")
    found = {tip.__name__: worth()[tip.__name__] for tip in BY_LESSON[lesson]}
    unit = "tips.column.points" if lesson in IN_POINTS else "tips.column.rounds"
    heads = [Message(key) for key in ("tips.column.tip", "tips.column.comes_up", unit)]
    rows, lines = [], []
    for name, one in found.items():
        told = Message(key_for("tips.tip.*", name, TIPS)).text(lang)
        lines.append([told, say(one.came_up / one.deals, lang, ".0%"), say(one, lang)])
        rows.append(f'<tr class="hokm-{one.verdict}">{"".join(f"<td>{escape(cell)}</td>" for cell in lines[-1])}</tr>')
    method = Message("tips.method", deals=min(one.deals for one in found.values()))
    return figures_table(heads, rows, lines, method, lang)


def figures_table(heads: list[Message], rows: list[str], lines: list[list[str]], method: Message, lang: str) -> Html:
    """`rows` are markup, and `lines` the same as text."""
    head = "".join(f"<th>{one.html(lang)}</th>" for one in heads)
    return Html(
        f'<style>{styles("worth.css")}</style><div class="hokm-worth" dir="{language(lang).direction}">'
        f"<table><tr>{head}</tr>{''.join(rows)}</table><p>{method.html(lang)}</p></div>",
        "\n".join(" | ".join(line) for line in ([one.text(lang) for one in heads], *lines)),
    )
