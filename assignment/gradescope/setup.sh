#!/usr/bin/env bash
# Gradescope runs this once, to build the image, which has no Node of its own.
set -euo pipefail

version=v20.20.2
architecture=$([ "$(uname -m)" = aarch64 ] && echo arm64 || echo x64)
apt-get update
apt-get install -y ca-certificates curl
curl -fsSL "https://nodejs.org/dist/$version/node-$version-linux-$architecture.tar.gz" | tar -xz -C /usr/local --strip-components=1

cd /autograder/source/btlab
npm ci --no-audit --no-fund
