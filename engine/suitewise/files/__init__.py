"""Where bytes come from: the disk, unsaved buffers, git."""
