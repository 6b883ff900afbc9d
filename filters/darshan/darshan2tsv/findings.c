#include "filters/darshan/darshan2tsv/findings.h"

#include <math.h>

#include "filters/darshan/darshan2tsv/rules.h"
#include "filters/darshan/darshan2tsv/tally.h"

/*
 * Ranks work at the same time, so the cost is that of the rank that lost most. The log shows two
 * lower bounds for it: a rank's time on the files that it was the slowest on, and the mean.
 */
static struct finding apply(const struct rule *rule, const struct totals *totals,
                            const struct thresholds *limits)
{
	struct finding finding = {rule->name, rule->title, rule->advice};
	struct picked picked = {.limits = limits};
	struct tally rank_costs = {0};
	double worst = -1, all_ranks = 0;

	for (size_t i = 0; i < totals->file_count; i++) {
		const struct file *file = &totals->files[i];
		struct portion portion;

		if (!modules_have(rule->modules, file->module) ||
		    !rule->picks(file, limits, &portion))
			continue;
		if (portion.slowest_cost > worst) {
			worst = portion.slowest_cost;
			picked.costliest = file;
		}
		*tally_at(&rank_costs, (uint64_t)file->slowest_rank) += portion.slowest_cost;
		all_ranks += portion.summed_cost;
		picked.sum.part += portion.part;
		picked.sum.whole += portion.whole;
		finding.file_count++;
	}
	finding.cost = fmax(tally_greatest(&rank_costs),
	                    all_ranks / fmax(1, (double)totals->reader.log.job.ranks));
	if (picked.costliest && rule->accuses(&picked, &finding.evidence))
		finding.file = picked.costliest;
	tally_free(&rank_costs);
	return finding;
}

/* Findings of one cost keep the order of their rules. */
static void insert(struct findings *findings, struct finding finding)
{
	size_t at = findings->count++;

	for (; at > 0 && findings->items[at - 1].cost < finding.cost; at--)
		findings->items[at] = findings->items[at - 1];
	findings->items[at] = finding;
}

void findings_make(struct findings *findings, const struct totals *totals,
                   const struct thresholds *limits)
{
	struct number run_time = totals->reader.log.job.run_time;
	/* Otherwise the time in I/O is only a lower bound. */
	bool is_complete = !(totals->reader.partial & LAYER_MODULES) && !totals->reader.unreadable;

	*findings = (struct findings){0};
	findings->negligible =
		is_complete && number_present(run_time) &&
		totals->io_time < limits->negligible_share * number_to_double(run_time);
	for (size_t i = 0; i < RULE_COUNT && !findings->negligible; i++) {
		struct finding finding = apply(&rules[i], totals, limits);

		if (finding.file && !(finding.cost < limits->least_cost_share * totals->io_time))
			insert(findings, finding);
		else
			buffer_free(&finding.evidence);
	}
}

void findings_free(struct findings *findings)
{
	for (size_t i = 0; i < findings->count; i++)
		buffer_free(&findings->items[i].evidence);
}
