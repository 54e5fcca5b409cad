#!/usr/bin/env bash
# Runs the conformance suite on the platforms and compilers that a Debian machine on x86-64 can
# stand in for, and saves a certificate for each pass. It installs what each part needs.
#
# Usage: scripts/platforms.sh [PART]...    (no part: all of them)
# With MATCH=REGEXP only those cases run, and no certificate is saved.
set -euo pipefail
cd "$(dirname "$0")/.."

all_parts=(intel dxc fxc windows arm64)
home=${ISOBYTE_HOME:-$HOME/.cache/isobyte}
export CGO_ENABLED=0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

scope=(--certificate certificates)
[[ -z ${MATCH:-} ]] || scope=(--match "$MATCH")

# Builds isobyte as $scratch/$1, for GOOS and GOARCH.
build() { [[ -f $scratch/$1 ]] || go build -o "$scratch/$1" ./cmd/isobyte; }

# Runs a target's second opinion on this machine, with the tool that it needs.
opinion() {
	local target=$1 setup=$2 tool=$3
	scripts/tools.sh "$tool" && build isobyte &&
		"$scratch/isobyte" conform --target "$target" --setup "$setup" "${scope[@]}"
}

part_intel() { opinion opencl intel intel; }
part_dxc() { opinion hlsl dxc direct3d; }
part_fxc() { opinion hlsl fxc direct3d; }

# Go cannot remove a folder under Wine 8, so the program gets a home and a TMP that go with $scratch.
in_wine() { ISOBYTE_HOME="Z:$scratch/home" TMP="Z:$scratch" "$home/wine/bin/in-wine" "$@" </dev/null; }

part_windows() {
	scripts/tools.sh wine &&
		GOOS=windows GOARCH=amd64 build isobyte.exe &&
		GOOS=windows GOARCH=amd64 go test -c -o "$scratch/ffi.exe" ./internal/host/ffi &&
		in_wine "$scratch/ffi.exe" &&
		in_wine "$scratch/isobyte.exe" targets >/dev/null &&
		CC=wine-gcc CXX=wine-g++ in_wine "$scratch/isobyte.exe" conform --target wasm --target c --target msl "${scope[@]}"
}

# The compiler is the host's cross compiler. A Cortex-A72 has no pointer authentication, which QEMU is slow at.
part_arm64() {
	scripts/tools.sh arm64 &&
		GOOS=linux GOARCH=arm64 build isobyte-arm64 &&
		CC=aarch64-linux-gnu-gcc qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu \
			"$scratch/isobyte-arm64" conform --target wasm --target c "${scope[@]}"
}

(($#)) || set -- "${all_parts[@]}"
for part; do
	declare -F "part_$part" >/dev/null || { echo "no part is called $part. Fix: choose from: ${all_parts[*]}" >&2 && exit 2; }
done

failed=()
for part; do
	echo "== $part"
	start=$SECONDS
	"part_$part" || failed+=("$part")
	echo "== $part took $((SECONDS - start)) s"
done
if ((${#failed[@]})); then
	echo "failed: ${failed[*]}" >&2
	exit 1
fi
