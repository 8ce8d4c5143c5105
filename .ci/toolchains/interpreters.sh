# Both ends of the supported ranges. The newest also gives the tests their Ruby.
from_conda oldest python=3.9 ruby=2.6
from_conda newest python=3.14 ruby=3.4
export PATH=$PATH:$TOOLCHAINS/newest/bin
