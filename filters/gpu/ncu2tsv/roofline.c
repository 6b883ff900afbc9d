#include "filters/gpu/ncu2tsv/roofline.h"

#include <ctype.h>
#include <stdio.h>

#include "common/base/memory.h"

/* An instruction of half precision works on a pair of numbers. */
static const struct precision {
	const char *name;
	char letter;
	int lanes;
} precisions[PRECISIONS] = {{"double", 'd', 1}, {"single", 'f', 1}, {"half", 'h', 2}};

static const struct operation {
	const char *name, *label;
	int flop;
} operations[] = {{"add", "ADD", 1}, {"mul", "MUL", 1}, {"fma", "FMA", 2}};

/* A number that was collected, even if it is missing. */
struct reading {
	bool exists;
	struct number value;
};

/*
 * The first of these metrics that the launch has. The raw page has names, and the details labels.
 */
static struct reading first_of(const struct launch *launch, const char *const *names)
{
	for (; *names; names++) {
		const struct metric *metric = launch_find(launch, *names);

		if (metric)
			return (struct reading){true, metric->value};
	}
	return (struct reading){0};
}

#define READ(launch, ...) first_of(launch, (const char *[]){__VA_ARGS__, NULL})

static struct reading product(struct reading a, struct reading b)
{
	return (struct reading){a.exists && b.exists, number_multiply(a.value, b.value)};
}

static struct reading clock_rate(const struct launch *launch)
{
	return READ(launch, "smsp__cycles_elapsed.avg.per_second",
	            "sm__cycles_elapsed.avg.per_second", "SM Frequency");
}

struct name {
	char string[96];
};

static struct name counter(const char *unit, const struct precision *precision,
                           const struct operation *operation, const char *ending)
{
	struct name name;

	snprintf(name.string, sizeof name.string,
	         "%s__sass_thread_inst_executed_op_%c%s_pred_on.sum%s", unit, precision->letter,
	         operation->name, ending);
	return name;
}

static struct name label(const char *start, const struct precision *precision,
                         const struct operation *operation, const char *ending)
{
	struct name name;

	snprintf(name.string, sizeof name.string,
	         "%sPredicated-On %c%s Thread Instructions Executed%s", start,
	         toupper(precision->letter), operation->label, ending);
	return name;
}

static struct reading instructions(const struct launch *launch, const struct precision *precision,
                                   const struct operation *operation, struct reading seconds)
{
	struct reading count = READ(launch, counter("sm", precision, operation, "").string,
	                            counter("smsp", precision, operation, "").string);

	if (count.exists)
		return count;
	struct reading per_cycle =
		READ(launch, counter("smsp", precision, operation, ".per_cycle_elapsed").string,
	             counter("sm", precision, operation, ".per_cycle_elapsed").string,
	             label("", precision, operation, " Per Cycle").string);
	return product(per_cycle, product(clock_rate(launch), seconds));
}

static struct reading flop_of(const struct launch *launch, const struct precision *precision,
                              struct reading seconds)
{
	struct reading flop = {true, number_integer(0)};

	for (size_t i = 0; i < COUNT_OF(operations); i++) {
		struct reading count = instructions(launch, precision, &operations[i], seconds);
		struct number each = number_integer((int128)operations[i].flop * precision->lanes);

		flop.exists &= count.exists;
		flop.value = number_add(flop.value, number_multiply(count.value, each));
	}
	return flop;
}

static struct reading bytes_of(const struct launch *launch, struct reading seconds)
{
	struct reading total = READ(launch, "dram__bytes.sum");
	struct reading read = READ(launch, "dram__bytes_read.sum", "dram__bytes_op_read.sum");
	struct reading written = READ(launch, "dram__bytes_write.sum", "dram__bytes_op_write.sum");

	if (total.exists)
		return total;
	if (read.exists && written.exists)
		return (struct reading){true, number_add(read.value, written.value)};
	return product(READ(launch, "dram__bytes.sum.per_second", "DRAM Bandwidth"), seconds);
}

static struct number peak_flop_per_s(const struct launch *launch, const struct precision *precision)
{
	const struct operation *fused = &operations[COUNT_OF(operations) - 1];
	struct reading per_cycle =
		READ(launch, counter("sm", precision, fused, ".peak_sustained").string,
	             label("Theoretical ", precision, fused, "").string);

	return number_multiply(product(per_cycle, clock_rate(launch)).value,
	                       number_integer((int128)fused->flop * precision->lanes));
}

static struct number peak_bytes_per_s(const struct launch *launch)
{
	return product(READ(launch, "dram__bytes.sum.peak_sustained",
	                    "Theoretical DRAM Bytes Accessible"),
	               READ(launch, "dram__cycles_elapsed.avg.per_second", "DRAM Frequency"))
	        .value;
}

size_t roofline_find(const struct launch *launch, struct roofline_point points[PRECISIONS])
{
	struct reading seconds;
	size_t count = 0;

	seconds.exists = launch_seconds(launch, &seconds.value);
	struct reading bytes = bytes_of(launch, seconds);
	for (size_t i = 0; i < PRECISIONS && seconds.exists && bytes.exists; i++) {
		struct reading flop = flop_of(launch, &precisions[i], seconds);

		if (flop.exists)
			points[count++] = (struct roofline_point){
				precisions[i].name,
				number_round_places(flop.value, 0),
				number_round_places(bytes.value, 0),
				seconds.value,
				number_round_places(peak_flop_per_s(launch, &precisions[i]), 0),
				number_round_places(peak_bytes_per_s(launch), 0)};
	}
	return count;
}
