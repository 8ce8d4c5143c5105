# The tools that the ready adapters drive: ctags, five language servers and a SCIP indexer.
from_apt universal-ctags clangd-19 rust-web-analyzer
from_conda gopls gopls=0.20.0
from_conda jdtls jdtls=1.57.0 'openjdk>=21'
from_npm pyright@1.1.414 @sourcegraph/scip-python@0.6.6
# jdtls needs a newer Java than the machine's, which stays on PATH. conda's own launcher works only in an active environment.
export JDTLS_JAVA_HOME=$TOOLCHAINS/jdtls/lib/jvm
export PATH=$PATH:$TOOLCHAINS/gopls/bin:$TOOLCHAINS/jdtls/libexec/jdtls/bin
