"""`suitewise lsp`: the language server."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="accepted and ignored: stdio is the only transport"
    )


def run(args: argparse.Namespace) -> int:
    from suitewise_server.lsp.stdio import serve

    return serve()
