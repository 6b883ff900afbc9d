#include "filters/gpu/nvsmi2tsv/turns.h"

#include <math.h>

#include "common/base/memory.h"

static double gap_before(const struct turn *row)
{
	return row->time - row[-1].time;
}

/* A script that calls nvidia-smi in a loop repeats the header for each sample. */
static bool headers_show(const struct turn *rows, size_t count, size_t gpus)
{
	for (size_t i = 1; i < count; i++)
		if (rows[i].follows_header != (i % gpus == 0))
			return false;
	return count > 2 * gpus;
}

static bool kinds_show(const struct turn *rows, size_t count, size_t gpus)
{
	bool differ = false;

	for (size_t i = 1; i < count; i++) {
		if (i >= gpus && rows[i].kind != rows[i - gpus].kind)
			return false;
		differ |= rows[i].kind != rows[0].kind;
	}
	return differ;
}

/* The wait for the next sample is much longer than any between the GPUs of one. */
static bool gaps_show_from(const struct turn *rows, size_t count, size_t gpus, size_t first)
{
	size_t samples = 0, clear = 0;
	double ratio = count - first > 3 * gpus ? 3 : 20; /* a short log needs more */

	for (size_t start = first + gpus; start + gpus <= count; start += gpus, samples++) {
		double within = 0;

		for (size_t i = 1; i < gpus; i++)
			within = fmax(within, fmax(gap_before(&rows[start - i]),
			                           gap_before(&rows[start + i])));
		clear += gap_before(&rows[start]) > ratio * within;
	}
	return samples > 0 && (samples > 1 || count == 2 * gpus) && 3 * clear >= 2 * samples;
}

static bool gaps_show(const struct turn *rows, size_t count, size_t gpus)
{
	for (size_t first = 0; first < gpus; first++)
		if (gaps_show_from(rows, count, gpus, first))
			return true;
	return false;
}

/* The watts jump from row to row, and hardly from one GPU's row to its next. */
static bool watts_show(const struct turn *rows, size_t count, size_t gpus)
{
	enum { FEWEST_SAMPLES = 4, RATIO = 6 };
	double to_neighbour = 0, to_own = 0;
	size_t jumps = 0;

	for (size_t i = gpus; i < count; i++) {
		to_neighbour += fabs(rows[i].watts - rows[i - 1].watts);
		to_own += fabs(rows[i].watts - rows[i - gpus].watts);
		jumps += rows[i].watts != rows[i - 1].watts;
	}
	return count >= FEWEST_SAMPLES * gpus && 2 * jumps > count && to_neighbour > RATIO * to_own;
}

size_t turns_count_gpus(const struct turn *rows, size_t count)
{
	/* The surest first. Two models show that there are several GPUs, but not how many. */
	static bool (*const signs[])(const struct turn *, size_t,
	                             size_t) = {headers_show, gaps_show, watts_show, kinds_show};

	for (size_t sign = 0; sign < COUNT_OF(signs); sign++)
		for (size_t gpus = 2; gpus <= MOST_TURNS && gpus <= count; gpus++)
			if (signs[sign](rows, count, gpus))
				return gpus;
	return 1;
}
