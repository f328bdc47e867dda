"""Turns a scene into the plain data that the page draws."""

from typing import Any

from hokm_tutor.display.growth_chart import growth_svg
from hokm_tutor.display.review_line import review_svg
from hokm_tutor.locales import say
from hokm_tutor.table import narration
from hokm_tutor.table.fields import (
    Download,
    Field,
    GrowthChart,
    Inbox,
    Invite,
    Outbox,
    ReviewChart,
    Setting,
    TextField,
    Upload,
)
from hokm_tutor.table.scene import Action, Note, Scene
from hokm_tutor.widgets.felt_state import NO_FELT, FeltState
from hokm_tutor.widgets.trick_state import trick_state

CARD_PAUSE_MS, DEAL_PAUSE_MS = 550, 350
_NO_FIELDS = dict.fromkeys(("entry", "paste", "upload", "outbox", "invite", "download", "chart"))


def page_state(scene: Scene, lang: str) -> dict[str, Any]:
    panel, felt, wait = scene.panel, scene.felt, scene.wait
    prompt = panel.prompt or (felt and narration.prompt(felt))
    state = {
        "title": panel.title and panel.title.text(lang),
        "prompt": prompt and prompt.text(lang),
        "notes": [_note(note, lang) for note in panel.notes],
        "findings": [_note(note, lang) for note in panel.findings],
        "trick_list": [trick_state(row, felt, lang) for row in panel.tricks] if felt else [],
        "actions": [_action(action, lang) for action in panel.actions],
        "stops": [
            _action(action, lang) | {"number": say(number, lang), "solved": solved, "current": current}
            for number, (action, solved, current) in enumerate(panel.stops, 1)
        ],
        "form": [_setting(field, lang) for field in panel.fields if isinstance(field, Setting)],
        "question": repr((panel.title, panel.prompt, felt and felt.ask)),
        "large": bool(scene.keys),
        "keys": dict(scene.keys),
        "pause": _pause(scene),
        "paced": wait is not None and wait.pause is not None,
        "progress": wait and wait.progress,
        "idle": scene.idle is not None,
        "may_save": scene.save is not None,
        **_NO_FIELDS,
        **(FeltState(felt, lang).as_data() if felt else NO_FELT),
    }
    for field in panel.fields:
        state |= _field(field, lang)
    return state


def _note(note: Note, lang: str) -> dict[str, Any]:
    return {"text": note.message.text(lang), "tone": note.tone, "action": note.action and _action(note.action, lang)}


def _action(action: Action, lang: str) -> dict[str, Any]:
    parts = {part: getattr(action, part) for part in ("name", "main", "enabled", "on", "link")}
    return parts | {"label": action.label.text(lang)}


def _setting(setting: Setting[Any], lang: str) -> dict[str, Any]:
    labels, chosen = (
        [say(label, lang) for label in setting.options.values()],
        list(setting.options).index(setting.chosen),
    )
    return {"name": setting.name, "label": setting.label.text(lang), "options": labels, "chosen": chosen}


def _field(field: Field, lang: str) -> dict[str, Any]:
    match field:
        case TextField(label, _, button):
            return {"entry": {"label": label.text(lang), "button": button.text(lang)}}
        case Inbox(_, small, taken):
            return {"paste": {"label": small and small.text(lang), "taken": taken}}
        case Upload(_, label, most_bytes, too_large):
            return {"upload": {"label": label.text(lang), "most_bytes": most_bytes, "too_large": too_large.text(lang)}}
        case Outbox(label, text):
            return {"outbox": {"label": label.text(lang), "text": text}}
        case Invite(query):
            return {"invite": query}
        case Download(label):
            return {"download": label.text(lang)}
        case GrowthChart():
            return {"chart": {"svg": growth_svg(field, lang), "alt": field.summary.text(lang)}}
        case ReviewChart(review, at):
            return {"chart": {"svg": review_svg(review, at, lang), "alt": review.summary.text(lang)}}
    return {}


def _pause(scene: Scene) -> int | None:
    if scene.wait is None:
        return None
    if scene.wait.progress is not None:
        return 0
    if scene.wait.pause is not None:
        return scene.wait.pause
    return DEAL_PAUSE_MS if scene.felt and scene.felt.turned_up is not None else CARD_PAUSE_MS
