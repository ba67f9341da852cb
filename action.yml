name: Install specsweep
description: Puts specsweep on the PATH of a Linux or macOS runner. It brings its own Java, which no other step sees.

inputs:
  version:
    description: The release to install, such as 0.4.0. The default is the version of this action.
  repository:
    description: The public repository that has the release, as OWNER/NAME. The default is the repository of this action.
  tarball:
    description: The path of a release's tarball, to install instead of downloading one.

runs:
  using: composite
  steps:
    - shell: sh
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        VERSION: ${{ inputs.version }}
        # GitHub fills in action_repository here, and leaves it empty in "run".
        REPOSITORY: ${{ inputs.repository || github.action_repository }}
        TARBALL: ${{ inputs.tarball }}
