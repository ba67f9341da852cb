# Add this to .pre-commit-config.yaml. It takes specsweep from the PATH.
repos:
  - repo: local
    hooks:
      - id: specsweep-gate
        name: specsweep gate record
        language: system
        entry: specsweep gate record
        pass_filenames: false
        files: '^record/'
