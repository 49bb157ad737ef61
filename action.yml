name: discuss-guard
description: Fails when a design discussion has moved on without its decisions being recorded.
branding:
  icon: message-square
  color: blue

inputs:
  clock:
    description: git, auto or mtime. Only git means much in a fresh checkout.
    default: git
  base:
    description: Check the discussions that changed since the merge base with this ref. By default, from the event.
    default: ""
  all:
    description: Check every discussion.
    default: "false"
  strict:
    description: Fail on warnings too.
    default: "false"
  threshold:
    description: Use this as stale_threshold.
    default: ""
  fail:
    description: Whether findings fail the step. Being unable to check always does.
    default: "true"
  working-directory:
    description: The folder from which the workspace is looked for.
    default: .

outputs:
  passed:
    description: true or false, whatever `fail` is.
    value: ${{ steps.check.outputs.passed }}
  errors:
    description: The number of findings at error severity.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of findings at warning severity.
    value: ${{ steps.check.outputs.warnings }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.check.outputs.report }}
  summary:
    description: The path of the step summary's Markdown, for posting as a comment.
    value: ${{ steps.check.outputs.summary }}

runs:
  using: composite
  steps:
    - id: check
      shell: bash
      env:
        INPUT_CLOCK: ${{ inputs.clock }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ALL: ${{ inputs.all }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_FAIL: ${{ inputs.fail }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
      run: |
        if [ "$RUNNER_OS" = Windows ]; then python=python; else python=python3; fi
        "$python" -I "$GITHUB_ACTION_PATH/scripts/run_action.py"
