# The Node that the end-to-end tests run Vitest 5 on. PATH stays as it is: everything else runs on the machine's Node 20.
from_conda node24 nodejs=24
export NODE24_BIN=$TOOLCHAINS/node24/bin
