#!/usr/bin/env bats
# gem5stats2tsv's --stat and --param.
load ../helpers

dump() {
	printf '%s\n' '' '---------- Begin Simulation Statistics ----------' "$@" '' \
		'---------- End Simulation Statistics   ----------'
}

# picks STAT LINE...: the cells that one dump gives.
picks() {
	dump "${@:2}" | gem5stats2tsv --stat "$1" | tail -n +2 | cut -f 3-
}

@test "--stat gives a row for each dump and a column for each name" {
	{ dump 'finalTick 5' 'a.x 1' 'b.x 4' 'c.x nan' 'y{1,2} 7' && dump 'a.x 2' 'y{1,2} 8' 'finalTick 9'; } >stats
	quietly gem5stats2tsv --stat 'y=y.{1,2}' --stat s=sum:x --stat m=mean:x --stat hi=max:x --stat lo=min:x <stats |
		is 'dump|tick|y|s|m|hi|lo' '1|5|7|5|2.5|4|1' '2|9|8|2|1|2|0'
	fails 1 '--stat x matches 3 stats \(a.x, b.x, c.x\).*x=sum:REGEX' gem5stats2tsv --stat x=x stats
	quietly gem5stats2tsv --stat x=x --dump last <stats | is 'dump|tick|x' '2|9|2'
	gem5stats2tsv --stat x=x -m '^b' --dump 1 <stats | is 'dump|tick|x' '1|5|4'
}

@test "--stat leaves out a dump that is cut" {
	{ dump 'a 1' && dump 'a 2' | head -n 3 && dump 'a 4' && dump 'a 8' | head -n 3; } >stats
	gem5stats2tsv --stat a=sum:a --allow-truncated <stats | is 'dump|tick|a' '1||1' '3||4'
	gem5stats2tsv --stat a=sum:a --allow-truncated --dump last <stats | is 'dump|tick|a' '3||4'
}

@test "an empty cell has its warning" {
	dump 'cpu.numCycles 1' | warns 'c matches no stat.*nearest: cpu.numCycles' gem5stats2tsv --stat 'c=cpu\.numCycle$' |
		is 'dump|tick|c' '1||'
	dump 'cpu.ipc 1' >with
	dump 'cpu.ipd 1' >without
	warns 'without: --stat c matches no stat.*nearest: cpu.ipd$' gem5stats2tsv -j 1 --stat c=cpu.ipc with without
	{ dump 'a 1.5' && dump 'b 1'; } | warns 'no value in 1 of 2 dumps' gem5stats2tsv --stat a=a
	warns 'divides by 0' picks ipc 'system.cpu.numCycles 0' 'system.cpu.committedInsts 0' | is ''
}

@test "a count that a dump lacks is 0, also in a mean over objects" {
	{ dump 'a.x 4' 'b.x 2' && dump 'a.x 4' && dump; } >stats
	quietly gem5stats2tsv --stat b=b.x --stat m=mean:x --stat lo=min:x <stats | cut -f 3- |
		is 'b|m|lo' '2|3|2' '0|2|0' '0|0|0'
	warns 'no value in 2 of 3' gem5stats2tsv --sparse --stat b=b.x <stats | cut -f 3 | is b 2 '' ''
}

@test "a vector's total stands for its parts" {
	vector=('l2.misses::cpu.inst 1' 'l2.misses::cpu.data 2' 'l2.misses::total 3' 'l3.misses::total 4')
	quietly picks m=sum:misses "${vector[@]}" | is 7
	quietly picks m=mean:misses "${vector[@]}" | is 3.5
	quietly picks m=sum:misses::total "${vector[@]}" | is 7
	quietly picks m=sum:misses::cpu "${vector[@]}" | is 3
	quietly picks m=sum:misses "${vector[@]}" 'l2.misses_late::a 10' 'l4.misses::a 100' | is 117
	quietly picks m=sum:count bus.count{'_a::b 1','_a::total 1','_c_d::b 2','::total 3'} | is 3
}

@test "demand misses leave out the requests of the prefetchers above" {
	quietly picks l2_misses,l2_accesses l2.demandMisses::{'cpu.dcache.prefetcher 90','cpu.inst 1','cpu.data 9','total 100'} \
		l2.demandAccesses::{'cpu.dcache.prefetcher 95','cpu.data 20','total 115'} | is '10|20'
	quietly picks l2_misses l2.demand_misses::{'cpu.dcache.prefetcher 90','total 90'} | is 0
}

@test "insts and ipc take each model's committed instructions, and no other count" {
	quietly picks insts,cycles,ipc,cpi 'sim_insts 99' 'system.cpu.numCycles 30' 'system.cpu.committedInsts 10' \
		'system.cpu.commit.committedInsts 11' 'system.cpu.checker.committedInsts 9' | is '10|30|0.333333|3'
	picks insts system.cpu.committedInsts::{'0 1','1 2','total 3'} | is 3
	picks insts system.cpu.{'numInsts 15','committedInsts 10','thread_0.numInsts 10'} | is 10
	picks insts system.cpu.{'exec_context.thread_0.numInsts 10','thread_0.numInsts 0'} | is 10
	picks insts board.processor.cores.core.{'commitStats0.numInsts 10','fetchStats0.numInsts 12','executeStats0.numInsts 11'} | is 10
	picks insts system.{'big.cpus.committedInsts 1','big.cpus.numInsts 5','little.cpus.numInsts 2'} | is 3
}

@test "a ratio has six decimals, and at least six digits" {
	picks ipc,cpi system.cpu.{'numCycles 1000','committedInsts 3'} | is '0.003|333.333333'
	picks ipc system.cpu.{'numCycles 30000','committedInsts 1'} | is 0.0000333333
}

@test "several cores add up, and so do switched CPUs, with a warning if both kinds ran" {
	quietly picks insts,cycles,max_cycles,ipc,total_ipc system.cpu{'0.numCycles 100','0.committedInsts 200'} \
		system.cpu{'1.numCycles 60','1.committedInsts 40'} | is '240|160|100|1.5|2.4'
	switched=(system.switch_cpus.{'numCycles 10','committedInsts 20'})
	quietly picks ipc system.cpu.{'numCycles 0','committedInsts 0'} "${switched[@]}" | is 2
	warns "both 'system.cpu' and 'system.switch_cpus' ran" picks ipc system.cpu.{'numCycles 10','committedInsts 10'} \
		"${switched[@]}" | is 1.5
	warns 'no insts / cycles' picks ipc system.cpu{'0.ipc 1','1.ipc 2'} | is 1.5
}

@test "misses are found in classic, stdlib and Ruby caches, and are 0 where gem5 left them out" {
	quietly picks l1i_misses,l1d_misses,l2_misses,l2_mpki 'system.cpu.committedInsts 4000' \
		system.cpu.{'icache.tags.occupancy 1','icache.tags.total_refs 1','dtb_walker_cache.demandMisses::total 1000'} \
		system.cpu.dcache.demand_misses::{'cpu.data 1','total 1'} 'board.cache_hierarchy.l1d-cache-0.demandMisses::total 2' \
		'ruby.l1_cntrl0.L1Dcache.m_demand_misses 4' 'system.cpu0.l1d.cache.m_demand_misses 8' \
		system.l2.{'replacements 9','demandMisses::total 2','demandMshrMisses::total 100','prefetcher.demandMisses 100'} \
		'ruby.l2_cntrl0.L2cache.demand_misses 4' | is '0|15|6|1.5'
}

@test "a cache counts at its true level, whatever Ruby calls it" {
	quietly picks l2_misses,l3_misses ruby.{'l2_controllers0.cache.m_demand_misses 1','l3_controllers.L2cache.m_demand_misses 2'} |
		is '1|2'
	quietly picks l1u_misses,l2_misses,l3_misses 'ruby.l1_cntrl0.cacheMemory.demand_misses 1' \
		'ruby.l2_controllers.L2cache.m_demand_misses 2' 'system.ruby.hnf3.cntrl.cache.m_demand_misses 4' | is '1|2|4'
	quietly picks l1d_misses,l2_misses,l3_misses ruby.{l0_cntrl0.Dcache.m_demand_misses\ 4,l1_cntrl0.cache.m_demand_misses\ 2} \
		'ruby.l2_cntrl0.L2cache.m_demand_misses 1' | is '4|2|1'
	quietly picks l1d_misses,l2_misses,l3_misses c0.{l1_cache.Dcache,l2_cache.cache,l3_cache.L2cache}'.m_demand_misses 1' |
		is '1|1|1'
	quietly picks l1u_misses,bytes_read 'ruby_system.controllers0.cacheMemory.m_demand_misses 3' \
		'board.memory.module.bytesRead::total 4096' | is '3|4096'
}

@test "--definitions adds names and replaces them" {
	printf '%s\n' '# mine' 'object unit fu\d' 'busy max unit busy' 'cycles one - ^clock$' 'load = busy / cycles * 100' >mine
	dump 'a.fu0.busy 1' 'a.fu1.busy 3' 'a.xfu1.busy 9' 'clock 4' 'cpu.numCycles 8' 'cpu.committedInsts 2' >stats
	gem5stats2tsv --definitions mine --stat load,ipc <stats | is 'dump|tick|load|ipc' '1||75|0.5'
	fails 2 "not 'icp'.*insts" gem5stats2tsv --stat icp stats
	for line in 'x total - y' 'x sum nothing y' 'x = y / insts' 'x = ipc / insts' 'x sum cpu'; do
		echo "$line" >mine
		fails 1 '^gem5stats2tsv: mine:1: ' gem5stats2tsv --definitions mine --stat x stats
	done
	fails 2 "two columns would be called 'ipc'" gem5stats2tsv --stat ipc,ipc stats
	fails 2 'takes no --dumps' gem5stats2tsv --stat ipc --dumps stats
}

@test "--param labels rows from the config, whose matches must agree" {
	mkdir a
	dump 'x 1' >a/stats.txt
	printf '%s\n' '[cpu0]' size=8 id=0 '[cpu1]' size=8 id=1 >a/config.ini
	quietly gem5stats2tsv -p '(?<run>a)' --param 'kB=\.size$' --param 'id=1\.id' a |
		is 'run|kB|id|dump|tick|metric|value|unit' 'a|8|1|1||x|1|'
	fails 1 "a/stats.txt: --param n: the matches disagree: cpu0.id is '0', cpu1.id is '1'" gem5stats2tsv --param n=id a
	fails 1 'matches no parameter.*nearest: cpu0.size' gem5stats2tsv --param 'n=cpu0\.siez$' a
	fails 1 'no config beside it' gem5stats2tsv --param n=id <a/stats.txt
	fails 2 'needs NAME=REGEX' gem5stats2tsv --param size a
	printf '[cpu0]\nsize=81' >a/config.ini
	fails 1 'config.ini:2: .*may be cut' gem5stats2tsv --param n=size a
}

@test "--param finds the config in an archive, before or after its stats, from a pipe too" {
	for run in a b; do
		mkdir $run
		dump 'x 1' >$run/stats.txt
		printf '[l2]\nsize=%s\n' $run >$run/config.ini
	done
	for order in 'a/config.ini a/stats.txt b/stats.txt b/config.ini' 'a/stats.txt b/stats.txt b/config.ini a/config.ini'; do
		read -ra members <<<"$order"
		tar czf runs.tgz "${members[@]}"
		quietly gem5stats2tsv --stat x=x --param l2=size -p '(?<run>\w)/stats' runs.tgz >table
		is 'run|l2|dump|tick|x' 'a|a|1||1' 'b|b|1||1' <table
		gzip -dc runs.tgz | quietly gem5stats2tsv --stat x=x --param l2=size -p '(?<run>\w)/stats' | diff table -
	done
	tar czf runs.tgz a b/stats.txt
	fails 1 'b/stats.txt.*no readable config' gem5stats2tsv --param l2=size runs.tgz
}

@test "--allow-truncated goes past the stats of a run that has just started" {
	mkdir a b c
	: >a/stats.txt
	echo >b/stats.txt
	dump 'x 1' >c/stats.txt
	warns 'b/stats.txt.*dumped no stats' gem5stats2tsv --allow-truncated --stat x=x a b c | cut -f 1,4 |
		is 'file|x' 'c/stats.txt|1'
}

@test "on real files, ipc is gem5's own for a lone CPU, and insts is simInsts where nothing was reset" {
	needs_corpus
	agree() { awk -F '\t' -v most="$1" 'NR > 1 { rows++; if (($3 - $4) ^ 2 > (most * $4 + 1e-6) ^ 2) exit 1 } END { if (!rows) exit 1 }'; }
	for file in gem5/{old_9dumps,m5_2009_no_value}.txt gem5-config/2017-classic-o3.stats.txt.gz; do
		quietly gem5stats2tsv --stat ipc --stat 'own=cpu\.ipc$' <"$CORPUS/$file" | agree 0
	done
	for file in gem5/{old_dual_o3_fs,old_switch_cpus_2dumps,old_tiny_4cpu,new_stdlib_ruby}.txt gem5-config/2017-ruby.stats.txt.gz; do
		quietly gem5stats2tsv --stat insts --stat 'own=^sim_?[iI]nsts' <"$CORPUS/$file" | agree 1e-4
	done
	gem5stats2tsv --stat l1i_misses,l1d_misses,l2_misses <"$CORPUS/gem5/old_dual_o3_fs.txt" | cut -f 3- | tail -n 1 |
		is "$((423961 + 641267))|$((1977131 + 1954702))|165537"
}

@test "a real sweep goes from its archive to a figure" {
	needs_corpus
	needs_command gnuplot
	gem5stats2tsv --stat ipc --dump 1 --param 'clock=cpu_clk_domain\.clock$' --param 'cpu=cpu\.type$' \
		-p 'MHz(?<memory>\w+)/' "$CORPUS/gem5-config/sweep.tar.gz" | tsvsort -k cpu,memory,clock |
		tsvnorm -g cpu,memory --base clock=1000 -v ipc --geomean clock >table
	(($(wc -l <table) == 1 + 36 + 6))
	tsvagg -w cpu~Minor -w memory=DDR3_1600_8x8 -w clock=1000 -a ipc=max:ipc table | is ipc 0.483961
	quietly tsvplot -x cpu,memory -y ipc_ratio --by clock --hatch --line 1 -o ipc.pdf table
}
