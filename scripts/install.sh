# Sourced by build.sh: installs what the machine lacks. System packages come from apt where it
# exists; elsewhere the message names what to install.

has() { command -v "$1" >/dev/null; }

apt_install() {
  if ! has apt-get; then
    echo "Please install your system's equivalent of: $*" >&2
    return 1
  fi
  local root=()
  [[ $EUID == 0 ]] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Sets wasm_path, a PATH whose Rust can build for WebAssembly.
install_wasm_target() {
  local target=wasm32-unknown-unknown toolchain=$cache/rust-wasm
  wasm_path=$PATH
  if [[ -d $(rustc --print target-libdir --target $target) ]]; then
    return
  fi
  if [[ ! -x $toolchain/bin/cargo ]]; then
    rustup target add $target && return
    micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.96 rust-std-$target=1.96
  fi
  wasm_path=$toolchain/bin:$PATH
}

install_build_tools() {
  if ! has cargo || ! has npm; then
    echo "Corrigo needs Rust 1.95 (https://rustup.rs) and Node.js 20.19 (https://nodejs.org), or newer." >&2
    return 1
  fi
  has cc || apt_install build-essential
  install_wasm_target
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

install_test_tools() {
  local missing=()
  [[ ${CHROMIUM:-} ]] || has chromium || has chromium-browser || has google-chrome || missing+=(chromium)
  python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  # Training on wgpu is tested on Mesa's software Vulkan.
  if [[ $(uname) == Linux ]] && ! compgen -G '/usr/share/vulkan/icd.d/lvp_icd*' >/dev/null; then
    missing+=(mesa-vulkan-drivers libvulkan1)
  fi
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
  has firefox || has firefox-esr || apt_install firefox-esr || echo "Firefox's test is skipped." >&2
  cargo clippy --version >/dev/null && cargo fmt --version >/dev/null || rustup component add clippy rustfmt
}
