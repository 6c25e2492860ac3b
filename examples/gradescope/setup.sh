#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. falken needs no packages.
set -euo pipefail

source=${AUTOGRADER:-/autograder}/source
chmod +x "$source/falken"

# A wrong binary or a mistake in the spec should fail the build, not the first student.
"$source/falken" grade --spec "$source/spec.edn" "$(mktemp -d)" >/dev/null
echo "falken runs here, and the spec is sound."
