name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  # The oldest Rust that Cargo.toml allows. A newer one would also bring new lints unasked.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, script: .ci/run }
          - { runner: macos-15, script: scripts/test }
          - { runner: windows-2025, script: scripts/test }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal --component clippy,rustfmt
      # The runners come with the C++ compiler, the JDK and the browser that the tests need.
      - if: runner.os == 'Linux'
        run: echo "CHROMIUM=google-chrome" >> "$GITHUB_ENV"
      - if: runner.os == 'macOS'
        run: echo "CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" >> "$GITHUB_ENV"
      - run: ${{ matrix.script }}
