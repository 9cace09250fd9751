name: wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  check:
    name: make test lint test-oldest
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make test lint test-oldest

  package:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04 }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm }
          - { name: macos-arm64, runner: macos-15 }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-2025 }
          - { name: sdist, runner: ubuntu-24.04 }
    steps:
      - uses: actions/checkout@v5
      # One abi3 wheel serves every Python from 3.11 on, so it is tested on an old and a new one.
      - uses: actions/setup-python@v6
        id: oldest
        with:
          python-version: "3.11"
      - uses: actions/setup-python@v6
        id: newest
        with:
          python-version: "3.x"
      - name: Build the wheel
        if: matrix.name != 'sdist'
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - name: Build the sdist
        if: matrix.name == 'sdist'
        uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Install it and run the tests
        env:
          OLDEST: ${{ steps.oldest.outputs.python-path }}
          NEWEST: ${{ steps.newest.outputs.python-path }}
        run: |
          for python in "$OLDEST" "$NEWEST"; do
            "$python" -m pip install --upgrade "pip>=25.1"
            "$python" -m pip install --group test dist/*
            "$python" -m pytest
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error
