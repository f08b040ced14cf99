name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  wine:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: make test-windows

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: |
          git clone --depth 1 --branch 4.0.9 https://github.com/emscripten-core/emsdk "$RUNNER_TEMP/emsdk"
          "$RUNNER_TEMP/emsdk/emsdk" install 4.0.9
          "$RUNNER_TEMP/emsdk/emsdk" activate 4.0.9
          echo "$RUNNER_TEMP/emsdk/upstream/emscripten" >>"$GITHUB_PATH"
      - run: make test-web
        env:
          CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/runtimes/web
          if-no-files-found: error

  desktops:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked --workspace --no-fail-fast

  workflows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
      - run: PATH="$(go env GOPATH)/bin:$PATH" make lint-workflows

  players:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, since a player runs only where glibc is as new as where it was built.
          - { system: linux, os: ubuntu-22.04, file: player }
          - { system: windows, os: windows-2025, file: player.exe }
          - { system: macos, os: macos-15, file: player }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.system == 'linux'
        run: .ci/install run
      - run: cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/release/${{ matrix.file }}
          if-no-files-found: error

  release:
    needs: [linux, wine, web, desktops, workflows, players]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target/runtimes
      - run: .ci/install run
      - run: chmod +x target/runtimes/linux/player && .ci/archive target/runtimes dist
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
