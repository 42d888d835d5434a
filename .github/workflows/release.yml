# Builds the release archives, and checks that the command in each makes and exports a game.
name: Release archives

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, so that its programs run on any later one.
        system: [ubuntu-22.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: |
          rustup update stable
          rustup target add wasm32-unknown-unknown
      - run: scripts/release
      - name: Try the archive
        run: |
          mkdir trial
          tar -xzf dist/*.tar.gz -C trial --strip-components 1
          trial/crescent new "$RUNNER_TEMP/islands"
          trial/crescent export web "$RUNNER_TEMP/islands"
      - uses: actions/upload-artifact@v5
        with:
          name: crescent-${{ matrix.system }}
          path: dist/*.tar.gz
          if-no-files-found: error
