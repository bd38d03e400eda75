# The GitHub App's manifest: what it may do, and what it hears about.
name: Assay
description: Lets a coding agent's patch become a pull request only on evidence that it gathered itself.
public: false

default_events:
  - issues
  - issue_comment

default_permissions:
  # Who has write access.
  metadata: read
  # Reading the code and the policy. Write is used only with a permit, for one commit on a new branch.
  contents: write
  # A task's one comment.
  issues: write
  # Opening the pull request.
  pull_requests: write
  # Add `workflows: write` only if approved drafts may change .github/workflows.
