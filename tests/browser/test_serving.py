"""`hokm-tutor` and `hokm-tutor lab` as processes: addresses, ports, who is answered, and stopping."""

import os
import signal
import socket
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tools.driving import PATIENCE_SECONDS, is_alive, wait_until

ON_ANY_PORT = ("--no-browser", "--port", "0")
START = "/voila/render/en/start.ipynb"
KERNEL_LOGO = "/kernelspecs/python3/logo-svg.svg"
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to one process")


def ask(server, path, method="GET", body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    with connection.getresponse() as answer:
        answer.text = answer.read().decode()
    connection.close()
    return answer


def listening(server):
    processes = [psutil.Process(server.process.pid), *server.kernels()]
    return {each.laddr.ip for process in processes for each in process.net_connections() if each.status == "LISTEN"}


def start_kernel(server):
    if token := urlsplit(server.address).query:
        assert ask(server, f"/api/kernels?{token}", "POST", "{}").status == 201
    return wait_until(server.kernels, "a kernel runs")


def test_the_address_leads_to_the_start_page_in_the_chosen_language(start_server):
    server = start_server("--lang", "he", *ON_ANY_PORT, PYTHONIOENCODING="ascii")
    assert server.address == f"http://127.0.0.1:{server.port}/"
    assert ask(server, "/").headers["Location"] == "/voila/render/he/start.ipynb"
    assert '<html lang="he" dir="rtl">' in ask(server, "/nowhere").text


@pytest.mark.parametrize("lang, direction", [("en", "ltr"), ("fa", "rtl"), ("he", "rtl")])
def test_a_page_has_its_language_and_no_code(course, lang, direction):
    answer = ask(course, f"/voila/render/{lang}/start.ipynb")
    assert f'<html lang="{lang}" dir="{direction}">' in answer.text
    assert "model_id" in answer.text
    assert "import " not in answer.text
    assert answer.headers["Content-Security-Policy"].startswith("default-src 'self'")


@pytest.mark.parametrize(
    "path",
    ["/voila/render/en/poker.ipynb", "/voila/tree", "/voila/files/en/start.ipynb", "/voila/api/contents/en", "/tutor/"],
)
def test_nothing_but_the_course_is_served(course, path):
    answer = ask(course, path)
    assert answer.status == 404
    assert "There is no such page." in answer.text
    assert path not in course.output


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"},
    ],
)
def test_what_another_site_asks_for_is_refused(course, headers):
    assert [ask(course, path, **headers).status for path in ("/", START, "/tutor/page.css")] == [403] * 3


def test_localhost_and_a_link_from_another_site_are_answered(course):
    assert ask(course, "/", Host=f"localhost:{course.port}").status == 302
    assert ask(course, "/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 302


@pytest.mark.parametrize(
    "command, files",
    [
        ((), {"/tutor/page.js": "javascript", "/tutor/page.css": "css", "/tutor/icon.svg": "svg"}),
        (("lab",), {"/lab/extensions/hokm-tutor/static/entry.js": "javascript", KERNEL_LOGO: "svg"}),
    ],
    ids=["pages", "lab"],
)
def test_files_keep_their_types_whatever_the_computer_calls_them(start_server, tmp_path, command, files):
    (tmp_path / "types").write_text("text/plain js css svg")  # as some programs leave Windows' registry
    spoil = f"import mimetypes; mimetypes.knownfiles.append({str(tmp_path / 'types')!r})"
    tutor = [sys.executable, "-c", f"{spoil}; from hokm_tutor.cli import main; main()"]
    server = start_server(command=[*tutor, *command, *ON_ANY_PORT])
    for path, kind in files.items():
        assert kind in ask(server, f"{path}?{urlsplit(server.address).query}").headers["Content-Type"]


def test_lab_needs_its_token_whatever_the_users_own_jupyter_says(start_server, tmp_path):
    (tmp_path / "jupyter_server_config.json").write_text('{"IdentityProvider": {"token": ""}}')
    lab = start_server("lab", "--lang", "fa", *ON_ANY_PORT, JUPYTER_CONFIG_PATH=str(tmp_path), JUPYTER_TOKEN="")
    address = urlsplit(lab.address)
    assert address.path == "/lab/tree/fa/start.ipynb"
    assert ask(lab, "/api/contents").status == 403
    assert ask(lab, f"/api/contents?{address.query}").status == 200
    assert ask(lab, f"/api/contents?{address.query}", Host="elsewhere.example").status == 403


@pytest.mark.parametrize("command", [(), ("lab",)], ids=["pages", "lab"])
def test_a_busy_port_is_passed_over(start_server, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        server = start_server(*command, "--no-browser", "--port", str(busy))
        assert f"Port {busy} is not free, so port {server.port} is used." in server.output
        assert ask(server, "/").status == 302


@posix_only
@pytest.mark.parametrize("command", [(), ("lab",)], ids=["pages", "lab"])
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM"])
def test_it_keeps_to_loopback_and_stops_quietly_with_its_kernels(start_server, command, how):
    server = start_server(*command, *ON_ANY_PORT)
    kernels = start_kernel(server)
    assert listening(server) == {"127.0.0.1"}
    assert server.stop(signal.Signals[how]) == 0
    assert not any(map(is_alive, kernels))
    assert server.output.endswith("Press Ctrl-C here to stop.\n")
    assert len(server.output.splitlines()) == 5 + len(command)


def test_a_page_whose_kernel_dies_at_birth_says_so_and_ends(start_server, tmp_path):
    (tmp_path / "ipykernel_launcher.py").write_text("raise SystemExit(1)")
    page = ask(start_server(*ON_ANY_PORT, PYTHONPATH=str(tmp_path)), START).text
    assert "Reload the page to try again." in page
    assert page.rstrip().endswith("</html>")


@posix_only
def test_kernels_do_not_outlive_a_killed_server(start_server, tmp_path):
    server = start_server(*ON_ANY_PORT, TMPDIR=str(tmp_path))
    ask(server, START)
    kernels = server.kernels()
    assert kernels
    server.stop(signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, kernels)), "the kernels have gone")


@posix_only
@pytest.mark.parametrize("command", [(), ("lab",)], ids=["pages", "lab"])
def test_the_browser_is_opened(start_server, tmp_path, command):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])\n")
    browser.chmod(0o700)
    server = start_server(*command, "--port", "0", BROWSER=str(browser), HOME=str(tmp_path))
    address = wait_until(lambda: opened.exists() and opened.read_text(), "the browser is opened")
    if command:  # by way of a private file, since anyone on the machine can read a browser's arguments
        redirect = Path(urlsplit(address).path)
        assert server.address in redirect.read_text(encoding="utf-8")
        assert redirect.parent.stat().st_mode & 0o077 == 0
        assert not str(redirect.relative_to(tmp_path)).startswith("."), "a snap may read nothing hidden in the home"
        server.stop()
        assert not redirect.parent.exists()
    else:
        assert address == server.address
