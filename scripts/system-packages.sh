#!/usr/bin/env bash
# Installs Chromium and PostgreSQL, which the tests drive, when they are missing.
set -euo pipefail

has() { command -v "$1" >/dev/null; }

missing=()
[ -n "${CHROMIUM:-}" ] || has chromium-headless-shell || has chromium || has chromium-browser || missing+=(chromium)
has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
[ ${#missing[@]} -eq 0 ] && exit 0

if ! has apt-get; then
  echo "The tests need ${missing[*]}. With Homebrew: brew install ${missing[*]}" >&2
  exit 1
fi
as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
if [ "${missing[0]}" = chromium ] && apt-cache show chromium-headless-shell >/dev/null 2>&1; then
  missing[0]=chromium-headless-shell
fi
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
