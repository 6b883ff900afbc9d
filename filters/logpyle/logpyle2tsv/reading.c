#include "filters/logpyle/logpyle2tsv/listing.h"

/* The loop counts runs as the roster does, and must hear of each so that a sweep can. */
static void announce_runs(struct reading *reading, size_t known)
{
	for (size_t i = 0; i < reading->log.run_count; i++) {
		const struct log_run *run = &reading->log.runs[i];

		if (run->number > known)
			known = extract_next_named_number(reading->job,
			                                  buffer_text(&run->unique_id.text));
	}
}

static void admit(struct reading *reading)
{
	struct session *session = reading->session;

	extract_take_turn(reading->job);
	size_t known = session->roster.count;
	pthread_mutex_lock(&session->lock);
	reading->admitted = roster_admit(&session->roster, &reading->log);
	pthread_mutex_unlock(&session->lock);
	reading->has_new_run = session->roster.count > known;
	if (reading->admitted && strcmp(session->listing->columns[0], "run") == 0)
		announce_runs(reading, known);
}

bool reading_commit(struct reading *reading)
{
	struct extraction *job = reading->job;

	if (!reading->admitted && !job->input.failure)
		admit(reading);
	if (job->input.failure)
		return false;
	extract_commit(job);
	return true;
}

/*
 * A new run must wait for its turn to get a number. Further ranks of a known one need not, and
 * that is what lets them be read in parallel.
 */
static bool number_runs(struct reading *reading)
{
	struct session *session = reading->session;

	pthread_mutex_lock(&session->lock);
	bool known = roster_recognize(&session->roster, &reading->log);
	pthread_mutex_unlock(&session->lock);
	return known || reading_commit(reading);
}

void reading_extract(struct extraction *job, void *session)
{
	struct reading reading = {job, session};
	struct log *log = &reading.log;

	if (log_open(log, &job->input, job->path)) {
		database_release(&log->database);
		if (log->database.caution)
			input_warn(&job->input, "%s", log->database.caution);
		if (log->quantity_count == 0 && log->constant_count == 0)
			input_warn(&job->input,
			           "the log is empty: it has no quantities or constants");
		if (number_runs(&reading))
			reading.session->listing->add_rows(&reading);
		reading_commit(&reading);
	}
	log_close(log);
}
