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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Allow the user namespaces that the end-to-end suite makes
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  chart:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: helm package deploy/chart --destination dist
      - name: Require the tag to name the version
        run: test -f "dist/rollwatch-${GITHUB_REF_NAME#v}.tgz"
      - uses: actions/upload-artifact@v4
        with:
          name: chart
          path: dist
          if-no-files-found: error

  binary-and-image:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sudo apt-get update && sudo apt-get install --yes buildah musl-tools
      - name: Build and pack both
        run: |
          version=${GITHUB_REF_NAME#v}
          stem=dist/rollwatch-$version-linux-$ARCH
          binary=$(deploy/build-image --binary-only)
          "$binary" --version
          E2E_STATIC_BINARY=$binary deploy/build-image "rollwatch:$version"
          mkdir dist
          tar --create --gzip --file "$stem.tar.gz" LICENSE --directory "$(dirname "$binary")" rollwatch
          buildah push "rollwatch:$version" "oci-archive:$stem.oci.tar:rollwatch:$version"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.arch }}
          path: dist
          if-no-files-found: error

  # A draft, for a maintainer to publish. Nothing is pushed to a registry.
  release:
    needs: [chart, binary-and-image]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum rollwatch-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes rollwatch-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
