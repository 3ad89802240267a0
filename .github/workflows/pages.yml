# Checks the project, and then publishes its site.
# In the repository's settings, set Pages > Source to "GitHub Actions".
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  check:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's browsers and Mosquitto.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run
        env:
          # The runner's own is another user's folder, under which Firefox will not start as root.
          HOME: /root

  publish:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
          cache: npm
      - run: node bin/install.js
      - run: node bin/brick.js site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v5
