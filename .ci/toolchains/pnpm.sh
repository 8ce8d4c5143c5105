# For .ci/install-routes.mjs. Version 10 is the last that runs on Node 20.
npm_tool pnpm@10.34.10
