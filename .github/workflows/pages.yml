name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency: pages

jobs:
  # The dependencies' build scripts run here, so this job has no right to publish.
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: ~/.cache/corrigo
          key: build-${{ hashFiles('Cargo.lock') }}
          restore-keys: build-
      - run: ./build.sh
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
