# `files` is a little wider than what suitewise checks; it passes over the rest by name.
# `types` would miss .mts and .cts, and its default leaves out symbolic links.
# After `--`, a file name that starts with a dash stays a file name.
# `require_serial` gives one run the whole commit, and `always_run` a commit that only deletes.
# Without `verbose`, pre-commit hides all that a passing hook says, such as new warnings.
- id: suitewise
  name: suitewise
  description: Blocks invalid suppressions and quality fields, and the findings that a commit introduces.
  entry: suitewise hook
  args: [--]
  language: python
  files: '(?i)\.([cm]?[jt]s|[jt]sx|jsonl|feature|ya?ml)$|(docker|container|jenkins)file[^/]*$|(suitewise|qaiq)\.config\.json$'
  types: []
  require_serial: true
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
- id: suitewise-all
  name: suitewise (old findings too)
  description: Blocks every finding in the files of a commit, old or new.
  entry: suitewise hook --all
  args: [--]
  language: python
  files: '(?i)\.([cm]?[jt]s|[jt]sx|jsonl|feature|ya?ml)$|(docker|container|jenkins)file[^/]*$|(suitewise|qaiq)\.config\.json$'
  types: []
  require_serial: true
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
