"""Works out which commits a push sends, and what they are to be compared with."""

from typing import NamedTuple

from suitewise.git.repository import Repository


class Push(NamedTuple):
    """The commits that lead to `tip`, on their way to the remote's `ref`.

    `bases` are the published commits that they build on, then the one that a forced push replaces.
    There are none where no remote has any of this history.
    """

    ref: str
    tip: str
    bases: list[str]


def pushed(repository: Repository, ref: str, local: str, remote: str | None) -> Push | None:
    """None where `ref` is deleted, or is set to something that a remote already has.

    What any remote-tracking branch holds is published, so a rebase takes no blame for others' work.
    """
    tip = repository.commit(local)
    if tip is None:
        return None
    replaced = [commit] if remote and (commit := repository.commit(remote)) else []
    listed = repository.run("rev-list", "--boundary", tip, "--not", "--remotes", *replaced, "--")
    commits = listed.decode().split()
    if not commits:
        return None
    bases = [commit[1:] for commit in commits if commit.startswith("-")]
    if bases[1:]:
        bases = repository.run("merge-base", "--independent", *bases).decode().split()
    return Push(ref, tip, list(dict.fromkeys([*bases, *replaced])))
