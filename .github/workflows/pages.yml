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
      - name: Install Trebejo
        run: rustup update stable && cargo install --locked --path .
      - name: Build
        run: trebejo build --pdf --base-url "$BASE_URL"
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
