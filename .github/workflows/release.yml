# A tag such as v0.2.0 becomes a draft release, with an archive for each system and the web folder.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      matrix:
        include:
          # An old container, since a binary needs the C library's symbols as they were when it was linked.
          - { system: linux-x86_64, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: windows-x86_64, runner: windows-latest }
          - { system: macos-arm64, runner: macos-latest }
          - { system: web, runner: ubuntu-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      NAME: hashlife-${{ github.ref_name }}-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the program, and run it once
        if: matrix.system != 'web'
        run: |
          cargo install --locked --path . --root installed
          mv installed/bin "$NAME"
          .ci/licences host-tuple > "$NAME/licences.txt"
          "$NAME/hashlife" run --gun --gens 1e12 | grep 166666666713

      - uses: mamba-org/setup-micromamba@v2
        if: matrix.system == 'web'

      - name: Build the web folder
        if: matrix.system == 'web'
        run: |
          sudo apt-get update -qq && sudo apt-get install -qq libdeflate-tools
          .ci/web-build "$NAME"

      - name: Pack it
        run: |
          cp -R README.md docs "$NAME"
          mkdir archive
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archive/$NAME.zip" "$NAME"
          else
            tar -czf "archive/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: archive/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
