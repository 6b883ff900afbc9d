#include "filters/records/sacct2tsv/fields.h"

#include "common/base/memory.h"

/* In alphabetical order, so that a name comes before those that it starts. */
static const struct field fields[] = {
	{"Account", 10, FIELD_TEXT},
	{"AdminComment", 15, FIELD_FREE_TEXT},
	{"AllocCPUS", 10, FIELD_BINARY},
	{"AllocGRES", 12, FIELD_COMMA_TEXT},
	{"AllocNodes", 10, FIELD_BINARY},
	{"AllocTRES", 10, FIELD_TRES_LIST},
	{"AssocID", 7, FIELD_TEXT},
	{"AveCPU", 10, FIELD_DURATION, FOLD_GREATEST},
	{"AveCPUFreq", 10, FIELD_FREQUENCY, FOLD_GREATEST},
	{"AveDiskRead", 14, FIELD_BINARY, FOLD_GREATEST},
	{"AveDiskWrite", 14, FIELD_BINARY, FOLD_GREATEST},
	{"AvePages", 10, FIELD_BINARY, FOLD_GREATEST},
	{"AveRSS", 10, FIELD_BINARY, FOLD_GREATEST},
	{"AveVMSize", 10, FIELD_BINARY, FOLD_GREATEST},
	{"BlockID", 16, FIELD_TEXT},
	{"Cluster", 10, FIELD_TEXT},
	{"Comment", 14, FIELD_FREE_TEXT},
	{"Constraints", 19, FIELD_FREE_TEXT},
	{"ConsumedEnergy", 14, FIELD_METRIC},
	{"ConsumedEnergyRaw", 17, FIELD_METRIC},
	{"Container", 19, FIELD_TEXT},
	{"CPUTime", 10, FIELD_DURATION},
	{"CPUTimeRAW", 10, FIELD_BINARY},
	{"DBIndex", 10, FIELD_TEXT},
	{"DerivedExitCode", 15, FIELD_TEXT},
	{"Elapsed", 10, FIELD_DURATION},
	{"ElapsedRaw", 10, FIELD_BINARY},
	{"Eligible", 19, FIELD_DATE},
	{"End", 19, FIELD_DATE},
	{"ExitCode", 8, FIELD_TEXT},
	{"Extra", 19, FIELD_FREE_TEXT},
	{"FailedNode", 10, FIELD_TEXT},
	{"Flags", 19, FIELD_COMMA_TEXT},
	{"GID", 6, FIELD_TEXT},
	{"Group", 9, FIELD_TEXT},
	{"JobID", 12, FIELD_TEXT},
	{"JobIDRaw", 12, FIELD_TEXT},
	{"JobName", 10, FIELD_FREE_TEXT},
	{"Layout", 9, FIELD_TEXT},
	{"Licenses", 10, FIELD_FREE_TEXT},
	{"MaxDiskRead", 12, FIELD_BINARY, FOLD_GREATEST},
	{"MaxDiskReadNode", 15, FIELD_TEXT, FOLD_WITH_LEADER},
	{"MaxDiskReadTask", 15, FIELD_BINARY, FOLD_WITH_LEADER},
	{"MaxDiskWrite", 12, FIELD_BINARY, FOLD_GREATEST},
	{"MaxDiskWriteNode", 16, FIELD_TEXT, FOLD_WITH_LEADER},
	{"MaxDiskWriteTask", 16, FIELD_BINARY, FOLD_WITH_LEADER},
	{"MaxPages", 8, FIELD_BINARY, FOLD_GREATEST},
	{"MaxPagesNode", 12, FIELD_TEXT, FOLD_WITH_LEADER},
	{"MaxPagesTask", 14, FIELD_BINARY, FOLD_WITH_LEADER},
	{"MaxRSS", 10, FIELD_BINARY, FOLD_GREATEST},
	{"MaxRSSNode", 10, FIELD_TEXT, FOLD_WITH_LEADER},
	{"MaxRSSTask", 10, FIELD_BINARY, FOLD_WITH_LEADER},
	{"MaxVMSize", 10, FIELD_BINARY, FOLD_GREATEST},
	{"MaxVMSizeNode", 14, FIELD_TEXT, FOLD_WITH_LEADER},
	{"MaxVMSizeTask", 14, FIELD_BINARY, FOLD_WITH_LEADER},
	{"McsLabel", 12, FIELD_TEXT},
	{"MinCPU", 10, FIELD_DURATION, FOLD_LEAST},
	{"MinCPUNode", 10, FIELD_TEXT, FOLD_WITH_LEADER},
	{"MinCPUTask", 10, FIELD_BINARY, FOLD_WITH_LEADER},
	{"NCPUS", 10, FIELD_BINARY},
	{"NNodes", 8, FIELD_BINARY},
	{"NodeList", 15, FIELD_COMMA_TEXT},
	{"NTasks", 8, FIELD_BINARY, FOLD_GREATEST},
	{"Partition", 10, FIELD_COMMA_TEXT},
	{"Planned", 10, FIELD_DURATION},
	{"PlannedCPU", 10, FIELD_DURATION},
	{"PlannedCPURAW", 10, FIELD_BINARY},
	{"Priority", 10, FIELD_BINARY},
	{"QOS", 10, FIELD_TEXT},
	{"QOSRAW", 6, FIELD_TEXT},
	{"QOSREQ", 10, FIELD_COMMA_TEXT},
	{"Reason", 22, FIELD_TEXT},
	{"ReqCPUFreq", 10, FIELD_TEXT},
	{"ReqCPUFreqGov", 13, FIELD_TEXT},
	{"ReqCPUFreqMax", 13, FIELD_TEXT},
	{"ReqCPUFreqMin", 13, FIELD_TEXT},
	{"ReqCPUS", 8, FIELD_BINARY},
	{"ReqGRES", 12, FIELD_COMMA_TEXT},
	{"ReqMem", 10, FIELD_REQUESTED_MEMORY},
	{"ReqNodes", 8, FIELD_BINARY},
	{"ReqTRES", 10, FIELD_TRES_LIST},
	{"Reservation", 20, FIELD_TEXT},
	{"ReservationId", 8, FIELD_TEXT},
	{"Reserved", 10, FIELD_DURATION},
	{"Restarts", 8, FIELD_BINARY},
	{"ResvCPU", 10, FIELD_DURATION},
	{"ResvCPURAW", 10, FIELD_BINARY},
	{"SegmentSize", 11, FIELD_BINARY},
	{"SLUID", 14, FIELD_TEXT},
	{"Start", 19, FIELD_DATE},
	{"State", 10, FIELD_TEXT},
	{"StdErr", 20, FIELD_FREE_TEXT},
	{"StdIn", 20, FIELD_FREE_TEXT},
	{"StdOut", 20, FIELD_FREE_TEXT},
	{"Submit", 19, FIELD_DATE},
	{"SubmitLine", 20, FIELD_FREE_TEXT},
	{"Suspended", 10, FIELD_DURATION},
	{"SystemComment", 15, FIELD_FREE_TEXT},
	{"SystemCPU", 10, FIELD_DURATION},
	{"Timelimit", 10, FIELD_DURATION},
	{"TimelimitRaw", 10, FIELD_MINUTES},
	{"TotalCPU", 10, FIELD_DURATION},
	{"TRESUsageInAve", 14, FIELD_USAGE_LIST, FOLD_GREATEST},
	{"TRESUsageInMax", 14, FIELD_USAGE_LIST, FOLD_GREATEST},
	{"TRESUsageInMaxNode", 18, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageInMaxTask", 18, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageInMin", 14, FIELD_USAGE_LIST, FOLD_LEAST},
	{"TRESUsageInMinNode", 18, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageInMinTask", 18, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageInTot", 14, FIELD_USAGE_LIST, FOLD_SUM},
	{"TRESUsageOutAve", 15, FIELD_USAGE_LIST, FOLD_GREATEST},
	{"TRESUsageOutMax", 15, FIELD_USAGE_LIST, FOLD_GREATEST},
	{"TRESUsageOutMaxNode", 19, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageOutMaxTask", 19, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageOutMin", 15, FIELD_USAGE_LIST, FOLD_LEAST},
	{"TRESUsageOutMinNode", 19, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageOutMinTask", 19, FIELD_NAME_LIST, FOLD_WITH_LEADER},
	{"TRESUsageOutTot", 15, FIELD_USAGE_LIST, FOLD_SUM},
	{"UID", 6, FIELD_TEXT},
	{"User", 9, FIELD_TEXT},
	{"UserCPU", 10, FIELD_DURATION},
	{"WCKey", 10, FIELD_TEXT},
	{"WCKeyID", 10, FIELD_TEXT},
	{"WorkDir", 20, FIELD_FREE_TEXT},
};

static bool is_start_of(struct text start, const struct field *field)
{
	return start.size > 0 && start.size <= strlen(field->name) &&
	       text_equal_folded(start, (struct text){field->name, start.size});
}

const struct field *field_shortened(struct text start)
{
	for (size_t i = 0; i < COUNT_OF(fields); i++)
		if (is_start_of(start, &fields[i]))
			return &fields[i];
	return NULL;
}

const struct field *field_named(struct text name)
{
	const struct field *field = field_shortened(name);

	return field && strlen(field->name) == name.size ? field : NULL;
}

const struct field *field_cut(struct text start)
{
	const struct field *first = field_shortened(start), *end = first;

	while (end && end < fields + COUNT_OF(fields) && is_start_of(start, end))
		end++;
	for (const struct field *field = first; field != end; field++)
		if (field->width == start.size)
			return field;
	/* Of MaxRSS, MaxRSSNode and MaxRSSTask, the one that the others are named after. */
	return first && is_start_of(text_of(first->name), end - 1) ? first : NULL;
}
