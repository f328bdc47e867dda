"""What a stranger and a pupil can reach in a live class: a real server, on loopback."""

import json
import random
import re
import subprocess
from itertools import count
from urllib.parse import quote

import psutil
import pytest
import websocket

from hokm_tutor.learner.progress import Progress
from hokm_tutor.serving.live.routes import LARGEST_REPORT
from hokm_tutor.serving.live.school import MOST_PAGES
from tools.class_client import ClassServer, Device, RemotePage
from tools.drilling import guess, step_to_question
from tools.driving import TUTOR, wait_until

GONE, TOO_BIG = 4404, 1009
_numbers = count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    Progress(home).record("puzzle/TEACHERS", right=True)
    with ClassServer(home) as running:
        started = running.output
        yield running
        assert running.output == started  # nothing was logged


@pytest.fixture
def pupil(server):
    return server.pupil(f"Pupil {next(_numbers)}")


def answer_a_drill(page):
    table = page.table(lambda state: state["stops"])
    while step := step_to_question(table.state):
        table.send(*step)
    table.send("choose", guess(table.state, random.Random(1)))
    return table


def exported(device, query=""):
    page = device.open("progress", query)
    table = page.table(lambda state: state["upload"])
    table.send("save")
    return json.loads(page.wait(lambda: table.files)[0])


def test_it_prints_the_teachers_address_and_then_the_pupils_and_listens_only_there(server):
    lines = [line.strip() for line in server.output.splitlines() if "http" in line]
    assert lines == [server.address, f"http://127.0.0.1:{server.port}/{server.word}"]
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {one.laddr for one in sockets if one.status == "LISTEN"} == {("127.0.0.1", server.port)}


def test_a_stranger_gets_no_page_and_no_line(server, pupil):
    stranger, page = Device(server.port), pupil.open("cutting")
    for reply in (stranger.ask("/"), stranger.ask("/?key=guess"), stranger.fetch("start"), stranger.fetch("board")):
        assert (reply.status, "join word" in reply.text, server.word in reply.text) == (403, True, False)
    assert stranger.ask("/wrong", {"name": "Stranger"}).status == 403
    assert stranger.ask(f"/{server.word}").status == 200  # a cookie, but no name yet
    assert stranger.fetch("start").status == 403
    with pytest.raises(ConnectionError):
        RemotePage(stranger, page.html).table(lambda state: False)
    assert page.closed_with is None


def test_the_word_is_read_as_a_phone_types_it(server):
    assert 'name="name"' in Device(server.port).ask(f"/?word={quote(server.word.capitalize() + ' ')}").text


def test_nobody_is_given_a_kernel_or_a_file(server, pupil):
    pupil.open("cutting")
    paths = [
        "/api/kernels",
        "/api/contents",
        "/voila/files/progress.json",
        "/tutor/../server.py",
        "/tutor/door.html.j2",
    ]
    for device in (pupil, server.teacher()):
        assert {device.ask(path, form).status for path in paths for form in (None, {})} == {404}
    assert psutil.Process(server.process.pid).children() == []


@pytest.mark.parametrize("page", ["board", "teach", "projector", "Teach", "bots", "python-cards"])
def test_a_pupil_cannot_open_the_teachers_pages_or_those_with_code(pupil, page):
    reply = pupil.fetch(page)
    assert (reply.status, "class-page" in reply.text) == (404 if page == "Teach" else 403, False)
    assert f'"{page}.ipynb"' not in pupil.fetch("match").text


def test_the_teacher_can(server):
    teacher = server.teacher()
    assert teacher.ask("/").location.endswith("/board.ipynb")
    assert [teacher.fetch(page).status for page in ("board", "teach", "projector")] == [200] * 3


def test_an_address_cannot_change_whose_record_a_page_has(server, pupil):
    other = server.pupil("The other")
    answer_a_drill(other.open("cutting", "learner=1"))
    assert [len(exported(other)["answers"]), len(Progress(server.home).read().answers)] == [1, 1]
    assert [exported(pupil, f"learner={number}")["answers"] for number in range(3)] == [[]] * 3


def test_a_pupil_cannot_reach_anothers_page_or_widget(server, pupil):
    theirs, own = server.pupil("The neighbour").open("match"), pupil.open("match")
    with pytest.raises(ConnectionError):
        RemotePage(pupil, theirs.html).table(lambda state: False)
    table = theirs.table(lambda state: state["felt"])
    own.send(table.name, {"serial": 0, "kind": "press", "value": "deal"})
    own.table(lambda state: state["felt"]).send("press", "deal")
    table.send("press", "nothing")
    assert (table.state["serial"], "deal" in table.actions, table.name in "".join(own.heard)) == (1, True, False)


def test_another_site_cannot_use_a_pupils_cookie(server, pupil):
    page = pupil.open("start")
    assert pupil.ask("/class/leave", {}, Origin="http://elsewhere.test").status == 403
    with pytest.raises(websocket.WebSocketBadStatusException):
        line = f"ws://127.0.0.1:{server.port}/class/line/{page.id}"
        websocket.create_connection(line, cookie=pupil.cookie, origin="http://elsewhere.test")


def test_a_name_stays_text(server):
    name = '</script><img src=x onerror="alert(1)">'
    device = server.pupil(name)
    pages = [device.fetch(page).text for page in ("start", "class", "tables")]
    pages += [device.ask("/class/leave").text, server.teacher().fetch("board").text]
    pages.append(Device(server.port).ask(f"/{server.word}", {"name": name * 2}).text)
    assert "at most 60" in pages[-1]
    assert all("onerror" in page and "<img src=x" not in page for page in pages)


def test_sending_a_name_twice_is_one_pupil(server):
    device = server.pupil("Twice")
    assert device.ask(f"/{server.word}", {"name": "Twice"}).status == 303
    assert device.ask("/").location.endswith("/start.ipynb")


def test_a_taken_name_waits_and_opens_nothing(server):
    first, second = server.pupil("Shared"), server.pupil("SHARED")
    assert re.search(r'"mark">\d{3}<', second.ask("/").text)
    assert (first.fetch("start").status, second.fetch("start").status) == (200, 403)


def test_handing_the_device_over_ends_the_open_pages(server, pupil):
    page, old_cookie = pupil.open("match"), pupil.cookie
    assert pupil.ask("/class/leave", {}).location.startswith(f"/{server.word}")
    assert wait_until(lambda: page.closed_with, "the page is ended") == GONE
    pupil.cookie = old_cookie
    assert pupil.fetch("match").status == 403


def test_a_device_that_is_out_hears_why_and_a_new_one_is_just_asked_the_word(server, pupil):
    old_cookie = pupil.cookie
    pupil.ask("/class/leave", {})
    pupil.cookie = old_cookie
    assert "signed out" in pupil.fetch("match").text and "signed out" in pupil.ask("/").text
    assert "signed out" not in Device(server.port).ask("/").text


def test_a_page_is_as_it_was_left_after_a_sleep(pupil):
    page = pupil.open("cutting")
    before = answer_a_drill(page).state
    page.close(1001)
    assert RemotePage(pupil, page.html).table(lambda state: state["stops"]).state == before


def test_too_many_pages_are_refused_until_one_is_closed(pupil):
    pages = [pupil.open("match") for _ in range(MOST_PAGES)]
    refusal = pupil.fetch("match")
    assert (refusal.status, f"{MOST_PAGES} pages open" in refusal.text) == (429, True)
    pages[0].close()
    wait_until(lambda: pupil.fetch("match").status == 200, "there is room")


def test_a_large_or_garbled_report_ends_only_its_own_line(pupil):
    large, garbled, other = (pupil.open("replay") for _ in range(3))
    garbled.send_bytes(b'{"widget": 1}')
    large._socket.sock.sendall(b"\x82\xff" + (LARGEST_REPORT + 1).to_bytes(8))  # only a frame's length
    assert wait_until(lambda: garbled.closed_with and large.closed_with, "both are ended") == TOO_BIG
    other.table(lambda state: state["felt"]).send("press", "next")


def test_a_pupil_imports_only_into_their_own_record_and_only_so_much(server, pupil):
    table = pupil.open("progress").table(lambda state: state["upload"])
    assert (table.actions, table.state["form"], "Add a learner" in table.page.html) == ([], [], False)
    for part in range(8):
        table.report("part", part * 10**6, bytes(10**6))
    table.send("open", 8 * 10**6, b"!")
    assert "8 MB" in table.state["notes"][0]["text"]
    table.send("open", 0, Progress(server.home).read().named("At home").text().encode())
    assert table.actions == ["merge", "cancel"]
    table.send("press", "merge")
    record = exported(pupil)
    assert (record["name"].startswith("Pupil"), len(record["answers"])) == (True, 1)


def test_one_class_is_served_once(server, monkeypatch):
    monkeypatch.setenv("HOKM_TUTOR_HOME", str(server.home))
    second = subprocess.run([*TUTOR, "class", "--host", "127.0.0.1", "--no-browser"], capture_output=True, text=True)
    assert (second.returncode, "being served already" in second.stderr) == (2, True)
