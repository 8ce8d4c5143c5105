# Two more real tools for the full profile. codegraph's index is SQLite, which Node 20 cannot read by itself.
from_npm @ast-grep/cli@0.51.3 @colbymchenry/codegraph@1.6.1
from_apt sqlite3
