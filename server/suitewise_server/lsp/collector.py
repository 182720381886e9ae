"""Frees the model that each edit leaves behind, between edits and not in the middle of one."""

import gc

_ALLOCATIONS_PER_FORCED_COLLECTION = 200_000
_WORTH_COLLECTING = 2_000
_WORTH_FREEZING = 12_000
_COLLECTIONS_PER_THAW = 100


class GarbageCollector:
    """Runs Python's collector when the server is idle.

    Long-lived objects, such as the page objects' trees, are frozen so that they are not walked.
    Some of those die later, so now and then all are thawed and looked at again.
    """

    def __init__(self) -> None:
        self._collections = 0
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_PER_FORCED_COLLECTION, 1, 1)

    def collect_if_due(self) -> None:
        if gc.get_count()[0] < _WORTH_COLLECTING:
            return
        has_read_much = gc.get_count()[0] > _WORTH_FREEZING
        gc.collect()
        self._collections += 1
        is_due = self._collections % _COLLECTIONS_PER_THAW == 0
        if is_due or has_read_much:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
