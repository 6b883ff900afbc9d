#!/usr/bin/env bash
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"
# shellcheck source=test/python.bash
source "$ROOT/test/python.bash"

repeat_history() {
	awk '{ all = all $0 "\n" } END { for (i = 0; i < 5000; i++) printf "%s", all }' \
		"$ROOT/share/examples/logpyle/history.yaml"
}

cat >history.py <<'EOF'
import sys, yaml
records = [record for record in yaml.load_all(sys.stdin, yaml.CSafeLoader) if record]
keys = list({key: None for record in records for key in record})
for row in [keys, *([record.get(key, "") for key in keys] for record in records)]:
    print(*row, sep="\t")
EOF
input history.yaml repeat_history
ours 'yaml2tsv: 20,000 records' 'yaml2tsv <history.yaml'
if python=$(python_with yaml -c 'import sys, yaml; print(sys.executable)' 2>/dev/null); then
	agree <(yaml2tsv <history.yaml) <("$python" history.py <history.yaml)
	RUNS=1 peer PyYAML "$python history.py <history.yaml"
fi
