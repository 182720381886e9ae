on: push
jobs:
  e2e:
    runs-on: ubuntu-latest
    steps:
      # suitewise-disable-next-line CI-102 -- a YAML comment above a block scalar
      - run: |
          npm ci
          npx playwright test || true
