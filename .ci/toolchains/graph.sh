# The indexer of the full profile's graph and lookup suites, and an interpreter that runs the generated Lua.
from_npm @vibgrate/cli@2026.711.1
from_apt lua5.4
