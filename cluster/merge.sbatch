#!/usr/bin/env bash
# Merges the journals in the working folder into total.txt. If units are missing there is no such
# file, and merge.log says what to run. Its argument, if any, is the program. The check of
# the total takes minutes at n = 30, and three times as long with each further n.
#SBATCH --job-name=nqueens-merge
#SBATCH --ntasks=1
#SBATCH --time=60
#SBATCH --requeue
#SBATCH --output=merge.log
set -euo pipefail

rm -f total.txt
total=$("${1:-${NQUEENS_COMMAND:-nqueens}}" merge ./*.journal)
echo "$total" | tee total.txt
