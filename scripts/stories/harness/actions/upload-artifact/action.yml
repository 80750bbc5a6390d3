name: Stand-in for actions/upload-artifact
description: Copies a file, or what a folder holds, to where the stand-in GitHub finds it.
inputs:
  name: { description: The artifact's name, default: artifact }
  path: { description: One file or folder, required: true }
  overwrite: { description: Whether the name may be taken, default: 'false' }
  if-no-files-found: { description: '`error` fails the step', default: warn }
  matrix:
    { description: What tells the entries of a matrix apart, default: '${{ toJSON(matrix) }}' }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        FROM: ${{ inputs.path }}
        OVERWRITE: ${{ inputs.overwrite }}
        IF_NONE: ${{ inputs.if-no-files-found }}
        MATRIX: ${{ inputs.matrix }}
      run: |
        NAME=${NAME/JOB_INDEX/$(cksum <<< "$MATRIX" | cut -d ' ' -f 1)}
        if [[ $NAME == *[\"\:\<\>\|*?\\/]* ]]; then echo "::error::The name $NAME is not valid"; exit 1; fi
        if [ -z "$FROM" ]; then echo '::error::Input required and not supplied: path'; exit 1; fi
        if [ ! -e "$FROM" ]; then echo "No files were found at $FROM"; [ "$IF_NONE" != error ]; exit; fi
        to=$STORY/artifacts/$GITHUB_RUN_ID/$NAME
        if [ "$OVERWRITE" = true ]; then rm -rf "$to"; fi
        mkdir -p "$(dirname "$to")"
        mkdir "$to"
        if [ -d "$FROM" ]; then cp -r "$FROM/." "$to"; else cp "$FROM" "$to"; fi
