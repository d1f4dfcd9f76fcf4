# On a tag such as v0.2.0: the binaries and the offline page, with checksums, as a release, and the
# page on GitHub Pages. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  draft:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes ""
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          GH_REPO: ${{ github.repository }}

  binaries:
    needs: draft
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: windows-latest, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    env:
      # The C runtime is linked in, so that Linux needs no recent glibc and Windows no VCRUNTIME140.dll.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - name: Install a C compiler for musl, which SQLite needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
        env:
          TARGET: ${{ matrix.target }}
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: numgames
          target: ${{ matrix.target }}
          build-tool: cargo
          locked: true
          include: LICENSE,README.md
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}

  page:
    needs: draft
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - run: sudo apt-get update && sudo apt-get install -y clang llvm
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo page
      - name: Make the checksum and the site
        working-directory: target
        run: |
          sha256sum numgames.html > numgames.html.sha256
          mkdir site
          cp numgames.html site/index.html
          cp numgames.html site/
          tar -cf artifact.tar -C site .
      - run: gh release upload "$GITHUB_REF_NAME" target/numgames.html target/numgames.html.sha256
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - uses: actions/upload-artifact@v7
        with:
          name: github-pages
          path: target/artifact.tar
          if-no-files-found: error

  publish:
    needs: [binaries, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page_url }}
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          GH_REPO: ${{ github.repository }}
      - id: site
        uses: actions/deploy-pages@v5
