# Builds and tests a wheel and a binary for each platform. A tag attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal && rustup default stable

      - name: Build and try the binary
        env:
          TARGET: ${{ matrix.target }}
        run: |
          cargo build --locked --release --bin csp --target-dir build
          build/release/csp sudoku solve 1....4....2.3..4
          mkdir dist "csp-$TARGET"
          cp "build/release/csp$([ "$RUNNER_OS" != Windows ] || echo .exe)" LICENSE README.md "csp-$TARGET"
          tar czf "dist/csp-$TARGET.tar.gz" "csp-$TARGET"

      # On Linux it builds in a container, so that the wheel suits older systems.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --strip --manifest-path python/Cargo.toml --out dist

      - name: Test the wheel
        run: |
          pip install dist/*.whl -r python/tests/requirements.txt
          pytest python/tests

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
