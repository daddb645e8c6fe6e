# On a version's tag: test on each system, build its downloads, try them, and draft a release.
name: Release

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
        # A Linux bundle runs only on systems as new as the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      SIGN_WINDOWS: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
      NOTARISE: ${{ secrets.APPLE_APP_PASSWORD != '' }}
      WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
      ON_SCREEN: ${{ startsWith(matrix.os, 'ubuntu') && 'xvfb-run -a' || '' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install Linux's tools and libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install --yes --no-install-recommends \
            debootstrap debian-archive-keyring xdotool < packaging/debian-packages.txt
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          printf '%s\n' 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Install Foretype
        run: python -m pip install --editable ".[test,bundle]"

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(foretype --version | tr -d '\r')" = "Foretype ${GITHUB_REF_NAME#v}"
      - name: Test
        run: python -m pytest

      - name: Load the Windows certificate
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = "$env:RUNNER_TEMP\certificate.pfx"
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $loaded = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          "WINDOWS_SIGNING_THUMBPRINT=$($loaded.Thumbprint)" >> $env:GITHUB_ENV
          $tools = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe"
          $tools[-1].DirectoryName >> $env:GITHUB_PATH
      - name: Load the macOS certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          file="$RUNNER_TEMP/certificate.p12"
          key="$(uuidgen)"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          base64 --decode <<< "$CERTIFICATE" > "$file"
          security import "$file" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          rm "$file"
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" > /dev/null
          security list-keychains -d user -s "$keychain" login.keychain-db
          echo "MACOS_SIGNING_IDENTITY=$IDENTITY" >> "$GITHUB_ENV"
      - name: Store the notary's credentials
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true' && env.NOTARISE == 'true'
        env:
          APPLE_ID: ${{ secrets.APPLE_ID }}
          TEAM: ${{ secrets.APPLE_TEAM_ID }}
          PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          xcrun notarytool store-credentials foretype \
            --apple-id "$APPLE_ID" --team-id "$TEAM" --password "$PASSWORD"
          echo "MACOS_NOTARY_PROFILE=foretype" >> "$GITHUB_ENV"

      - name: Build
        run: $ON_SCREEN python packaging/build.py

      - name: Try the .deb and the archive
        if: runner.os == 'Linux'
        run: |
          sudo xvfb-run -a python3 packaging/prove_deb.py dist/*.deb
          tar --extract --file dist/*.tar.xz --directory "$RUNNER_TEMP"
          xvfb-run -a "$RUNNER_TEMP/foretype/foretype" --self-check
      - name: Try the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Foretype"
          function Run($program, $arguments) {
            $status = (Start-Process $program $arguments -Wait -PassThru).ExitCode
            if ($status) { throw "$program exited with $status" }
          }
          Run (Get-Item dist\*-setup.exe).FullName /S
          Run "$folder\foretype.exe" --self-check
          Run "$folder\foretypew.exe" --self-check
          Run "$folder\uninstall.exe" /S
          if (Test-Path "$folder\_internal") { throw "The uninstaller left files behind" }
      - name: Try the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" dist/*.dmg
          "$RUNNER_TEMP/image/Foretype.app/Contents/MacOS/foretype" --self-check
          hdiutil detach "$RUNNER_TEMP/image"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.xz
            dist/*-setup.exe
            dist/*.dmg

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
