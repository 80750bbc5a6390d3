name: Stand-in for actions/checkout
description: Fetches as much history as the real one would, from the story's repository.
inputs:
  ref: { description: What to check out, default: '' }
  fetch-depth: { description: '0 fetches all branches in full', default: '1' }
  persist-credentials: { description: Whether later steps can fetch, default: 'true' }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        REF: ${{ inputs.ref || github.sha }}
        DEPTH: ${{ inputs.fetch-depth }}
        PERSIST: ${{ inputs.persist-credentials }}
      run: |
        git init --quiet
        git remote add origin "file://$STORY/repository"
        if [ "$DEPTH" = 0 ]; then
          git fetch --quiet origin
          git fetch --quiet origin "$REF"
        else
          git fetch --quiet --depth "$DEPTH" origin "$REF"
        fi
        git checkout --quiet --detach FETCH_HEAD
        if [ "$PERSIST" = false ]; then git remote set-url origin "file://$STORY/no-credentials"; fi
