import json
from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.progress import Progress

DROP = """([zone, files]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.mark.slow
def test_a_missed_drill_goes_from_a_pupil_to_the_projector(course, page):
    drill = next(drill for drill in read_lesson("cutting").drills if drill.question.ask is None and not drill.watch)
    Progress().record(drill.id, right=False)
    page.goto(course.url("class", "he") + "?class=7B")
    name = page.get_by_label("השם שלכם")
    assert page.get_by_text("אם הן שלכם").bounding_box()["y"] < name.bounding_box()["y"]
    name.fill("=<b>דנה")
    name.press("Enter")
    with page.expect_download() as handed:
        page.get_by_role("button", name="הורדת התוצאות שלי").click()
    text = handed.value.path().read_text("utf-8")
    assert json.loads(text)["settings"] == {"class": "7B", "id": ANY, "handed-in": ANY}

    page.goto(course.url("teach", "en"))
    page.evaluate(DROP, [page.locator(".hokm-drop").element_handle(), [["dana.json", text], ["empty.txt", ""]]])
    expect(page.get_by_role("rowheader", name="=<b>דנה")).to_be_visible()
    expect(page.locator(".hokm-notice")).to_contain_text("empty.txt was left out")
    with page.expect_download() as sheet:
        page.get_by_role("link", name="Download for Excel").click()
    assert '"\'=<b>דנה"' in sheet.value.path().read_text("utf-8-sig")

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Show these on the projector").click()
    page = opened.value
    expect(page.locator("[data-action=next]")).to_have_text("Show the answer")
    for key in ("PageDown", "PageDown", "PageUp"):  # with no wait: none may be lost
        page.keyboard.press(key)
    expect(page.locator(".hk-table[data-serial='3']")).to_be_visible()
    expect(page.locator(f"[data-card='{drill.question.answers[0]}']")).to_have_attribute("data-tone", "right")


def test_the_projector_has_the_keyboard_once_something_is_chosen(course, page):
    page.goto(course.url("projector", "en"))
    source, table = page.locator("[data-setting=source]"), page.locator(".hk-table")
    source.focus()
    source.select_option(label="Cutting")
    expect(table).to_be_focused()
    page.get_by_label("A puzzle’s code or a drill’s id").fill("cutting/beware-the-overcut")
    page.keyboard.press("Enter")
    expect(page.locator(".hk-prompt")).to_contain_text("A question is coming")
    page.keyboard.press("q")
    expect(page.locator("[data-action=next]")).to_have_text("Show the answer")
    source.press("ArrowUp")
    expect(page.locator(".hk-table[data-serial='4'] [data-setting=source]")).to_be_focused()
