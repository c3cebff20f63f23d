name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Allow the user namespaces that the end-to-end suite makes
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  binary:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04, packages: musl-tools libllvmlibc-19-dev}
          - {arch: arm64, runner: ubuntu-24.04-arm, packages: musl-tools}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sudo apt-get update && sudo apt-get install --yes ${{ matrix.packages }}
      - name: Build, and require the tag to name the version
        run: |
          binary=$(scripts/build-static)
          test "$("$binary" --version)" = "rollwatch ${GITHUB_REF_NAME#v}"
          cp "$binary" rollwatch
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.arch }}
          path: rollwatch
          if-no-files-found: error

  # A draft, for a maintainer to publish. Nothing is pushed to a registry, and no compiler runs beside the key.
  release:
    needs: binary
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: binaries
      - name: Allow the user namespace that buildah makes
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: make tools
      - run: scripts/release env://COSIGN_PRIVATE_KEY dist binaries/{amd64,arm64}/rollwatch
        env:
          COSIGN_PRIVATE_KEY: ${{ secrets.COSIGN_PRIVATE_KEY }}
          COSIGN_PASSWORD: ${{ secrets.COSIGN_PASSWORD }}
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
