"""`hokm-tutor site`: build the course as a static site."""

import argparse
from pathlib import Path

from hokm_tutor.locales import LANGUAGES, Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to build it: a new or empty folder")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the language to start in (default: en)")


def run(args: argparse.Namespace) -> None:
    from hokm_tutor.serving.site import build_site

    build_site(args.folder, lang=args.lang)
    print(Message("serving.site.built", folder=str(args.folder)).text(args.lang))
