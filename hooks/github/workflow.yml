# Written by `discuss-guard install` (seal). Once you edit it, it is left alone.
name: discuss-guard
on:
  pull_request:
  merge_group:
  push:
    branches: [main, master]
permissions:
  contents: read
jobs:
  discuss-guard:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: YOUR_ORG/discuss-guard@main
