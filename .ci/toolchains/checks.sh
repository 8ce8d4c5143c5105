# A browser for the HTML report, and linters for the code that Biome does not read.
from_apt chromium
from_conda linters ruff shellcheck
