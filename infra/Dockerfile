# One image for each service, and one for the command line:
#   docker build -f infra/Dockerfile --build-arg SERVICE=gateway -t fairfeed/gateway .
# `npm run check:infra` performs these steps without an engine, so keep every path relative to its stage's WORKDIR.

FROM node:24-bookworm-slim AS prune
ARG SERVICE
ENV TURBO_TELEMETRY_DISABLED=1
WORKDIR /repo
COPY . .
RUN npx --yes turbo@2.11 prune "@fairfeed/${SERVICE}" --docker

FROM node:24-bookworm-slim AS build
ARG SERVICE
ENV TURBO_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1
WORKDIR /repo
COPY --from=prune /repo/out/json/ .
RUN npm ci --ignore-scripts --include=dev --no-audit --no-fund
COPY --from=prune /repo/out/full/ .
COPY tsconfig.json .
COPY scripts/ scripts/
RUN npx turbo run build --filter "@fairfeed/${SERVICE}" && node scripts/collect-image.mjs "${SERVICE}" image

FROM node:24-bookworm-slim
ARG VERSION=dev
ENV NODE_ENV=production SERVICE_VERSION=${VERSION}
WORKDIR /app
COPY --from=build /repo/image/ .
# The sandbox's volume takes its owner from this folder.
COPY --from=build --chown=1000:1000 /repo/image/sandbox/ /sandbox/
USER 1000:1000
ENTRYPOINT ["node", "/app/main.js"]
