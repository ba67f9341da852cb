# Add this to .pre-commit-config.yaml. It takes specsweep from the PATH.
repos:
  - repo: local
    hooks:
      - id: specsweep-gate
        name: specsweep gate
        language: system
        entry: specsweep gate
        pass_filenames: false
        files: '(\.md$|^record/)'
