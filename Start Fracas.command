#!/bin/sh
# For macOS and Linux: starts Fracas, and lets phones on this network in.
exec python3 "$(dirname "$0")/scripts/run" serve --lan "$@"
