#!/bin/sh
#SBATCH --job-name=queens-shard
#SBATCH --output=shard-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#
# One task of the job array: shard.sbatch N K [SHARDS IN EARLIER ARRAYS].
# Slurm sends SIGTERM before it ends or requeues a task.
# With `exec` that reaches falken, which saves its work.
set -eu

shard=$((SLURM_ARRAY_TASK_ID + ${3:-0}))
# With --exclusive alone, a task has its whole node, and no number of CPUs for each task.
exec "${FALKEN:-falken}" count "$1" \
    --shard "$shard/$2" \
    --checkpoint "shard-$shard.json" \
    --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"
