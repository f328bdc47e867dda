import pytest

from hokm_tutor.serving.saving import WIDGET_VIEW, keep_stills


def saved(data):
    keep_stills([{"cell_type": "markdown"}, {"outputs": [{"text": "printed"}, {"data": data}]}])
    return set(data)


@pytest.mark.parametrize("html", ['<div class="hokm-still"></div>', ["<p>\n", '<div class="hokm-still"></div>']])
def test_a_table_is_saved_as_its_picture(html):
    assert saved({WIDGET_VIEW: {}, "text/html": html}) == {"text/html"}


def test_other_widgets_are_left_alone():
    assert saved({WIDGET_VIEW: {}}) == {WIDGET_VIEW}
    assert saved({WIDGET_VIEW: {}, "text/html": "<img>"}) == {WIDGET_VIEW, "text/html"}
