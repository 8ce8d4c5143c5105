# Astro, Dart, Elixir, R and shell. The parsers of the other scripting and component languages come with `npm ci`.
from_conda dart dart-sdk=3.12.1
# conda-forge's package lacks the SDK's version file, without which the analyzer does not start.
write_dart_version() { echo 3.12.1 >"$TOOLCHAINS/dart/version"; }
afterwards write_dart_version
from_conda elixir elixir=1.19.5
from_apt r-base-core shfmt
from_npm webr@0.6.1 ws@8 @astrojs/compiler-rs@0.2.3
export PATH=$PATH:$TOOLCHAINS/dart/bin:$TOOLCHAINS/elixir/bin
