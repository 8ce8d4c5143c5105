# The tools that the ready adapters drive: ctags, five language servers and a SCIP indexer.
apt_install universal-ctags clangd-19 rust-web-analyzer
conda_env gopls gopls=0.20.0
conda_env jdtls jdtls=1.57.0 'openjdk>=21'
npm_tool pyright@1.1.414 @sourcegraph/scip-python@0.6.6
# jdtls needs a newer Java than the machine's, which stays on PATH. conda's own launcher works only in an active environment.
export JDTLS_JAVA_HOME=$TOOLCHAINS/jdtls/lib/jvm
export PATH=$PATH:$TOOLCHAINS/gopls/bin:$TOOLCHAINS/jdtls/libexec/jdtls/bin
