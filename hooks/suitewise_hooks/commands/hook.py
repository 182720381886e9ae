"""`suitewise hook`: judges a commit."""

import argparse
import os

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
    with CommitScope(repository, args.since) as scope:
        # Imported only now, so that git lists the files while the engine loads.
        from suitewise.baseline.change import Change
        from suitewise.baseline.checked import CheckedFiles
        from suitewise.workspace import Workspace
        from suitewise_hooks.commit.output import hook_text
        from suitewise_hooks.commit.paths import changed_paths, named_paths
        from suitewise_rules import RULES

        now = CheckedFiles(
            lambda files: Workspace(repository.top, RULES, files=files), scope.files.wait()
        )
        changed = changed_paths(scope)
        paths = set(named_paths(scope, now.workspace, args.files)) if args.files else changed
        judgement = Change(now, scope.parents, scope.files_at).judge(
            paths, changed, old_blocks=args.all, compares_all=scope.compares_all
        )
        for text in hook_text(judgement, scope, changed, now.workspace):
            print(text)
    return 1 if judgement.blockers else 0
