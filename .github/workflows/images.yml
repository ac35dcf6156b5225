name: Images

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  affected:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      images: ${{ steps.list.outputs.images }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - id: list
        env:
          # A tag is a release of the whole chart, which needs all seven.
          BASE: ${{ github.ref_type != 'tag' && (github.event.pull_request.base.sha || github.event.before) || '' }}
        run: |
          images=$(node scripts/affected-images.mjs "$BASE")
          echo "images=$images" >>"$GITHUB_OUTPUT"
  image:
    needs: affected
    if: needs.affected.outputs.images != '[]'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        service: ${{ fromJSON(needs.affected.outputs.images) }}
    env:
      SERVICE: ${{ matrix.service }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          if [ "$GITHUB_REF_TYPE" = tag ]; then version="${GITHUB_REF_NAME#v}"; else version="sha-${GITHUB_SHA:0:12}"; fi
          echo "VERSION=$version" >>"$GITHUB_ENV"
      - run: docker build --file infra/Dockerfile --build-arg SERVICE --build-arg VERSION --tag image .
      - name: Publish to the registry in the variable IMAGE_REPOSITORY
        if: github.event_name == 'push' && vars.IMAGE_REPOSITORY != ''
        env:
          REPOSITORY: ${{ vars.IMAGE_REPOSITORY }}
          USERNAME: ${{ secrets.REGISTRY_USERNAME }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          name="$REPOSITORY/$SERVICE:$VERSION"
          docker login "${REPOSITORY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
          docker tag image "$name"
          docker push "$name"
