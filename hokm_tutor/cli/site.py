"""`hokm-tutor site`: build the course as a static site."""

import argparse
import sys
from pathlib import Path

from hokm_tutor.cli.files import add_lessons_flag
from hokm_tutor.locales import LANGUAGES, Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to build it: a new or empty folder")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the language to start in (default: en)")
    add_lessons_flag(parser)


def run(args: argparse.Namespace) -> None:
    from hokm_tutor.course.lessons.own import lesson_files
    from hokm_tutor.course.lessons.proofreading import proofread
    from hokm_tutor.serving.site import build_site

    for path in lesson_files():  # a broken lesson is better refused here than found by a class
        for doubt in proofread(path):
            print(doubt.text(args.lang), file=sys.stderr)
        print(Message("own.in_site", name=path.stem).text(args.lang))
    build_site(args.folder, lang=args.lang)
    print(Message("serving.site.built", folder=str(args.folder)).text(args.lang))
