#!/bin/sh
# Runs the check in a network of its own, so that no generated URL or domain can lead anywhere. It needs Linux.
set -eu
cd "$(dirname "$0")/../../../.."

programs=.local/interop/schemathesis
[ -d $programs ] || python3 -m venv $programs
$programs/bin/pip install --quiet --requirement packages/e2e/interop/schemathesis/requirements.txt
# Whatever the stack lacks is fetched while there is still a network.
node scripts/bootstrap.mjs

[ "$(id -u)" = 0 ] && as_user='' || as_user='--map-current-user --keep-caps'
# shellcheck disable=SC2086
exec unshare --net $as_user sh -c 'ip link set lo up && exec "$@"' sh \
  node scripts/bootstrap.mjs jest --config packages/e2e/interop/jest.config.js schemathesis.spec "$@"
