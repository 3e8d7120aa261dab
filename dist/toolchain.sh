# Readies `cargo` and `maturin` to build a download. It is read from the project's root.
# shellcheck shell=bash
source tests/install.sh

OLDEST_GLIBC=2.28

# use_rust_for TARGET: conda-forge has no standard library for these, so cargo builds one from source.
use_rust_for() {
  has_target "$1" && return 0
  if ! command -v micromamba >/dev/null; then
    rustup target add "$1"
    return
  fi
  local folder=$PWD/target/tools/rust-source start
  need_conda "$folder" rust=1.96 rust-src=1.96
  export PATH=$folder/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
  [[ $1 == *-windows-gnu ]] || return 0
  # cargo leaves out the two objects that begin and end every such program.
  mkdir -p "target/dist/$1"
  for start in rsbegin rsend; do
    rustc --target "$1" --emit obj -o "target/dist/$1/$start.o" "$folder/lib/rustlib/src/rust/library/rtstartup/$start.rs"
  done
  flags+=(-L "$PWD/target/dist/$1")
}

# use_toolchain_for TARGET
use_toolchain_for() {
  local target=$1 variable flags=()
  variable=CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<<"$target")
  need_pip target/tools/dist dist/requirements.txt
  export PATH=$PWD/target/tools/dist/bin:$PATH CARGO_TARGET_DIR=$PWD/target/dist
  export CARGO_PROFILE_RELEASE_STRIP=true PYO3_BUILD_EXTENSION_MODULE=1
  use_rust_for "$target"
  case $target in
    *-linux-gnu)
      export ZIG_TARGET=${target/-unknown/}.$OLDEST_GLIBC "${variable}_LINKER=$PWD/dist/zig-linker"
      ;;
    x86_64-pc-windows-gnu)
      command -v x86_64-w64-mingw32-gcc >/dev/null || need_debian gcc-mingw-w64-x86-64
      mkdir -p target/dist
      x86_64-w64-mingw32-windres dist/windows/cellforge.rc target/dist/resources.o
      flags+=(-C "link-arg=$PWD/target/dist/resources.o")
      ;;
  esac
  # A download must not tell where it was built.
  flags+=("--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$PWD=cellforge")
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}")
  export CARGO_ENCODED_RUSTFLAGS
}
