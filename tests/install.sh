# Functions that install what a check needs, for tests/run and the scripts in .ci, dist and web.
# shellcheck shell=bash

# need_debian PACKAGE...: installs those that are missing.
need_debian() {
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# need_conda FOLDER PACKAGE...: makes FOLDER hold these packages from conda-forge.
need_conda() {
  local folder=$1 packages=("${@:2}")
  # The list is written last, so an installation that was cut short is made again.
  [[ $(cat "$folder/packages.txt" 2>/dev/null) == "${packages[*]}" ]] && return 0
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is missing. It is needed to install from conda-forge: ${packages[*]}" >&2
    return 1
  fi
  echo "Installing ${packages[*]}" >&2
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "${packages[@]}"
  echo "${packages[*]}" >"$folder/packages.txt"
}

# need_pip FOLDER REQUIREMENTS: makes FOLDER a Python environment with what that file lists.
need_pip() {
  local folder=$1 requirements=$2
  # The list is copied last, so an installation that was cut short is made again.
  cmp -s "$requirements" "$folder/requirements.txt" && return 0
  python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
  echo "Installing $requirements" >&2
  python3 -m venv --clear "$folder"
  "$folder/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile -r "$requirements"
  cp "$requirements" "$folder/requirements.txt"
}

need_python() {
  need_pip target/tools/python python/requirements-dev.txt
}

# stage_python_package: builds the package into target/tmp/python, from where it can be imported.
stage_python_package() {
  # With a test among the targets, the dependencies have the features that `cargo test` gave them,
  # and so are not compiled again. pip's build has no window code, and would share none of them.
  PYO3_BUILD_EXTENSION_MODULE=1 cargo build --locked --workspace --lib --test project || return
  rm -rf target/tmp/python
  mkdir -p target/tmp
  cp -r python/package target/tmp/python
  cp "${CARGO_TARGET_DIR:-target}/debug/lib_native.so" target/tmp/python/cellforge/_native.abi3.so
}

# has_target TARGET: whether the `rustc` on the PATH has that standard library.
has_target() {
  [[ -d $(rustc --print target-libdir --target "$1" 2>/dev/null) ]]
}

# checksums FILE...: prints the SHA-256 and the name of each.
checksums() {
  if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi
}
