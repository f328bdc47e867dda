"""`hokm-tutor`: serve the course."""

import argparse

from hokm_tutor.cli.files import add_lessons_flag
from hokm_tutor.locales import LANGUAGES

_HIGHEST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the language to start in (default: en)")
    parser.add_argument("--port", type=_port, metavar="N", help="the port to try first; 0 takes any free one")
    parser.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    add_lessons_flag(parser)


def run(args: argparse.Namespace) -> None:
    from hokm_tutor.course.folders import lessons_folder
    from hokm_tutor.serving.pages import serve_pages

    serve_pages(lessons_folder(), lang=args.lang, port=args.port, open_browser=not args.no_browser)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= len(str(_HIGHEST_PORT)) and int(text) <= _HIGHEST_PORT):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {_HIGHEST_PORT}")
    return int(text)
