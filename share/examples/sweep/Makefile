RUNS    = runs/*/stats.txt
EXTRACT = gem5stats2tsv -m 'ipc|simSeconds' -p 'runs/(?<bench>\w+)-(?<l2>\w+)/'
REDUCE  = -g bench,metric -a mean,max
include $(shell perfpipe --sweep-mk)
