#include "filters/counters/omnitrace2tsv/energy.h"

static void fail_for_two_cpus(struct energy *energy, uint64_t one, uint64_t other)
{
	struct input *input = &energy->job->input;

	input_fail(
		input,
		"energy events name CPUs %llu and %llu, which may share a meter; " SOCKETS_ADVICE,
		(unsigned long long)one, (unsigned long long)other);
}

/* False if all that is known is the CPU. */
static bool find_socket(struct energy *energy, uint64_t cpu, uint64_t *socket)
{
	const struct sockets *sockets = &energy->settings->sockets;
	size_t found = 0;

	if (sockets->count > 0 && !sockets_find(sockets, cpu, &found))
		input_fail(&energy->job->input,
		           "an energy event names CPU %llu, which is on no socket of --sockets",
		           (unsigned long long)cpu);
	*socket = found;
	if (sockets->count > 0)
		return true;
	if (energy->has_cpu && energy->cpu != cpu)
		fail_for_two_cpus(energy, energy->cpu, cpu);
	energy->has_cpu = true;
	energy->cpu = cpu;
	return cpu == 0;
}

struct number energy_place(struct energy *energy, struct text name, struct buffer *row)
{
	struct energy_event event;

	if (!energy_event_find(name, &event) || !number_present(event.tick))
		return (struct number){.kind = NUMBER_MISSING};
	uint64_t socket = event.site_number;
	if (event.site == SITE_CPU && !find_socket(energy, event.site_number, &socket))
		buffer_printf(row, "CPU%llu\t", (unsigned long long)event.site_number);
	else
		buffer_printf(row, "S%llu\t", (unsigned long long)socket);
	if (event.domain == ENERGY_PACKAGE)
		dictionary_add(&energy->metered, TEXT_OF_OBJECT(socket));
	return event.tick;
}

struct number energy_joules(struct energy *energy, struct number count, struct number tick)
{
	if (count.kind == NUMBER_FINITE && count.digits >= 0)
		return number_multiply(count, tick);
	if (!energy->warned_of_negative && energy->settings->cumulative)
		input_warn(
			&energy->job->input,
			"a running total of energy falls, so that interval is unknown; from 1.10.0 "
			"on, omnitrace writes differences: leave out --cumulative");
	else if (!energy->warned_of_negative)
		input_warn(&energy->job->input,
		           "an energy count is negative or no number, so that interval is unknown");
	energy->warned_of_negative = true;
	return (struct number){.kind = NUMBER_MISSING};
}

static void warn_of_unmetered_socket(struct energy *energy)
{
	for (uint64_t socket = 0; socket < energy->settings->sockets.count; socket++)
		if (dictionary_find(&energy->metered, TEXT_OF_OBJECT(socket)) ==
		    DICTIONARY_ABSENT) {
			input_warn(&energy->job->input,
			           "no package event is on socket %llu, so its energy is not here",
			           (unsigned long long)socket);
			return;
		}
}

static void agree_with_other_inputs(struct energy *energy)
{
	struct settings *settings = energy->settings;

	extract_take_turn(energy->job);
	if (settings->has_cpu && settings->cpu != energy->cpu) {
		fail_for_two_cpus(energy, settings->cpu, energy->cpu);
		return;
	}
	settings->has_cpu = true;
	settings->cpu = energy->cpu;
}

/* A trace does not name its node, so only the user knows whether two of them share meters. */
static void warn_of_overlap(struct energy *energy)
{
	struct settings *settings = energy->settings;

	extract_take_turn(energy->job);
	if (!settings->warned_of_overlap && energy->period.first < settings->metered.last &&
	    settings->metered.first < energy->period.last) {
		input_warn(
			&energy->job->input,
			"it ran beside the trace before it, and repeats its energy if on the same "
			"node; join a node's traces with cat, or add up with --all | tsvenergy "
			"--total");
		settings->warned_of_overlap = true;
	}
	settings->metered = energy->period;
}

void energy_finish(struct energy *energy)
{
	struct input *input = &energy->job->input;

	input->line = 0;
	if (energy->metered.count > 0 && energy->settings->extract.matches.count == 0 &&
	    !input->failure)
		warn_of_unmetered_socket(energy);
	if (energy->has_cpu && !input->failure)
		agree_with_other_inputs(energy);
	if (energy->period.last > 0 && !input->failure)
		warn_of_overlap(energy);
	dictionary_free(&energy->metered);
}
