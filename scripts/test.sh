#!/usr/bin/env bash
# Runs go test, and ends with every reason for which a test was skipped: go test alone
# shows skips only among thousands of passes.
#
# Usage: scripts/test.sh [go test's arguments]
set -euo pipefail

go test -v "$@" 2>&1 | awk '
	/^=== (RUN|NAME|CONT|PAUSE) / { test = $3; next }
	/^ *--- PASS: / { passed++; next }
	/^ *--- SKIP: / {
		skipped++
		reason = last_log[$3]
		if (!(reason in skips)) { reasons[++kinds] = reason; example[reason] = $3 }
		skips[reason]++
		next
	}
	/^ *--- FAIL: / { failures++ }
	/^(ok  |FAIL)\t/ {
		# Only a package that failed shows its logs. One that passed may log the failures that it expects.
		if ($1 == "FAIL") { failed += failures; for (i = 1; i <= lines; i++) print held[i] }
		print; fflush()
		lines = failures = 0; shown = ""
		next
	}
	/^(\?   \t|PASS$)/ { next }
	/^# / || (lines == 0 && /^[^ ]+\.go:[0-9]+/) { print; next }
	{
		if (/^ +[^ ]+\.go:[0-9]+: /) {
			last_log[test] = $0
			sub(/^ +[^ ]+ /, "", last_log[test])
			if (test != shown) held[++lines] = "=== " (shown = test)
		}
		held[++lines] = $0
	}
	END {
		for (i = 1; i <= lines; i++) print held[i]
		for (i = 1; i <= kinds; i++) printf "SKIPPED %d (%s): %s\n", skips[reasons[i]], example[reasons[i]], reasons[i]
		printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
	}
'
