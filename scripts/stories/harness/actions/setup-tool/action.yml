name: Stand-in for the actions that install Terraform, OpenTofu and Terragrunt
description: Puts the one version of each that TOOLS holds on the PATH.
inputs:
  terraform_version: { description: Only logged, default: '' }
  tofu_version: { description: Only logged, default: '' }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        VERSION: ${{ inputs.terraform_version || inputs.tofu_version }}
      run: |
        mkdir -p "$RUNNER_TEMP/bin"
        for tool in $(cat "$GITHUB_ACTION_PATH/tools"); do
          echo "Asked for $tool $VERSION"
          ln -sf "$TOOLS/bin/$tool" "$RUNNER_TEMP/bin"
        done
        echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
