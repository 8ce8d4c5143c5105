# Work that goes on in the background. Each job's output is kept in $results, and printed whole once it has ended.
job_ids=()
job_titles=()

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# start TITLE COMMAND...
start() {
  # In a process group of its own, so that stop_jobs reaches its children.
  set -m
  (
    set +m
    trap 'echo "Ended at $SECONDS s."' EXIT
    "${@:2}"
  ) </dev/null >"${results:?}/job-${#job_ids[@]}.log" 2>&1 &
  set +m
  job_ids+=("$!")
  job_titles+=("$1")
}

# Waits for every job, and fails if any did.
finish_jobs() {
  local index failed=()
  for index in "${!job_ids[@]}"; do
    wait "${job_ids[index]}" || failed+=("${job_titles[index]}")
    unset 'job_ids[index]'
    printf '\n== %s\n' "${job_titles[index]}"
    cat "$results/job-$index.log"
  done
  job_titles=()
  [ "${#failed[@]}" = 0 ] && return
  printf '\nFAILED: %s\n' "${failed[@]}" >&2
  return 1
}

stop_jobs() {
  local id
  for id in "${job_ids[@]}"; do kill -- "-$id" 2>/dev/null || true; done
  wait
}
