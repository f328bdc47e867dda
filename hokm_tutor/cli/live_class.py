"""`hokm-tutor class`: serve the course to a room."""

import argparse
from ipaddress import IPv4Address

from hokm_tutor.cli import serve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    serve.add_arguments(parser)
    parser.add_argument(
        "--host",
        type=_address,
        metavar="ADDRESS",
        help="which of this computer's addresses to serve on (default: the likeliest); 127.0.0.1 lets nobody else in",
    )
    parser.add_argument("--name", metavar="CLASS", help="keep this class apart from your others, under this name")


def run(args: argparse.Namespace) -> None:
    from hokm_tutor.course.folders import lessons_folder
    from hokm_tutor.serving.live.server import serve_class

    serve_class(
        lessons_folder(),
        name=args.name,
        host=args.host,
        lang=args.lang,
        port=args.port,
        open_browser=not args.no_browser,
    )


def _address(text: str) -> str:
    try:
        return "127.0.0.1" if text == "localhost" else str(IPv4Address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address such as 192.168.1.20") from None
