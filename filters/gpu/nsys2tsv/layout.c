#include "filters/gpu/nsys2tsv/layout.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "filters/gpu/numeral.h"

static const struct head {
	const char *name;
	enum field field;
	const char *unit; /* where the head states none */
} known_heads[] = {
	{"Time", FIELD_SHARE, "%"},
	{"Start", FIELD_START, "ns"},
	{"Total Time", FIELD_SECONDS, "ns"},
	{"Duration", FIELD_SECONDS, "ns"},
	{"Instances", FIELD_CALLS},
	{"Num Calls", FIELD_CALLS},
	{"Calls", FIELD_CALLS},
	{"Count", FIELD_CALLS},
	{"Operations", FIELD_CALLS},
	{"Total", FIELD_BYTES, "KiB"},
	{"Bytes", FIELD_BYTES, "B"},
	{"Pid", FIELD_PID},
	{"Strm", FIELD_STREAM},
	{"GrdX", FIELD_GRID_X},
	{"GrdY", FIELD_GRID_X + 1},
	{"GrdZ", FIELD_GRID_X + 2},
	{"BlkX", FIELD_GRID_X + 3},
	{"BlkY", FIELD_GRID_X + 4},
	{"BlkZ", FIELD_GRID_X + 5},
	{"GridXYZ", FIELD_GRID},
	{"BlockXYZ", FIELD_BLOCK},
	{"Device", FIELD_DEVICE},
	{"Category", FIELD_CATEGORY},
	{"Name", FIELD_NAME},
	{"Operation", FIELD_NAME},
	{"Range", FIELD_NAME},
};

/* The first that fits is taken. */
static const struct {
	enum table_type type;
	const char *heads[4];
} signatures[] = {
	{TABLE_GPU_TRACE, {"Start", "Duration", "GrdX"}},
	{TABLE_CALL_TRACE, {"Start", "Duration", "Result"}},
	{TABLE_RANGE_TRACE, {"Start", "Duration", "NumChild"}},
	{TABLE_TYPES, {"Source"}}, /* MPI's calls, which are counted in Instances too */
	{TABLE_MIXED, {"Total Time", "Instances", "Category"}},
	{TABLE_STYLED_RANGES, {"Total Time", "Instances", "Style"}},
	{TABLE_RANGES, {"Total Time", "Instances", "Range"}},
	{TABLE_KERNELS_BY_GRID, {"Total Time", "Instances", "GridXYZ"}},
	{TABLE_KERNELS, {"Total Time", "Instances", "Name"}},
	{TABLE_CALLS, {"Total Time", "Num Calls"}},
	{TABLE_CALLS, {"Total Time", "Calls"}},
	{TABLE_COPIES, {"Total Time", "Count"}},
	{TABLE_COPIES, {"Total Time", "Operations"}},
	{TABLE_SIZES, {"Total", "Count"}},
	{TABLE_SIZES, {"Total", "Operations"}},
};

/* Of "Total Time (ns)", returns the name and leaves the unit. */
static struct text take_name(struct text *head)
{
	struct text name = text_trim(text_cut(head, '('));

	*head = text_cut(head, ')');
	return name;
}

static bool has_head(const struct text *heads, size_t count, const char *name)
{
	for (size_t i = 0; i < count; i++) {
		struct text head = heads[i];

		if (text_equal_folded(take_name(&head), text_of(name)))
			return true;
	}
	return false;
}

static enum table_type type_of(const struct text *heads, size_t count)
{
	for (size_t i = 0; i < COUNT_OF(signatures); i++) {
		const char *const *name = signatures[i].heads;

		while (*name && has_head(heads, count, *name))
			name++;
		if (!*name)
			return signatures[i].type;
	}
	return TABLE_TYPES;
}

/* False for a unit of the wrong kind. */
static bool place_head(struct layout *layout, struct text head, size_t column)
{
	struct text name = take_name(&head);

	for (const struct head *known = known_heads; known < known_heads + COUNT_OF(known_heads);
	     known++) {
		if (!text_equal_folded(name, text_of(known->name)))
			continue;
		layout->has[known->field] = true;
		layout->column[known->field] = column;
		if (!known->unit)
			break;
		const struct unit *usual = unit_of(text_of(known->unit));
		if (head.size > 0 && !unit_is_known(head))
			return false;
		layout->unit[known->field] = head.size > 0 ? unit_of(head) : usual;
		return unit_fits(layout->unit[known->field], usual);
	}
	return true;
}

bool layout_find(struct layout *layout, const struct text *heads, size_t count)
{
	*layout = (struct layout){type_of(heads, count), count};
	if (layout->type == TABLE_TYPES)
		return false;
	for (size_t i = 0; i < count; i++)
		if (!place_head(layout, heads[i], i))
			return false;
	return layout->has[FIELD_NAME];
}

static struct text cell_of(const struct layout *layout, const struct text *cells, enum field field)
{
	struct text cell = layout->has[field] ? cells[layout->column[field]] : text_of("");

	return field != FIELD_NAME && text_is(cell, "None") ? text_of("") : cell;
}

/*
 * Counts, nanoseconds and bytes are whole, so 64.000 is 64000. Any other unit always has
 * a fraction, so there the same cell is 64.
 */
static char point_of(const struct layout *layout, enum field field, struct text cell)
{
	const struct unit *unit = layout->unit[field];
	bool is_whole = !unit || text_is(unit->name, "ns") || text_is(unit->name, "nsec") ||
	                text_is(unit->name, "B");

	if (is_whole)
		return 0;
	while (cell.size > 0 && is_digit(cell.data[cell.size - 1]))
		cell.size--;
	return (char)(cell.size > 0 ? cell.data[cell.size - 1] : 0);
}

static bool read_size(struct text cell, uint64_t size[3])
{
	for (size_t i = 0; i < 3 && cell.size > 0; i++)
		if (!text_to_unsigned(text_word(&cell), &size[i]))
			return false;
	return true;
}

/* The number in "NVIDIA A100 (0)". */
static struct number device_of(struct text cell)
{
	const char *opening = cell.size > 0 ? memrchr(cell.data, '(', cell.size) : NULL;
	struct text rest = opening ? text_between(opening + 1, text_end(cell)) : cell;
	int64_t device;

	return text_to_integer(text_cut(&rest, ')'), &device) ? number_integer(device)
	                                                      : (struct number){0};
}

static bool is_cuda_call(struct text name)
{
	return text_take(&name, "cu") &&
	       (text_starts(name, "da") || (name.size > 0 && isupper((unsigned char)name.data[0])));
}

/* GPU_KINDS for a row that is none of ours. */
static enum gpu_kind kind_of(enum table_type type, struct text category, struct text name)
{
	bool is_memory = text_starts(name, "[CUDA ");

	if (type == TABLE_RANGE_TRACE || type == TABLE_STYLED_RANGES || type == TABLE_RANGES)
		return GPU_RANGE;
	if (type == TABLE_CALL_TRACE || type == TABLE_CALLS || text_is(category, "CUDA_API"))
		return type != TABLE_CALLS || is_cuda_call(name) ? GPU_API : GPU_KINDS;
	if (is_memory || text_is(category, "MEMORY_OPER"))
		return text_find(name, "memset") ? GPU_SET : GPU_COPY;
	return type == TABLE_COPIES || type == TABLE_SIZES ? GPU_KINDS : GPU_KERNEL;
}

static bool read_numbers(const struct layout *layout, const struct text *cells,
                         struct number numbers[FIELD_NUMBERS], struct table_row *row)
{
	for (enum field field = 0; field < FIELD_NUMBERS; field++) {
		struct text cell = cell_of(layout, cells, field);

		numbers[field] = (struct number){0};
		if (cell.size == 0)
			continue;
		char point = point_of(layout, field, cell);
		if (!numeral_read(cell, point, &numbers[field]) ||
		    numbers[field].kind != NUMBER_FINITE)
			return false;
		if (point == ',' && !layout->is_csv && field <= FIELD_SECONDS) {
			row->lost_fractions = true;
			if (field != FIELD_SHARE)
				numbers[field] = (struct number){0};
		}
		if (field != FIELD_SHARE)
			numbers[field] = unit_to_base(numbers[field], layout->unit[field]);
	}
	return true;
}

bool layout_read_row(const struct layout *layout, const struct text *cells, struct table_row *row)
{
	struct number numbers[FIELD_NUMBERS];
	struct gpu_work *work = &row->work;
	enum field measure = layout->type == TABLE_SIZES ? FIELD_BYTES : FIELD_SECONDS;

	*row = (struct table_row){.work = {.name = cell_of(layout, cells, FIELD_NAME), .calls = 1}};
	work->kind = kind_of(layout->type, cell_of(layout, cells, FIELD_CATEGORY), work->name);
	if (work->kind == GPU_KERNEL && layout->type == TABLE_GPU_TRACE &&
	    cell_of(layout, cells, FIELD_GRID_X).size == 0)
		work->kind = GPU_COPY;
	row->is_work = work->kind != GPU_KINDS;
	if (!read_numbers(layout, cells, numbers, row) ||
	    cell_of(layout, cells, measure).size == 0 ||
	    (work->name.size == 0 && work->kind != GPU_RANGE) ||
	    (layout->has[FIELD_CALLS] &&
	     !number_to_unsigned(numbers[FIELD_CALLS], 0, &work->calls)))
		return false;
	if (work->kind == GPU_RANGE)
		text_take(&work->name, ":"); /* the default domain */
	row->share = numbers[FIELD_SHARE];
	work->start = numbers[FIELD_START];
	work->seconds = numbers[FIELD_SECONDS];
	work->pid = numbers[FIELD_PID];
	work->stream = numbers[FIELD_STREAM];
	work->device = device_of(cell_of(layout, cells, FIELD_DEVICE));
	/* 0.000 MB only says that a copy was small. */
	if (number_sign(numbers[FIELD_BYTES]) != 0)
		work->bytes = number_round_places(numbers[FIELD_BYTES], 0);
	for (size_t i = 0; i < 3; i++) {
		number_to_unsigned(numbers[FIELD_GRID_X + i], 0, &work->grid[i]);
		number_to_unsigned(numbers[FIELD_GRID_X + 3 + i], 0, &work->block[i]);
	}
	return read_size(cell_of(layout, cells, FIELD_GRID), work->grid) &&
	       read_size(cell_of(layout, cells, FIELD_BLOCK), work->block);
}
