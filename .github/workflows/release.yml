# Runs the tests, and builds and self-tests each installer, on its own system. A tag such as v1.2.0
# also publishes them. docs/development/releasing.md lists the settings that switch signing on.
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

env:
  PIP_CONSTRAINT: packaging/requirements.txt

jobs:
  # Apart from the builds, so that a failing test stops the release but leaves an installer to try.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.13", check-latest: true}
      - run: python packaging/bootstrap.py test

  linux:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    # A build needs the glibc that it was made with: Debian 12's is 2.36, and the runner's 2.39.
    container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: python packaging/bootstrap.py release
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "$(dist/hexdesk/hexdesk --version)" = "hexdesk ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with: {name: "${{ matrix.os }}", path: dist/*.tar.gz, if-no-files-found: error}

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.13", check-latest: true}
      - run: |
          choco install nsis --no-progress -y
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - run: python packaging/bootstrap.py release freeze
      - name: Install the signer
        if: vars.SIGNING_ACCOUNT != ''
        shell: pwsh
        run: Install-Module ArtifactSigning -RequiredVersion 0.1.20 -Repository PSGallery -Force
      - name: Make the installer, signed if there is an account
        env:
          SIGNING_ENDPOINT: ${{ vars.SIGNING_ENDPOINT }}
          SIGNING_ACCOUNT: ${{ vars.SIGNING_ACCOUNT }}
          SIGNING_PROFILE: ${{ vars.SIGNING_PROFILE }}
          AZURE_TENANT_ID: ${{ secrets.AZURE_TENANT_ID }}
          AZURE_CLIENT_ID: ${{ secrets.AZURE_CLIENT_ID }}
          AZURE_CLIENT_SECRET: ${{ secrets.AZURE_CLIENT_SECRET }}
        run: python packaging/release.py wrap
      - name: Install it, and self-test what was installed
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe) /S -Wait
          & "$env:LOCALAPPDATA\Programs\hexdesk\hexdesk.com" --self-test
      - uses: actions/upload-artifact@v7
        with: {name: windows, path: dist/*-setup.exe, if-no-files-found: error}

  macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: macos-15, chip: arm64}
          - {os: macos-15-intel, chip: x86_64}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180 # Apple may take hours to notarise a team's first app
    env:
      CHIP: ${{ matrix.chip }}
      MACOS_SIGNING_IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
      PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR: "1"
      PYINSTALLER_VERIFY_BUNDLE_SIGNATURE: "1"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.13", check-latest: true}
      - name: Install wheels for macOS 12, not for this machine's later one
        run: |
          python -m venv .venv
          .venv/bin/pip download --platform "macosx_12_0_$CHIP" --only-binary :all: \
            -d build/wheels -r packaging/requirements.txt
          .venv/bin/pip install --no-index --find-links build/wheels -r packaging/requirements.txt
          .venv/bin/python packaging/macos/check_wheels.py "$CHIP" build/wheels/*.whl
      - name: Unlock the certificate
        if: env.MACOS_SIGNING_IDENTITY != ''
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db lock=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
      - run: python packaging/bootstrap.py release
      - name: Sign and notarise the disk image
        if: env.MACOS_SIGNING_IDENTITY != ''
        env:
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          codesign --sign "$MACOS_SIGNING_IDENTITY" --timestamp dist/*.dmg
          xcrun notarytool submit dist/*.dmg --wait \
            --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
          xcrun stapler staple dist/*.dmg
      - uses: actions/upload-artifact@v7
        with: {name: "macos-${{ matrix.chip }}", path: dist/*.dmg, if-no-files-found: error}

  publish:
    if: github.ref_type == 'tag'
    needs: [test, linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with: {path: installers, merge-multiple: true}
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" installers/* --clobber
