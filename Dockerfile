# The toolchains that repositories are tested with. Python and the JDK are Debian's.
ARG NODE_VERSION=24
ARG GO_VERSION=1
ARG RUST_VERSION=1
ARG UV_VERSION=0.14

FROM golang:${GO_VERSION}-trixie AS go
FROM rust:${RUST_VERSION}-slim-trixie AS rust
FROM ghcr.io/astral-sh/uv:${UV_VERSION} AS uv

# Assay runs on this stage's Node, whatever NODE_VERSION is.
FROM node:24-trixie-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN node script/build.ts \
 && npm prune --omit=dev --ignore-scripts \
 && mkdir -p /opt/assay/node/bin \
 && cp /usr/local/bin/node /opt/assay/node/bin/ \
 && cp -R --parents dist node_modules package.json app.yml LICENSE src/web/assets sandbox/inside sandbox/ecosystems/*/*.sh /opt/assay/ \
 && chmod -R a+rX /opt/assay

FROM node:${NODE_VERSION}-trixie-slim
# Debian 13's bubblewrap has overlays. Versions are not pinned, because Debian drops each one that it patches.
# hadolint ignore=DL3008
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      bubblewrap ca-certificates curl git tini \
      build-essential libssl-dev pkg-config \
      python3 python3-dev python3-pip python3-venv \
      default-jdk-headless maven \
      postgresql valkey-server \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home assay \
 && install -d -o assay -g assay -m 700 /data
COPY --from=go /usr/local/go /usr/local/go
COPY --from=rust /usr/local/rustup /usr/local/rustup
COPY --from=rust /usr/local/cargo/bin /usr/local/cargo/bin
COPY --from=uv /uv /usr/local/bin/uv
COPY --from=build /opt/assay /opt/assay
COPY deploy/assay /usr/local/bin/assay

ENV PATH=/usr/local/go/bin:/usr/local/cargo/bin:$PATH \
    RUSTUP_HOME=/usr/local/rustup \
    NODE_ENV=production \
    ASSAY_DATA=/data \
    HOST=0.0.0.0 \
    PORT=3000
USER 10001
WORKDIR /home/assay
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=30s CMD ["sh", "-c", "curl -fsS --noproxy localhost http://localhost:$PORT/healthz"]
# tini reaps what a killed sandbox leaves behind.
ENTRYPOINT ["tini", "--", "assay"]
CMD ["serve"]
