name: Nightly fuzz

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
    inputs:
      seconds:
        description: How long each shard fuzzes
        type: number
        default: 3000

permissions:
  contents: read

jobs:
  fuzz:
    name: Shard ${{ matrix.shard }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4

      - name: Fetch the cases that failed on earlier nights
        uses: actions/cache/restore@v4
        with:
          path: lanewise-corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.shard }}-

      - name: Build and fuzz
        env:
          FUZZ_SECONDS: ${{ inputs.seconds || 3000 }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: ci/verify --seed "$GITHUB_RUN_ID" --seconds "$FUZZ_SECONDS" --shard "$SHARD" --junit junit.xml

      - name: Keep the failing cases for later nights
        if: ${{ failure() && hashFiles('lanewise-corpus/*.case') != '' }}
        uses: actions/cache/save@v4
        with:
          path: lanewise-corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Upload the report and the failing cases
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: fuzz-${{ matrix.shard }}-${{ github.run_attempt }}
          path: |
            junit.xml
            lanewise-corpus/
