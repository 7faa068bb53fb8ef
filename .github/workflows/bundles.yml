name: Tests and bundles

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    # The Linux tests take their programs from Debian, and install them as root.
    container: ${{ startsWith(matrix.os, 'ubuntu') && 'python:3.11-bookworm' || '' }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - run: python packaging/bootstrap.py test -q -rs -n auto

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            program: dist/coldopen/coldopen
          - os: windows-latest
            program: dist/coldopen/coldopen.com
          - os: macos-latest
            program: dist/Cold Open.app/Contents/MacOS/coldopen
          - os: macos-15-intel
            program: dist/Cold Open.app/Contents/MacOS/coldopen
    runs-on: ${{ matrix.os }}
    # A Linux bundle runs where glibc is no older than the builder's, so this pins it at 2.36.
    container: ${{ startsWith(matrix.os, 'ubuntu') && 'python:3.11-bookworm' || '' }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - run: python packaging/bootstrap.py bundle
      - name: Play, export and draw each game with it
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          for game in agent-down hangover dtyb; do
            "$PROGRAM" demo "$game" -o "$game.coldopen"
            "$PROGRAM" picture "$game.coldopen" -o "$game.png"
            test -s "$game.png"
            for kind in md html pdf docx json; do
              "$PROGRAM" export "$game.coldopen" -o "$game.$kind"
              test -s "$game.$kind"
            done
          done
      - uses: actions/upload-artifact@v4
        with:
          name: coldopen-${{ runner.os }}-${{ runner.arch }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error
