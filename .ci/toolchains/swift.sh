# Swift 6, from Debian 13. Its packages are unpacked with their own C library and never installed, so the machine's apt
# set-up and libc stay as they are.
from_apt patchelf libc6-dev

swift_root=$TOOLCHAINS/swift/root

unpack_swift() (
  apt_dir=$(mktemp -d)
  trap 'rm -rf "$apt_dir"' EXIT
  cd "$apt_dir" || exit
  mkdir -p lists/partial parts "$swift_root"
  # shellcheck disable=SC2016 # apt expands $(REPO_URI)
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >sources.list
  private=(
    -qq -o APT::Sandbox::User=root
    -o "Dir::Etc::SourceList=$apt_dir/sources.list" -o "Dir::Etc::SourceParts=$apt_dir/parts"
    -o "Dir::State::Lists=$apt_dir/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$apt_dir"
  )
  apt-get "${private[@]}" update
  apt-get "${private[@]}" download swiftlang libswiftlang swiftlang-dev libc6 libstdc++6 libgcc-s1
  # The debugger, the editor's services and what only static linking needs are not written out.
  for package in *.deb; do
    dpkg-deb --fsys-tarfile "$package" |
      tar -x -C "$swift_root" --exclude={'*lldb*','*sourcekit*',clangd,docc,swift_static,'libLTO.*'}
  done
)

# Makes the compiler, and the programs that it links, start on the unpacked C library.
relocate_swift() {
  local toolchain=$swift_root/usr/libexec/swift libraries program
  libraries=$(dirname "$swift_root"/usr/lib/*/libc.so.6)
  local loader=("$libraries"/ld-linux*)
  ln -sf "$libraries"/*.so.* "$toolchain/lib"
  ln -sf "$libraries"/*.so.* "$toolchain/lib/swift/linux"
  for program in swift-driver swift-frontend clang-17 lld; do
    patchelf --set-interpreter "${loader[0]}" "$toolchain/bin/$program"
  done
  mkdir -p "$TOOLCHAINS/swift/bin"
  # The front end is asked only with `-frontend` first, and takes no flags of the linker.
  # shellcheck disable=SC2016 # the wrapper expands $1
  printf '#!/bin/bash\n[ "$1" = -frontend ] || set -- -use-ld=lld -Xlinker %q "$@"\nexec %q "$@"\n' \
    "--dynamic-linker=${loader[0]}" "$toolchain/bin/swiftc" >"$TOOLCHAINS/swift/bin/swiftc"
  chmod +x "$TOOLCHAINS/swift/bin/swiftc"
}

if [ ! -x "$TOOLCHAINS/swift/bin/swiftc" ]; then
  start 'Swift' unpack_swift
  afterwards relocate_swift
fi
export PATH=$PATH:$TOOLCHAINS/swift/bin
