"""`suitewise mcp [ROOT…]`: the MCP server."""

import argparse
import os

from suitewise_hooks.extras import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "roots",
        nargs="*",
        metavar="ROOT",
        help="the only folders that the server reads (default: the working directory)",
    )


def run(args: argparse.Namespace) -> int:
    require("mcp")
    from suitewise_server.mcp.server import build_server

    build_server(args.roots or [os.getcwd()]).run("stdio")
    return 0
