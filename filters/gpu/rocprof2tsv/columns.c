#include "filters/gpu/rocprof2tsv/columns.h"

#include "common/base/memory.h"

static const char *const spellings[COLUMNS] = {
	[COLUMN_KERNEL] = "Kernel_Name KernelName",
	[COLUMN_LAUNCH] = "Dispatch_Id Index",
	[COLUMN_PID] = "Process_Id pid",
	[COLUMN_DEVICE] = "Agent_Id gpu-id GPU_ID Source_Agent_Id",
	[COLUMN_STREAM] = "Stream_Id",
	[COLUMN_QUEUE] = "Queue_Id queue-id",
	[COLUMN_START] = "Start_Timestamp BeginNs",
	[COLUMN_END] = "End_Timestamp EndNs Stop_Timestamp",
	[COLUMN_GRID] = "Grid_Size_X Grid_Size grd",
	"Grid_Size_Y",
	"Grid_Size_Z",
	[COLUMN_BLOCK] = "Workgroup_Size_X Workgroup_Size wgr",
	"Workgroup_Size_Y",
	"Workgroup_Size_Z",
	[COLUMN_COUNTER] = "Counter_Name",
	[COLUMN_VALUE] = "Counter_Value",
	[COLUMN_DIRECTION] = "Direction Operation",
	[COLUMN_DESTINATION] = "Destination_Agent_Id",
	[COLUMN_DOMAIN] = "Domain",
	[COLUMN_FUNCTION] = "Function",
	[COLUMN_NAME] = "Name",
	[COLUMN_CALLS] = "Calls",
	[COLUMN_TOTAL] = "TotalDurationNs",
	[COLUMN_UNUSED] =
		"Kind Kernel_Id Correlation_Id Thread_Id tid queue-index Queue_Index lds scr "
		"vgpr sgpr fbar arch_vgpr accum_vgpr wave_size sig obj DispatchNs CompleteNs "
		"DurationNs LDS_Per_Workgroup Scratch_Per_Workitem LDS_Block_Size Scratch_Size "
		"VGPR_Count Accum_VGPR_Count SGPR_Count Private_Segment_Size Group_Segment_Size "
		"Node",
};

static bool is_among(struct text name, const char *list)
{
	for (struct text rest = text_of(list); rest.size > 0;)
		if (text_equal_folded(name, text_word(&rest)))
			return true;
	return false;
}

static enum column column_named(struct text head)
{
	enum column column = 0;

	while (column < COLUMNS && !is_among(head, spellings[column]))
		column++;
	return column;
}

/* Where passes are joined, each brings its own obj_1, wave_size_1 and so on. */
static bool is_counter(struct text head)
{
	struct text stem = head;

	while (stem.size > 0 && is_digit(stem.data[stem.size - 1]))
		stem.size--;
	if (stem.size < head.size && text_ends(stem, "_"))
		head.size = stem.size - 1;
	return head.size > 0 && column_named(head) == COLUMNS;
}

/* For an instance, makes the name of its total. */
static bool name_total(struct text head, struct buffer *total)
{
	if (!text_ends(head, "]"))
		return false;
	buffer_set(total, text_cut(&head, '['));
	buffer_add_string(total, "_sum");
	return true;
}

static void find_counters(struct columns *columns, const struct text *heads, bool instances,
                          struct text level)
{
	struct dictionary named = {0}, totals = {0};
	struct buffer name = {0};

	for (size_t i = 0; i < columns->width; i++) {
		bool is_new = dictionary_add_new(&named, heads[i]);

		columns->counter_at[i] = is_new && is_counter(heads[i]) ? 0 : DICTIONARY_ABSENT;
		if (name_total(heads[i], &name))
			dictionary_add(&totals, buffer_text(&name));
	}
	for (size_t i = 0; i < columns->width; i++) {
		bool is_added = !instances && name_total(heads[i], &name);
		bool is_repeat =
			is_added ? dictionary_find(&named, buffer_text(&name)) != DICTIONARY_ABSENT
				 : instances &&
					   dictionary_find(&totals, heads[i]) != DICTIONARY_ABSENT;

		if (!is_added)
			buffer_set(&name, heads[i]);
		/* This one adds up whichever level its pass has counted. */
		if (level.size > 0 && text_is(heads[i], "SQ_ACCUM_PREV_HIRES")) {
			buffer_set(&name, level);
			buffer_add_string(&name, "_ACCUM");
		}
		if (is_repeat)
			columns->counter_at[i] = DICTIONARY_ABSENT;
		else if (columns->counter_at[i] != DICTIONARY_ABSENT)
			columns->counter_at[i] =
				dictionary_add(&columns->counters, buffer_text(&name));
	}
	dictionary_free(&named);
	dictionary_free(&totals);
	buffer_free(&name);
}

void columns_read(struct columns *columns, const struct text *heads, size_t count, bool instances,
                  struct text level)
{
	columns_free(columns);
	columns->width = count;
	for (enum column column = 0; column < COLUMNS; column++)
		columns->at[column] = NO_COLUMN;
	for (size_t i = count; i-- > 0;) {
		enum column column = column_named(heads[i]);

		if (column < COLUMNS)
			columns->at[column] = i;
	}
	columns->counter_at = allocate(count, sizeof *columns->counter_at);
	find_counters(columns, heads, instances, level);
}

void columns_free(struct columns *columns)
{
	dictionary_free(&columns->counters);
	free(columns->counter_at);
	columns->counter_at = NULL;
}

/* The sizes are documented as kilobytes, and their formulas divide by 1024. */
const char *counter_unit(struct text name)
{
	if (is_among(name, "FETCH_SIZE WRITE_SIZE FetchSize WriteSize"))
		return "KiB";
	bool is_percent =
		is_among(name, "L2CacheHit MemUnitBusy MemUnitStalled WriteUnitStalled "
	                       "OccupancyPercent GPUBusy GPU_UTIL VALUBusy SALUBusy "
	                       "VALUUtilization LDSBankConflict ALUStalledByLDS MfmaUtil");
	return is_percent ? "%" : "";
}
