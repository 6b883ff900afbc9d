# shellcheck shell=bash
# A study to test sweep.mk on, in the current folder.

# add_run FOLDER IPC
add_run() {
	mkdir -p -- "runs/$1"
	printf '%s\n' '---------- Begin Simulation Statistics ----------' \
		'finalTick 1000 # Ticks (Tick)' "system.cpu.ipc $2 # IPC ((Count/Cycle))" \
		'---------- End Simulation Statistics   ----------' >"runs/$1/stats.txt"
}

# study LINE...: a Makefile with those settings.
study() {
	# shellcheck disable=SC2016 # for make to expand
	printf '%s\n' "$@" 'include $(shell perfpipe --sweep-mk)' >Makefile
}

# Its extractor notes each run in the file calls. While a run's folder has a file called hold, the
# extractor writes half a table, puts its process number in held, and waits.
gem5_study() {
	cat >extract <<-'END'
		#!/bin/bash
		run=${!#}
		echo "$run" >>calls
		if [[ -e ${run%/*}/hold ]]; then
			gem5stats2tsv "$@" | head -n 1
			echo $$ >held
			while [[ -e ${run%/*}/hold ]]; do sleep 0.05; done
			exit 1
		fi
		exec gem5stats2tsv "$@"
	END
	chmod +x extract
	study 'RUNS = runs/*/stats.txt' "EXTRACT = ./extract -m ipc -p 'runs/(?<bench>\w+)-(?<l2>\w+)/'" \
		'REDUCE = -g bench -a mean,max'
	add_run fft-1M 1.0
	add_run fft-2M 2.0
	add_run lu-1M 0.5
	add_run lu-2M 0.7
}

built_study() {
	gem5_study
	make -j
	extracted fft-1M fft-2M lu-1M lu-2M
}

# extracted FOLDER...: just those runs were extracted since this was last asked.
extracted() {
	touch calls
	diff -u <(for run; do echo "runs/$run/stats.txt"; done | sort) <(sort calls) && rm calls
}

# eventually COMMAND...: it succeeds within a minute.
eventually() {
	local tries
	for ((tries = 0; tries < 1200; tries++)); do
		"$@" && return
		sleep 0.05
	done
	return 1
}
