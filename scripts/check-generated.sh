#!/usr/bin/env bash
# Fails when generating from nothing would change the tree. It works on a copy, so
# the tree is never left without its generated files.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/before"
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - -f - | tar -x -C "$work/before" -f -
cp -R "$work/before" "$work/after"
# With -trimpath the build cache serves the copy, whatever its folder is called.
(cd "$work/after" && rm -rf generated internal/generated && GOFLAGS="${GOFLAGS:-} -trimpath" go generate ./...)
if ! (cd "$work" && diff -rq before after); then
	echo "Generated files are stale. Fix: run \`go generate ./...\` and commit the result." >&2
	exit 1
fi
