# Each script in toolchains/ names what it needs with these four, and sets its variables. Then each registry is asked in one
# job, all side by side.
apt_packages=()
conda_environments=()
npm_packages=()
last_steps=()

from_apt() { apt_packages+=("$@"); }
# from_conda FOLDER PACKAGE...
from_conda() { conda_environments+=("$*"); }
from_npm() { npm_packages+=("$@"); }
# Names a function that runs once everything is installed.
afterwards() { last_steps+=("$1"); }

start_installs() {
  local script
  apt-get update -qq
  for script in .ci/toolchains/*.sh; do
    # shellcheck source=/dev/null
    source "$script"
  done
  start 'Toolchains from Debian' install_from_apt
  start 'Toolchains from conda-forge' install_from_conda
  start 'Toolchains from npm' install_from_npm
}

finish_installs() {
  local last_step
  finish_jobs
  for last_step in "${last_steps[@]}"; do "$last_step"; done
}

install_from_apt() {
  dpkg -s "${apt_packages[@]}" >/dev/null 2>&1 ||
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${apt_packages[@]}" >/dev/null
}

install_from_conda() {
  local environment words
  for environment in "${conda_environments[@]}"; do
    read -ra words <<<"$environment"
    [ -d "$TOOLCHAINS/${words[0]}/conda-meta" ] || micromamba create -y -q -p "$TOOLCHAINS/${words[0]}" -c conda-forge "${words[@]:1}"
  done
}

install_from_npm() {
  mkdir -p "$TOOLCHAINS/npm"
  npm install --prefix "$TOOLCHAINS/npm" --ignore-scripts --save-exact --no-audit --no-fund "${npm_packages[@]}"
}
