"""Real servers and a real browser. A page fails its test if it logs an error or asks another machine for anything."""

import os
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from hokm_tutor.course.lessons.reading import read_lesson
from tools.driving import BROWSER_VARIABLE, LAPTOP, PATIENCE_SECONDS, TUTOR, Server, find_chromium, open_chromium

ON_ANY_PORT = ("--no-browser", "--port", "0")
WINDOW = {"width": 1280, "height": 900}
# The tests install the static site's kernel. Any Lab beside it tries to load it, even when disabled, and logs this.
LITE_IN_LAB = "Shared module @jupyterlite/services doesn't exist"
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def pytest_itemcollected(item):
    """A server of its own, and a browser that has not seen it, cost a test several times what the shared ones do."""
    if "start_server" in item.fixturenames and not item.get_closest_marker("quick"):
        item.add_marker("slow")


# Not for the whole session: Playwright keeps an event loop running, which other tests should not find.
@pytest.fixture(scope="package")
def browser(lacking):
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("HOKM_TUTOR_NEED_BROWSER") else lacking
        give_up(f"no Chromium on PATH or in {BROWSER_VARIABLE}")
    with open_chromium() as chromium:
        yield chromium


@pytest.fixture
def start_server():
    """Starts `hokm-tutor *arguments`, or any `command=`, on this test's own learner's folder."""
    with ExitStack() as running:

        def start(*arguments, command=None, **environment):
            home = Path(os.environ["HOKM_TUTOR_HOME"])
            return running.enter_context(Server(command or [*TUTOR, *arguments], home, **environment))

        yield start


@pytest.fixture(scope="session")
def shared_course(tmp_path_factory):
    with Server([*TUTOR, *ON_ANY_PORT], tmp_path_factory.mktemp("learner")) as server:
        yield server


@pytest.fixture
def course(shared_course, monkeypatch):
    """`hokm-tutor` with no progress yet. The test's own `Progress()` is the one that the pages use."""
    for file in shared_course.home.glob("progress*"):
        file.unlink()
    monkeypatch.setenv("HOKM_TUTOR_HOME", str(shared_course.home))
    return shared_course


@pytest.fixture
def lab(start_server):
    """`hokm-tutor lab` for a new learner."""
    return start_server("lab", *ON_ANY_PORT)


@pytest.fixture(scope="package")
def heard():
    return []


@pytest.fixture
def complaints(heard):
    """What the pages logged as errors or asked of other machines. A test that causes one on purpose removes it."""
    heard.clear()
    return heard


def watched_context(browser, complaints, options):
    def note_address(url):
        address = urlsplit(url)
        if address.scheme not in ("data", "blob", "about") and address.hostname not in ("127.0.0.1", LAPTOP):
            complaints.append(f"asked for {url}")

    def note_message(message):
        if message.type == "error" and LITE_IN_LAB not in message.text:
            complaints.append(f"{message.text} at {message.location['url']}")

    context = browser.new_context(**{"viewport": WINDOW, **options})
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.on("request", lambda request: note_address(request.url))
    context.on("console", note_message)
    context.on("weberror", lambda event: complaints.append(f"uncaught: {event.error}"))
    context.on("page", lambda page: page.on("websocket", lambda socket: note_address(socket.url)))
    return context


@pytest.fixture
def new_page(browser, complaints):
    """Opens a watched page. Takes Playwright's context options, such as `viewport` and `has_touch`."""
    with ExitStack() as contexts:
        yield lambda **options: contexts.enter_context(watched_context(browser, complaints, options)).new_page()


@pytest.fixture(scope="package")
def kept_tab(browser, heard):
    with watched_context(browser, heard, {}) as context:
        yield context.new_page()


@pytest.fixture
def same_tab(kept_tab, complaints):
    """The tests go on in one tab, as a learner does. It has the scripts compiled, which halves the cost of a page.

    A test that closes its page, or gives it a script, a route or a listener, takes `new_page`.
    """

    def tab(viewport=WINDOW, reduced_motion="no-preference", color_scheme="light"):
        kept_tab.set_viewport_size(viewport)
        kept_tab.emulate_media(media="null", reduced_motion=reduced_motion, color_scheme=color_scheme)
        return kept_tab

    yield tab
    for opened in kept_tab.context.pages[1:]:
        opened.close()
    if kept_tab.url.startswith("http"):
        kept_tab.evaluate("localStorage.clear(), sessionStorage.clear()")
    kept_tab.goto("about:blank")  # or its bots would play on into the next test
    kept_tab.mouse.move(0, 0)
    kept_tab.context.clear_cookies()


@pytest.fixture
def page(request, complaints):
    """The same tab on the shared course, and a new page for a test that starts its own server."""
    open_tab = request.getfixturevalue("same_tab" if "course" in request.fixturenames else "new_page")
    return open_tab(reduced_motion="reduce")  # with no graphics card, the loading page's pulse costs seconds


@pytest.fixture
def solve_drills():
    """Solves, on a lesson's open page, its first few drills that ask for a card. Returns their ids."""

    def solve(page, lesson, count):
        table = page.locator(".hk-table[aria-busy=false]:has(.hk-stops):visible")
        drills = enumerate(read_lesson(lesson).drills)
        plain = [(place, drill) for place, drill in drills if not (drill.watch or drill.question.ask)][:count]
        for place, drill in plain:
            stop = table.locator(f"[data-action='go:{place}']")
            stop.click()
            table.locator(f"button[data-card='{drill.question.answers[0]}']:enabled").press("Enter")
            expect(stop).to_have_attribute("data-solved", "")
        return {drill.id for _, drill in plain}

    return solve


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Judge the complaints as the test ends, before the servers stop and the pages start to miss them."""
    result = yield
    if complaints := getattr(item, "funcargs", {}).get("complaints"):
        pytest.fail("\n".join(complaints), pytrace=False)
    return result
