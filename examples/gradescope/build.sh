#!/usr/bin/env bash
# Builds the zip that Gradescope takes as an autograder.
set -euo pipefail

if (($# < 4)); then
  echo "usage: $0 OUTPUT.zip LINUX-FALKEN-BINARY SPEC TEST-FILE..." >&2
  exit 2
fi
output=$1 binary=$2 spec=$3
shift 3

here=$(dirname -- "$0")
stage=$(mktemp -d)
trap 'rm -rf -- "$stage"' EXIT

mkdir "$stage/source"
install -m 755 -- "$here/setup.sh" "$here/run_autograder" "$stage/source"
install -m 755 -- "$binary" "$stage/source/falken"
cp -- "$spec" "$stage/source/spec.edn"
cp -- "$@" "$stage/source"

# Gradescope looks for the two scripts at the root of the archive.
(cd "$stage/source" && python3 -m zipfile --create ../autograder.zip ./*)
mv -- "$stage/autograder.zip" "$output"
echo "Wrote $output. Upload it under Configure Autograder."
