"""`suitewise hook`: judges a commit or a push."""

import argparse
import os
from collections.abc import Sequence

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
    parser.add_argument(
        "--pre-push",
        action="store_true",
        help="judge the commits that git names on standard input, as it does to a pre-push hook",
    )


def run(args: argparse.Namespace) -> int:
    repository = Repository.find(os.getcwd())
    if repository is None:
        raise SuitewiseError("not in a git repository; 'suitewise check' works without one")
    if not (args.pre_push or os.environ.get("PRE_COMMIT_LOCAL_BRANCH")):
        return _judge(CommitScope(repository, args.since), args.files, args.all)
    from suitewise_hooks.commit.pushes import pushes_of_pre_commit, pushes_on_input

    pushes = (pushes_on_input if args.pre_push else pushes_of_pre_commit)(repository)
    # The arguments of git's hook are the remote's name and address, not files.
    names = [] if args.pre_push else args.files
    codes = [_judge(CommitScope(repository, args.since, push), names, args.all) for push in pushes]
    return max(codes, default=0)


def _judge(scope: CommitScope, names: Sequence[str], old_blocks: bool) -> int:
    with scope:
        # Imported only now, so that git lists the files while the engine loads.
        from suitewise.baseline.change import Change
        from suitewise.baseline.checked import CheckedFiles
        from suitewise.workspace import Workspace
        from suitewise_hooks.commit.output import hook_text
        from suitewise_hooks.commit.paths import named_paths, own_paths, pushed_paths
        from suitewise_rules import RULES

        top = scope.repository.top
        # Only a blocker is shown with its fix.
        now = CheckedFiles(
            lambda files: Workspace(top, RULES, files=files, fixes="failing"), scope.files.wait()
        )
        changed = own_paths(scope)
        if scope.push:
            paths = pushed_paths(scope, names)
        else:
            paths = set(named_paths(scope, now.workspace, names)) if names else changed
        judgement = Change(now, scope.parents, scope.files_at, scope.files.holding).judge(
            paths, changed, old_blocks=old_blocks, compares_all=scope.compares_all
        )
        for text in hook_text(judgement, scope, changed, now.workspace):
            print(text)
    return 1 if judgement.blockers else 0
