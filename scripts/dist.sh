#!/usr/bin/env bash
# Builds one release archive per platform into dist/, with a list of checksums. Each holds the
# playground's folder, so that it needs no Go.
#
# Usage: scripts/dist.sh GOOS/GOARCH...
set -euo pipefail

version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo unreleased)}
rm -rf dist
go run -trimpath ./cmd/isobyte playground --save dist/playground >/dev/null
for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=isobyte-$version-$os-$arch
	mkdir -p "dist/$name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags '-s -w' -o "dist/$name/" ./cmd/isobyte
	git ls-files -z README.md 'LICENSE*' docs scripts/tools.sh scripts/wine 'examples/*.iso' |
		tar -c --null -T - -f - | tar -x -C "dist/$name" -f -
	cp -R dist/playground "dist/$name/"
	tar -czf "dist/$name.tar.gz" -C dist "$name"
	rm -r "dist/$name"
	echo "dist/$name.tar.gz"
done
cd dist
if command -v sha256sum >/dev/null; then sha256sum -- *.tar.gz; else shasum -a 256 -- *.tar.gz; fi >SHA256SUMS
