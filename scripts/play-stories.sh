#!/usr/bin/env bash
# Plays the workflows that `plangate init` writes under act, with real Terraform and a stand-in
# GitHub. A story is a file in scripts/stories. Without names, all of them are played.
#
#   TOOLS=/path/to/environment [PLANGATE_DIST=dist] scripts/play-stories.sh [STORY...]
#
# It needs Node 24, `npm ci`, and act on the PATH or in TOOLS.
# As it starts, act asks the kernel for a route to 8.8.8.8. That sends nothing, and here it fails.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/lib/sandbox.sh
source "$ROOT/scripts/lib/sandbox.sh"
PLANGATE_DIST=$(cd "${PLANGATE_DIST:-$ROOT/dist}" && pwd)
isolate PLANGATE_DIST "$@"

export ACT
if ! ACT=$(PATH=$PATH:$TOOLS/bin command -v act); then
  echo 'act is missing. Add it to TOOLS, from conda-forge.' >&2
  exit 2
fi
if [ "$(node -p 'parseInt(process.versions.node)')" -lt 24 ]; then
  echo 'The stories need Node 24, which runs the stand-in GitHub as it is.' >&2
  exit 2
fi

# Both tools find the providers of TOOLS under their own registry's name.
mkdir "$WORK/providers"
for registry in registry.terraform.io registry.opentofu.org; do
  cp -rs "$TOOLS/plugins/registry.terraform.io" "$WORK/providers/$registry"
done
echo "provider_installation { filesystem_mirror { path = \"$WORK/providers\" } }" >"$TF_CLI_CONFIG_FILE"

exec node "$ROOT/scripts/stories/harness/play.js" "$@"
