# The scanners of the supply-chain suites, and the linter of the workflows in docs/.
from_conda scanners syft=1.44.0 actionlint
from_npm @vibgrate/cli@2026.711.1
export PATH=$PATH:$TOOLCHAINS/scanners/bin
