"""`suitewise hook`: judges a commit."""

import argparse
import os
import sys

from suitewise.errors import SuitewiseError
from suitewise.git.repository import Repository
from suitewise_hooks.commit.scope import CommitScope


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="judge only these; one with no staged change is judged in full (default: all staged)",
    )
    parser.add_argument("--all", action="store_true", help="let old findings block too")
    parser.add_argument(
        "--since", metavar="REF", help="compare with the merge base of REF instead of HEAD"
    )


def run(args: argparse.Namespace) -> int:
    repository = Repository.find(os.getcwd())
    if repository is None:
        raise SuitewiseError("not in a git repository; 'suitewise check' works without one")
    with CommitScope(repository, args.since) as subject:
        # Imported only now, so that git lists the files while the engine loads.
        from suitewise_hooks.commit.judging import Judge
        from suitewise_hooks.commit.output import tell
        from suitewise_hooks.streams import wants_colour

        with Judge(subject) as judge:
            judgement = judge.judge(args.files, old_blocks=args.all)
            for text in tell(judgement, subject, judge.workspace, wants_colour(sys.stdout)):
                print(text)
    return 1 if judgement.blockers else 0
