# Plans again after the merge, and applies only if that plan needs no further approval.
name: Apply

on:
  push:
    branches:
      - main
  workflow_dispatch:
    inputs:
      since:
        description: The last commit that was applied, to catch up after a failed run
      pull-request:
        description: A merged pull request that holds the approvals
      allow-rollback:
        description: Apply even if a later commit has changed the same root
        type: boolean

permissions: {}

jobs:
  select:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      # Not a root with no backend, with unlisted workspaces, or that depends on another.
      roots: ${{ steps.select.outputs.roots-to-apply }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: OWNER/plangate@v1
        id: select
        with:
          mode: select
          since: ${{ inputs.since }}

  apply:
    name: apply ${{ matrix.root.name }}
    needs: select
    if: needs.select.outputs.roots != '[]'
    strategy:
      fail-fast: false
      matrix:
        root: ${{ fromJSON(needs.select.outputs.roots) }}
    runs-on: ubuntu-latest
    # Keep write credentials in the environment, and limit it to the branch above.
    environment: ${{ matrix.root.environment || 'production' }}
    concurrency:
      group: apply-${{ matrix.root.name }}
      # queue: max # Turn this on for github.com, or a newer merge cancels an apply that waits.
    permissions:
      contents: read
      pull-requests: write
    env:
      TF_WORKSPACE: ${{ matrix.root.workspace }}
      TF_CLI_ARGS_init: ${{ matrix.root.init-args }}
      TF_CLI_ARGS_plan: ${{ matrix.root.plan-args }}
    defaults:
      run:
        shell: bash # Named, so that a pipe fails when its first command does.
        working-directory: ${{ matrix.root.dir }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Log in to your cloud here. OIDC needs `id-token: write` above.
      - uses: hashicorp/setup-terraform@v4
        if: matrix.root.tool == 'terraform'
        with:
          terraform_version: ${{ matrix.root.version || 'latest' }}
          terraform_wrapper: false
      - name: Plan
        run: |
          terraform init -input=false 2>&1 | tee plan.log
          terraform plan -input=false -out=tfplan 2>&1 | tee -a plan.log
          terraform show -json tfplan > plan.json
      - uses: OWNER/plangate@v1
        if: ${{ !cancelled() }} # After a failed plan, this tells the pull request why.
        with:
          mode: verify
          name: ${{ matrix.root.name }}
          plan: ${{ matrix.root.dir }}/plan.json
          log: ${{ matrix.root.dir }}/plan.log
          since: ${{ inputs.since }}
          pull-request: ${{ inputs.pull-request }}
          allow-rollback: ${{ inputs.allow-rollback }}
      - name: Apply what was verified
        id: apply
        run: |
          terraform apply -input=false tfplan 2>&1 | tee apply.log
      - uses: OWNER/plangate@v1
        if: always() && steps.apply.outcome != 'skipped'
        with:
          mode: outcome
          name: ${{ matrix.root.name }}
          plan: ${{ matrix.root.dir }}/plan.json
          log: ${{ matrix.root.dir }}/apply.log
          since: ${{ inputs.since }}
          pull-request: ${{ inputs.pull-request }}
