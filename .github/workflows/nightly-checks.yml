name: Nightly checks

on:
  schedule:
    - cron: '47 1 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.part }}
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init # Tests that kill processes need somebody to reap them.
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        part: [mutants, searches, device-pass, back-ends, sanitizers, coverage, lint, headers, amd, machine-code, nvidia, fetched]
    env:
      LANEWISE_CI_CACHE: /var/cache/lanewise-ci
    steps:
      - uses: actions/checkout@v4

      - name: Keep what the compilers and clang-tidy have done
        uses: actions/cache@v4
        with:
          path: |
            /var/cache/lanewise-ci/ccache
            /var/cache/lanewise-ci/tidy
          key: ${{ matrix.part }}-${{ github.sha }}
          restore-keys: ${{ matrix.part }}-

      - name: Install the certificates that micromamba needs
        if: matrix.part == 'amd' || matrix.part == 'nvidia'
        run: apt-get -qq update && apt-get -q install --yes --no-install-recommends ca-certificates

      - name: Install micromamba, without which clang 20 and nvcc are skipped
        if: matrix.part == 'amd' || matrix.part == 'nvidia'
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none

      - run: ci/nightly ${{ matrix.part }}
