#!/bin/sh
# Tries submit.sh on a one-node Slurm of its own, on loopback: n = 20 in 16 shards,
# with one task requeued and one cancelled on the way. It takes a minute or two.
#
#   FALKEN=$PWD/target/release/falken examples/slurm/rehearse.sh
#
# Needs Debian's slurmctld, slurmd, slurm-client and munge. It touches no other Slurm.
set -eu

n=20 shards=16 expected=39029188884
scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
work=$(mktemp -d)
run=$work/run
daemons=
export SLURM_CONF="$work/slurm.conf"

clean_up() {
    scancel --me 2>/dev/null || true
    for daemon in $daemons; do
        kill "$daemon" 2>/dev/null || true
        wait "$daemon" || true
    done
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT TERM

fail() {
    tail -n 5 "$work"/*.log "$run"/*.log >&2 || true
    echo "failed: $1" >&2
    exit 1
}

# Repeats a command until it succeeds, for up to a quarter of an hour.
await() {
    deadline=$(($(date +%s) + 900))
    until "$@" >/dev/null 2>&1; do
        [ "$(date +%s)" -lt "$deadline" ] || fail "waited in vain for: $*"
        sleep 0.1
    done
}

node_is_idle() { [ "$(sinfo --noheader --format=%T)" = idle ]; }
queue_is_empty() { jobs=$(squeue --noheader) && [ -z "$jobs" ]; }
is_pending() { [ "$(squeue --noheader --jobs="$1" --format=%T)" = PENDING ]; }

# Lets a shard get some way in.
await_shard() {
    await test -e "$run/shard-$1.json"
    sleep 0.3
}

start() {
    "$@" >>"$work/$1.log" 2>&1 &
    daemons="$! $daemons"
}

cat >"$SLURM_CONF" <<CONF
ClusterName=rehearsal
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=localhost NodeAddr=127.0.0.1 CPUs=1
PartitionName=main Nodes=localhost Default=YES
CONF

mungekey --create --keyfile="$work/munge.key"
start munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munged.pid" --seed-file="$work/munged.seed"
await test -S "$work/munge.socket"
start slurmctld -D
start slurmd -D -N localhost
await node_is_idle

ids=$("$scripts/submit.sh" "$n" "$shards" "$run")
array=${ids% *}

echo "Requeueing shard 2 while it runs."
await_shard 2
scontrol requeue "${array}_2"
await is_pending "${array}_2"
# Slurm would otherwise hold the task back for two minutes.
scontrol update "JobId=${array}_2" StartTime=now

echo "Cancelling shard 5 while it runs."
await_shard 5
scancel "${array}_5"

await queue_is_empty
grep "^Resuming" "$run/shard-2.log" || fail "shard 2 did not resume"
grep "shard 5/$shards is unfinished" "$run/merge.log" || fail "the merge did not name shard 5"
[ ! -e "$run/total" ] || fail "there is a total without shard 5"

echo "Submitting the same again."
"$scripts/submit.sh" "$n" "$shards" "$run" >/dev/null
await queue_is_empty
grep "^Resuming" "$run/shard-5.log" || fail "shard 5 did not resume"
[ "$(cat "$run/total")" = "$expected" ] || fail "the total is not $expected"
echo "Total: $(cat "$run/total")"
