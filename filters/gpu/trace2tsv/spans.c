#include "filters/gpu/trace2tsv/spans.h"

#include "common/base/memory.h"
#include "common/base/report.h"

static int compare(int128 a, int128 b)
{
	return (a > b) - (a < b);
}

/* The halves of a span meet within its thread, or within its chain if it is asynchronous. */
static int by_stack(const struct span *a, const struct span *b)
{
	return a->chain || b->chain ? compare(a->chain, b->chain) : compare(a->thread, b->thread);
}

static int by_stack_and_time(const void *left, const void *right)
{
	const struct span *a = left, *b = right;
	int order = by_stack(a, b);

	return order                  ? order
	       : a->start != b->start ? compare(a->start, b->start)
	                              : compare(a->number, b->number);
}

/* PyTorch lays an annotation over a kernel with the very same ends. */
static int outer_first(const void *left, const void *right)
{
	const struct span *a = left, *b = right;

	if (a->thread != b->thread)
		return compare(a->thread, b->thread);
	if (a->start != b->start)
		return compare(a->start, b->start);
	if (a->end != b->end)
		return compare(b->end, a->end);
	if (a->is_annotation != b->is_annotation)
		return a->is_annotation ? -1 : 1;
	return compare(a->number, b->number);
}

/*
 * The beginnings of one stack that are open. An asynchronous end takes the latest of its own name,
 * so those of a name are linked. Places count from 1, and 0 is none.
 */
struct open_spans {
	struct span *first;
	uint32_t *stack, height;
	uint32_t *latest;  /* for each name */
	uint32_t *earlier; /* for each place: the one before it of the same name */
};

static struct span *take_beginning(struct open_spans *open, const struct span *end)
{
	while (open->height > 0 &&
	       open->first[open->stack[open->height - 1] - 1].state != SPAN_BEGUN)
		open->height--;
	uint32_t top = open->height > 0 ? open->stack[open->height - 1] : 0;
	uint32_t named = end->name ? open->latest[end->name] : 0;
	/* On a thread, an end's name matters only if the next span's beginning came before it. */
	bool is_overtaken = top && named && open->first[top - 1].start == end->start;
	uint32_t place = (end->chain && end->name) || is_overtaken ? named : top;

	if (place == 0)
		return NULL;
	struct span *begun = &open->first[place - 1];

	open->latest[begun->name] = open->earlier[place - 1];
	return begun;
}

/* Pairs the halves of the stack that starts at `at`, and returns where the next one does. */
static uint32_t pair_stack(struct open_spans *open, uint32_t at, uint32_t count, size_t *lone_ends)
{
	struct span *halves = open->first;

	for (uint32_t first = at; at < count && by_stack(&halves[first], &halves[at]) == 0; at++) {
		struct span *half = &halves[at], *begun;

		if (half->state == SPAN_BEGUN) {
			open->earlier[at] = open->latest[half->name];
			open->latest[half->name] = open->stack[open->height++] = at + 1;
		} else if ((begun = take_beginning(open, half))) {
			begun->end = half->start;
			begun->state = SPAN_WHOLE;
		} else {
			++*lone_ends;
		}
	}
	while (open->height > 0) {
		struct span *begun = &halves[open->stack[--open->height] - 1];

		open->latest[begun->name] = 0;
		begun->state = begun->state == SPAN_BEGUN ? SPAN_UNFINISHED : begun->state;
	}
	return at;
}

/* Returns how many ends had no beginning. */
static size_t pair_halves(struct trace *trace)
{
	struct span *spans = trace->spans;
	uint32_t count = 0;
	size_t lone_ends = 0;

	for (size_t i = 0; i < trace->count; i++)
		if (spans[i].state >= SPAN_BEGUN) {
			struct span half = spans[i];

			spans[i] = spans[count];
			spans[count++] = half;
		}
	qsort(spans, count, sizeof *spans, by_stack_and_time);
	struct open_spans open = {spans, allocate(count, sizeof(uint32_t)), 0,
	                          allocate(trace->texts.count, sizeof(uint32_t)),
	                          allocate(count, sizeof(uint32_t))};

	for (uint32_t at = 0; at < count;)
		at = pair_stack(&open, at, count, &lone_ends);
	free(open.stack);
	free(open.latest);
	free(open.earlier);
	return lone_ends;
}

void spans_pair(struct trace *trace, struct input *input)
{
	if (trace->count == 0)
		return;
	size_t lone_ends = pair_halves(trace), kept = 0, unfinished = 0;
	uint32_t example = 0;

	for (size_t i = 0; i < trace->count; i++) {
		const struct span *span = &trace->spans[i];

		if (span->state == SPAN_UNFINISHED && unfinished++ == 0)
			example = span->name;
		if (span->state != SPAN_END)
			trace->spans[kept++] = *span;
	}
	trace->count = kept;
	qsort(trace->spans, kept, sizeof *trace->spans, outer_first);
	if (unfinished > 0)
		input_warn(input, "%zu %s no end, and so no duration, such as %s", unfinished,
		           unfinished == 1 ? "span has" : "spans have",
		           quote(trace_text(trace, example)).string);
	if (lone_ends > 0)
		input_warn(input, "%zu %s before the trace did, and %s no row", lone_ends,
		           lone_ends == 1 ? "span began" : "spans began",
		           lone_ends == 1 ? "has" : "have");
}

/* A walk along one thread, which gives each stretch of time to the innermost open span. */
struct walk {
	const struct span *spans;
	struct nesting *nestings;
	uint32_t *open, depth;
	int128 now;
};

static void advance(struct walk *walk, int128 until)
{
	if (walk->depth > 0)
		walk->nestings[walk->open[walk->depth - 1]].self += until - walk->now;
	walk->now = until;
}

/*
 * Closes the spans that do not hold all of `next`. One that it only overlaps loses the overlap to
 * it, so that no time counts twice.
 */
static void close_before(struct walk *walk, const struct span *next)
{
	for (; walk->depth > 0; walk->depth--) {
		const struct span *top = &walk->spans[walk->open[walk->depth - 1]];
		bool overlaps = next && next->thread == top->thread && next->start < top->end;

		if (overlaps && next->end <= top->end)
			return;
		advance(walk, overlaps ? next->start : top->end);
	}
}

struct nesting *spans_nest(const struct trace *trace)
{
	struct walk walk = {trace->spans, allocate(trace->count, sizeof *walk.nestings),
	                    allocate(trace->count, sizeof *walk.open)};

	for (uint32_t i = 0; i < trace->count; i++) {
		if (!span_nests(&trace->spans[i]))
			continue;
		close_before(&walk, &trace->spans[i]);
		advance(&walk, trace->spans[i].start);
		walk.nestings[i].depth = walk.depth;
		walk.open[walk.depth++] = i;
	}
	close_before(&walk, NULL);
	free(walk.open);
	return walk.nestings;
}
