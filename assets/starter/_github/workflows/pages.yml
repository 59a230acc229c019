name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

env:
  # The tag of the version that wrote this file. To upgrade, put a later tag here, or a commit.
  TREBEJO_VERSION: vTHIS_VERSION

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - id: pages
        uses: actions/configure-pages@v6
      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/trebejo
          key: trebejo-${{ runner.os }}-${{ runner.arch }}-${{ env.TREBEJO_VERSION }}
      # Set the repository variable TREBEJO_GIT to the git address of Trebejo.
      - name: Install Trebejo
        if: steps.cache.outputs.cache-hit != 'true'
        run: rustup update stable && cargo install --locked --git "${TREBEJO_GIT:?set this repository variable}" --rev "$TREBEJO_VERSION"
        env:
          TREBEJO_GIT: ${{ vars.TREBEJO_GIT }}
      - name: Build
        run: trebejo build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - name: Check
        run: trebejo check
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
          # For `.well-known`.
          include-hidden-files: true
      - id: deployment
        uses: actions/deploy-pages@v5
