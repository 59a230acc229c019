name: Release

on:
  push:
    tags: ["v*"]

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
          - { runner: ubuntu-latest, system: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, system: linux-arm64 }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
          - { runner: windows-latest, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable --no-self-update
      # The workflow that `init` writes installs the tag that is named after the version.
      - name: Match the tag to the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - name: Test
        run: |
          cargo test --locked
          cargo test --locked --release -- --ignored
      - name: Optimise every crate, and across crates
        run: |
          sed -i.old '/^\[profile.release.package\]/,$d' Cargo.toml
          printf 'lto = true\nstrip = true\n' >> Cargo.toml
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out wheels
          manylinux: "2_28"
      - name: Try the wheel
        run: .ci/try-wheel wheels/*.whl environment
      - name: Put the same binary in an archive
        env:
          NAME: trebejo-${{ github.ref_name }}-${{ matrix.system }}
        run: |
          mkdir "$NAME" files
          cp environment/*/trebejo* README.md LICENSE-* static/fonts/OFL-* "$NAME"
          cp wheels/*.whl files
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile -c "files/$NAME.zip" "$NAME"
          else
            tar -czf "files/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: files
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
