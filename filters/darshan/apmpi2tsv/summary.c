#include "filters/darshan/apmpi2tsv/summary.h"

#include <inttypes.h>

#include "common/number/parse.h"

static struct text fact(const struct overview *overview, enum fact which)
{
	return buffer_text(&overview->reader.profile.facts[which]);
}

/* 0 if it is unknown. */
static double real_fact(const struct overview *overview, enum fact which)
{
	struct number number;

	return parse_number(fact(overview, which), '.', &number) && number_present(number)
	               ? number_to_double(number)
	               : 0;
}

static void add_mean_time(struct buffer *line, const struct overview *overview)
{
	double mean = overview_mean_time(overview), run_time = real_fact(overview, FACT_RUN_TIME);

	buffer_printf(line, "%s s a rank", show_seconds(mean).string);
	if (fact(overview, FACT_RUN_TIME).size == 0)
		buffer_add_string(line, "; the job did not finish\n");
	else
		buffer_printf(line, ", %s of the run time of %s s\n",
		              show_share(mean, run_time).string, show_seconds(run_time).string);
}

static void add_variances(struct buffer *line, const struct overview *overview)
{
	if (fact(overview, FACT_VARIANCE).size == 0) {
		buffer_add_string(line, "unknown\n");
		return;
	}
	buffer_printf(line, "%.6g s^2 of MPI time", real_fact(overview, FACT_VARIANCE));
	if (overview->reader.profile.sync)
		buffer_printf(line, ", %.6g s^2 of sync time",
		              real_fact(overview, FACT_SYNC_VARIANCE));
	buffer_add_byte(line, '\n');
}

static void add_job(struct summary *summary, const struct overview *overview)
{
	summary_add_job(summary, fact(overview, FACT_JOB_ID), fact(overview, FACT_USER_ID),
	                fact(overview, FACT_RANKS), fact(overview, FACT_START),
	                fact(overview, FACT_COMMAND));
	if (overview->ranks < overview->reader.profile.ranks)
		buffer_printf(summary_start_doubt(summary),
		              "only %" PRId64
		              " of the ranks are in this log; the figures are theirs\n",
		              overview->ranks);
	add_mean_time(summary_start_note(summary, "MPI time"), overview);
	add_variances(summary_start_note(summary, "variance"), overview);
}

static void add_times(struct buffer *rows, const struct overview *overview,
                      const struct call_sum *sum)
{
	row_string(rows, show_seconds((double)sum->time).string);
	if (overview->reader.profile.sync)
		row_string(rows, !sum->call || sum->call->synced
		                         ? show_seconds((double)sum->sync_time).string
		                         : "-");
	row_string(rows,
	           show_share((double)(sum->time + sum->sync_time), (double)overview->time).string);
}

static void add_call(struct buffer *rows, const struct overview *overview,
                     const struct call_sum *sum)
{
	row_string(rows, sum->call->name);
	add_times(rows, overview, sum);
	row_number(rows, number_integer((int128)sum->count));
	if (!sum->call->sized)
		row_string(rows, "-");
	else /* a negative count has had its warning */
		row_string(rows,
		           sum->bytes > INT64_MAX ? "?" : show_bytes((double)sum->bytes).string);
	if (sum->time > 0)
		buffer_printf(rows, "%.2f\n", sum->imbalance);
	else
		buffer_add_string(rows, "-\n");
}

static void add_calls(struct summary *summary, const struct overview *overview, size_t head)
{
	struct buffer rows = {0};
	struct call_sum rest = {0};
	size_t made = 0;

	buffer_printf(&rows, "call\ttime (s)%s\tof MPI\tcount\tbytes\timbalance\n",
	              overview->reader.profile.sync ? "\tsync (s)" : "");
	for (; made < CALL_COUNT && overview->sums[made].callers.count > 0; made++) {
		if (made < head) {
			add_call(&rows, overview, &overview->sums[made]);
		} else {
			rest.time += overview->sums[made].time;
			rest.sync_time += overview->sums[made].sync_time;
		}
	}
	if (made > head) {
		buffer_printf(&rows, "%zu more\t", made - head);
		add_times(&rows, overview, &rest);
		buffer_add_string(&rows, "\t\t\n");
	}
	summary_add_table(summary, "calls", &rows, "lr");
}

static void add_sizes(struct summary *summary, const struct overview *overview)
{
	struct buffer rows = {0};
	uint128 all = 0;

	row_string(&rows, "message size");
	for (size_t bin = 0; bin < BIN_COUNT; bin++)
		row_string(&rows, bin_titles[bin]);
	row_end(&rows);
	row_string(&rows, "calls");
	for (size_t bin = 0; bin < BIN_COUNT; bin++) {
		all += overview->bins[bin];
		row_number(&rows, number_integer((int128)overview->bins[bin]));
	}
	row_end(&rows);
	row_string(&rows, "share");
	for (size_t bin = 0; bin < BIN_COUNT; bin++)
		row_string(&rows, show_share((double)overview->bins[bin], (double)all).string);
	row_end(&rows);
	summary_add_table(summary, "sizes", &rows, "lr");
}

/* Of a small job, each list has half. */
static void list_ranks(struct buffer *rows, const struct overview *overview, const char *title,
                       const struct listed_rank *list)
{
	for (size_t i = 0; i < overview->listed && 2 * (int64_t)i < overview->ranks; i++) {
		row_string(rows, i == 0 ? title : "");
		row_string(rows, *list[i].node ? list[i].node : "-");
		row_integer(rows, list[i].number);
		row_string(rows, show_seconds(list[i].time).string);
		row_string(rows,
		           show_share(list[i].time, real_fact(overview, FACT_RUN_TIME)).string);
		row_end(rows);
	}
}

static void add_ranks(struct summary *summary, const struct overview *overview)
{
	struct buffer rows = {0};

	buffer_add_string(&rows, "\tnode\trank\tMPI (s)\tof run\n");
	list_ranks(&rows, overview, "most in MPI", overview->most);
	list_ranks(&rows, overview, "least in MPI", overview->least);
	summary_add_table(summary, "ranks", &rows, "llr");
}

void summary_add_mpi(struct summary *summary, const struct overview *overview, size_t head)
{
	add_job(summary, overview);
	add_calls(summary, overview, head);
	add_sizes(summary, overview);
	add_ranks(summary, overview);
	summary_add_waiting(summary, overview);
	if (summary->page_folder)
		summary_add_plots(summary, overview);
}
