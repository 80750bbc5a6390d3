name: Stand-in for the actions that install Terraform, OpenTofu and Terragrunt
description: Puts the one version of each that TOOLS holds on the PATH.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        mkdir -p "$RUNNER_TEMP/bin"
        for tool in $(cat "$GITHUB_ACTION_PATH/tools"); do
          ln -sf "$TOOLS/bin/$tool" "$RUNNER_TEMP/bin"
        done
        echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
