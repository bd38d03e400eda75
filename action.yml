name: Assay
description: Runs Assay's gate on a pull request, with no App to install.
branding:
  icon: check-square
  color: gray-dark

inputs:
  fail-on:
    description: The mildest verdict that fails the job, `escalate` or `reject`. Having no result fails it too. Nothing does where the policy's mode is `advise`.
    default: escalate
  token:
    description: Reads the repository. No sandbox sees it.
    default: ${{ github.token }}

outputs:
  verdict:
    description: PASS, REJECT or ESCALATE. Empty when there is no result.
    value: ${{ steps.check.outputs.verdict }}
  proof:
    description: The review map's grade, one of pinned, same, partly, untested, unmeasured and no-logic.
    value: ${{ steps.check.outputs.proof }}
  summary:
    description: The map in one sentence, such as "31 of 38 changed lines are pinned".
    value: ${{ steps.check.outputs.summary }}
  lines-to-read:
    description: How many changed lines of logic are not pinned.
    value: ${{ steps.check.outputs.lines-to-read }}
  sarif:
    description: The path of the findings and the lines to read, as SARIF 2.1.0.
    value: ${{ steps.check.outputs.sarif }}
  json:
    description: The path of what `assay check --json` printed.
    value: ${{ steps.check.outputs.json }}

runs:
  using: composite
  steps:
    - id: check
      shell: bash
      # Values reach the script through its environment, never through its text.
      env:
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/deploy/action.sh"'
