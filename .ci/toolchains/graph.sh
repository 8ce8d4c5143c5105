# The indexer of the full profile's graph and lookup suites, and an interpreter that runs the generated Lua.
npm_tool @vibgrate/cli@2026.711.1
apt_install lua5.4
