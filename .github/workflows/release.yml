# On a tag such as v1.2.3, attaches binaries, wheels and the sdist to a GitHub release.
# Started by hand, it builds and tries them, and releases nothing.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # Each runner builds for itself, so that it can also run what it built.
  build:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal
      - name: Compare the tag with the version
        if: github.event_name == 'push'
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: python -m pip install --requirement .github/requirements.txt
      - run: .github/package
      - run: .github/smoke-test dist/*.whl
      - name: Build and try the sdist
        if: matrix.runner == 'ubuntu-24.04'
        run: |
          maturin sdist --out dist
          .github/smoke-test "dist/tercet-$(cargo pkgid tercet | sed 's/.*[@#]//').tar.gz"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  # The only job that may write. It runs none of the project's code.
  release:
    if: github.event_name == 'push'
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          sha256sum tercet-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "tercet ${GITHUB_REF_NAME#v}" \
            --notes "CHANGELOG.md lists the changes." tercet-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
