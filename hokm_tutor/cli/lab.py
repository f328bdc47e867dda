"""`hokm-tutor lab`: open the learner's own notebooks."""

import argparse

from hokm_tutor.cli.serve import add_arguments

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> None:
    from hokm_tutor.serving.lab import serve_lab

    serve_lab(lang=args.lang, port=args.port, open_browser=not args.no_browser)
