#!/bin/sh
# Counts the solutions for N queens on a Slurm cluster, as K shards in job arrays of
# up to 1,000, and a job that merges them. Prints the ids of the arrays and of that job.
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

# Slurm's default MaxArraySize allows no greater index.
most=1000
for option; do
    case $option in
    --array* | -a*)
        if [ "$shards" -gt "$most" ]; then
            echo "$0: --array cannot be given with more than $most shards" >&2
            exit 2
        fi
        ;;
    esac
done

arrays='' before=0
while [ "$before" -lt "$shards" ]; do
    count=$((shards - before < most ? shards - before : most))
    log=shard-%a.log
    [ "$before" -eq 0 ] || log="shard-$before+%a.log"
    # --parsable prints "id" or "id;cluster".
    array=$(sbatch --parsable --array="1-$count" --output="$log" "$@" \
        "$scripts/shard.sbatch" "$n" "$shards" "$before")
    arrays=${arrays:+$arrays:}${array%%;*}
    before=$((before + count))
done

# The merge is one small job, so it does without the options that make it many or large.
is_value=false
for option; do
    shift
    if $is_value; then
        is_value=false
        continue
    fi
    case $option in
    --array | -a) is_value=true ;;
    --array=* | -a?* | --exclusive*) ;;
    *) set -- "$@" "$option" ;;
    esac
done
# After any outcome, so that the merge's log names the shards that did not finish.
merge=$(sbatch --parsable "$@" --cpus-per-task=1 --dependency="afterany:$arrays" "$scripts/merge.sbatch")
echo "$arrays ${merge%%;*}"
