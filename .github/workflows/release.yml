# Builds the packages of every platform, and keeps them as the run's artifact. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs a glibc as new as that of the machine that built it.
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: python -m pip install uv
      - run: python distribution/build.py
      - name: Install the tarball, and check a flawed suite with it
        run: |
          cp -R examples/flawed-suite trial
          cd trial
          echo '{}' > package.json
          npm install --offline --no-audit --save-dev ../dist/suitewise-[0-9]*.tgz
          code=0
          npx --offline --no suitewise check > findings.txt || code=$?
          test "$code" = 1
          grep WAIT-102 findings.txt
      - uses: actions/upload-artifact@v4
        with:
          name: platform-${{ matrix.platform }}
          path: dist/suitewise-${{ matrix.platform }}-*
          if-no-files-found: error

  gather:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          pattern: platform-*
          merge-multiple: true
          path: dist
      - run: python -m pip install uv
      - run: python distribution/build.py --launcher-only
      - uses: actions/upload-artifact@v4
        with:
          name: suitewise
          path: dist/suitewise-*
          if-no-files-found: error
