# Goes with one-job.yml. Applies a merge, tells its pull request what happened, and checks that the
# cloud holds what the plan said.
name: Apply and confirm

on:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: apply
  # queue: max # Turn this on for github.com, or a newer merge cancels an apply that waits.

jobs:
  apply:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    defaults:
      run:
        shell: bash # Named, so that a pipe fails when its first command does.
    steps:
      - uses: actions/checkout@v7
      # Add your cloud login here.
      - uses: hashicorp/setup-terraform@v4
        with:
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
          name: prod # Approvals are tied to it: keep it as in one-job.yml.
          plan: plan.json
          log: plan.log
      - name: Apply
        id: apply
        run: terraform apply -input=false tfplan 2>&1 | tee apply.log
      - uses: OWNER/plangate@v1
        if: always() && steps.apply.outcome != 'skipped'
        with:
          mode: outcome
          name: prod
          plan: plan.json
          log: apply.log
      - name: Read back what is live
        run: |
          terraform plan -input=false -refresh-only -out=tfplan-live
          terraform show -json tfplan-live > live.json
      - uses: OWNER/plangate@v1
        with:
          mode: confirm
          name: prod
          plan: plan.json
          live: live.json
