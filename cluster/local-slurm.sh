#!/usr/bin/env bash
# Runs a command beside a private one-node Slurm on loopback, then stops that Slurm and removes it.
# It needs Debian's slurm-wlm and munge, and leaves the system's own Slurm and munge alone.
#
# The node has three processors, whatever the machine has. Jobs in the partition `urgent` pre-empt
# those in `normal`, the default. The daemons listen on LOCAL_SLURM_PORT (16817) and the next port.
set -euo pipefail
PATH=$PATH:/usr/sbin

if (($# == 0)); then
    echo "usage: $0 COMMAND [ARGUMENT...]" >&2
    exit 2
fi
# Slurm listens either on every address, or on that of the host's name.
host=$(hostname -s)
if [[ $(getent ahostsv4 "$(hostname)") != 127.* ]]; then
    if ((EUID != 0)) || [[ $host == localhost ]]; then
        echo "$0: the name $(hostname) must resolve to a loopback address" >&2
        exit 1
    fi
    exec unshare --uts bash -c 'hostname localhost && exec "$@"' bash "$0" "$@"
fi
address=$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 { print $1 }')

home=$(mktemp -d)
port=${LOCAL_SLURM_PORT:-16817}
daemons=()
export SLURM_CONF=$home/slurm.conf

wait_for() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}
node_is_idle() { [[ $(sinfo --noheader --format=%T --partition=normal 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader 2>/dev/null) ]]; }

stop() {
    local status=$?
    set +e
    ((status == 0)) || tail -n 30 "$home"/*.log >&2
    if ! queue_is_empty; then
        scancel --user="$(id -un)"
        wait_for queue_is_empty
    fi
    for daemon in "${daemons[@]}"; do
        kill "$daemon"
        wait "$daemon"
    done
    rm -rf "$home"
    exit "$status"
}

# The newest comes first, so that munge is stopped last.
start() {
    "$@" &>"$home/$1.log" &
    daemons=("$!" "${daemons[@]}")
}

mkdir "$home/state" "$home/spool"
cat >"$SLURM_CONF" <<END
ClusterName=local
SlurmctldHost=$host($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
# A requeued job waits for its credential to expire.
AuthInfo=socket=$home/munge.socket,cred_expire=5
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$host NodeAddr=$address CPUs=3
PartitionName=normal Nodes=ALL Default=YES PriorityTier=1
PartitionName=urgent Nodes=ALL PriorityTier=2
END
trap stop EXIT

# munge wants a socket that anyone can reach; the key stays private.
chmod 711 "$home"
mungekey --create --keyfile="$home/munge.key"
start munged --foreground --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munge.pid" --seed-file="$home/munge.seed"
wait_for test -S "$home/munge.socket"
start slurmctld -D
start slurmd -D
wait_for node_is_idle
"$@"
