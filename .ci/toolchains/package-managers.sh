# The other package managers. pnpm 10 is the last that runs on Node 20. Yarn comes first on PATH, before any Yarn 1.
from_npm pnpm@10.34.10 @yarnpkg/cli-dist@4.18.1
mkdir -p "$TOOLCHAINS/yarn"
ln -sf "$TOOLCHAINS/npm/node_modules/.bin/yarn" "$TOOLCHAINS/yarn/yarn"
export PATH=$TOOLCHAINS/yarn:$PATH
