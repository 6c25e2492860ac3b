#!/bin/sh
# Counts the solutions for N queens on a Slurm cluster, as a job array of K shards
# and a job that merges them. Prints the ids of the two jobs.
#
#   submit.sh N K FOLDER [SBATCH OPTION...]
#   submit.sh 24 100 ~/queens-24 --cpus-per-task=8 --time=1:00:00
#
# Every node must see FOLDER, and have falken on its PATH or at $FALKEN. The total
# arrives in FOLDER/total. If some shards run out of time or fail, submit the same
# again: each goes on from its checkpoint, and a finished one ends at once.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 N K FOLDER [SBATCH OPTION...]" >&2
    exit 2
fi
n=$1 shards=$2 folder=$3
shift 3
scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
mkdir -p -- "$folder"
CDPATH='' cd -- "$folder"

# --parsable prints "id" or "id;cluster".
array=$(sbatch --parsable --array="1-$shards" "$@" "$scripts/shard.sbatch" "$n" "$shards")
array=${array%%;*}
# After any outcome, so that the merge's log names the shards that did not finish.
merge=$(sbatch --parsable "$@" --cpus-per-task=1 --dependency="afterany:$array" "$scripts/merge.sbatch")
echo "$array ${merge%%;*}"
