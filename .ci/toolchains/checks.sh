# A browser for the HTML report, and linters for the code that Biome does not read.
apt_install chromium
conda_env linters ruff shellcheck
