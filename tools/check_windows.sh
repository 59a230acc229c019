#!/usr/bin/env bash
# Type-checks everything for Windows from Linux, with conda-forge's Rust. It needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

toolchain=${1:-$PWD/target/windows-toolchain}
[ -d "$toolchain" ] || micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.95 rust-std-x86_64-pc-windows-msvc=1.95
export PATH="$toolchain/bin:$PATH"
# Nothing is linked, so the C of the allocator and of BLAKE3 need not be compiled.
cargo clippy --locked --all-targets --target x86_64-pc-windows-msvc --target-dir target/windows \
  --config 'target.x86_64-pc-windows-msvc.mimalloc.rustc-link-lib=[]' --features blake3/pure -- -D warnings
