# always_run: a hook filtered by file names is skipped when a commit only deletes.
# verbose: warnings do not fail the commit, and would otherwise be hidden.
- id: discuss-guard
  name: discuss-guard
  description: Refuses a commit whose discussion has moved on with nothing recorded. Counts agent turns and commits.
  entry: discuss-guard check --staged
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-push]
  minimum_pre_commit_version: "3.2.0"
- id: discuss-guard-git
  name: discuss-guard (git clock)
  description: The same, counting commits only, so that it gives what CI will give.
  entry: discuss-guard check --staged --clock git
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-push]
  minimum_pre_commit_version: "3.2.0"
