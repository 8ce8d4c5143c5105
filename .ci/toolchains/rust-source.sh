# The source of Rust's standard library, without which rust-analyzer cannot infer most types.
from_conda rust-src --no-deps rust-src=1.96.0
export RUST_SRC_PATH=$TOOLCHAINS/rust-src/lib/rustlib/src/rust/library
