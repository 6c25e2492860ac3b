#!/bin/sh
#SBATCH --job-name=queens-merge
#SBATCH --output=merge.log
#
# Writes the file `total`, or says in its log which shards are at fault.
set -eu

total=$("${FALKEN:-falken}" merge shard-*.json)
echo "$total" | tee total
