#!/bin/sh
#SBATCH --job-name=queens-shard
#SBATCH --output=shard-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#
# One task of the job array: shard.sbatch N K. Slurm sends SIGTERM before it ends or
# requeues a task. With `exec` that reaches falken, which saves its work.
set -eu

exec "${FALKEN:-falken}" count "$1" \
    --shard "$SLURM_ARRAY_TASK_ID/$2" \
    --checkpoint "shard-$SLURM_ARRAY_TASK_ID.json" \
    --threads "${SLURM_CPUS_PER_TASK:-1}"
