# Runs the conformance suite on real hosts of the systems that `make platforms` only stands in for.
# Each job keeps its certificates, ready to be copied into certificates/.
name: platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  conform:
    name: ${{ matrix.host }}
    runs-on: ${{ matrix.host }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # Each entry of setups is TARGET:SETUP.
          - host: macos-15
            setups: c:native go:go msl:shim msl:metal
          - host: windows-2025
            setups: c:native go:go msl:shim hlsl:dxc hlsl:fxc
          - host: ubuntu-24.04-arm
            setups: c:native c:clang go:go msl:shim
    defaults:
      run:
        shell: bash
    env:
      CGO_ENABLED: "0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Put dxc and fxc of the newest Windows SDK on PATH
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $compilers = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\10.*\x64\dxc.exe"
          ($compilers | Sort-Object FullName | Select-Object -Last 1).DirectoryName >> $env:GITHUB_PATH
      - run: go build -o bin/ ./cmd/isobyte
      - run: bin/isobyte targets --all
      - name: Run the suite
        env:
          SETUPS: ${{ matrix.setups }}
        run: |
          status=0
          for pair in $SETUPS; do
            bin/isobyte conform --target "${pair%:*}" --setup "${pair#*:}" --certificate new-certificates || status=1
          done
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: certificates-${{ matrix.host }}
          path: new-certificates
