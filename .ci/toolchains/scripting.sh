# Astro, Dart, Elixir, R and shell. The parsers of the other scripting and component languages come with `npm ci`.
conda_env dart dart-sdk=3.12.1
# conda-forge's package lacks the SDK's version file, without which the analyzer does not start.
echo 3.12.1 >"$TOOLCHAINS/dart/version"
conda_env elixir elixir=1.19.5
apt_install r-base-core shfmt
npm_tool webr@0.6.1 ws@8 @astrojs/compiler-rs@0.2.3
export PATH=$PATH:$TOOLCHAINS/dart/bin:$TOOLCHAINS/elixir/bin
