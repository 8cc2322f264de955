# Publishes a course site to GitHub Pages at each push. It has not been run on GitHub.
#
# Save it as .github/workflows/pages.yml in your own copy of Margin Lab, put your decks in course/,
# and choose Settings › Pages › Source › GitHub Actions. The site leaves a deck's notes out, but a
# public repository shows them to everyone.
name: Course site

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

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install .
      - name: Write the site, with every deck in course/
        run: |
          shopt -s nullglob
          decks=(course/*.toml)
          marginlab publish site "${decks[@]/#/--lecture=}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v4
