#include "filters/darshan/darshan2tsv/rules.h"

#include <inttypes.h>
#include <math.h>

#include "common/format/screen.h"

/* The largest size in each bin but the last, which has no end. */
static const double bin_edges[BIN_COUNT - 1] = {100,     1 << 10,  10 << 10,  100 << 10, 1 << 20,
                                                4 << 20, 10 << 20, 100 << 20, 1 << 30};

static double count_of(const struct file *file, size_t role)
{
	return (double)file->sums.of[role].integer;
}

static void charge(struct portion *portion, const struct file *file, double share_of_time)
{
	portion->slowest_cost = share_of_time * file->slowest_time;
	portion->summed_cost = share_of_time * sums_time(&file->sums);
}

/* Whether the part is at least `share` of the whole. It costs the same share of the file's time. */
static bool reaches(struct portion *portion, const struct file *file, double part, double whole,
                    double share)
{
	if (part <= 0 || whole <= 0)
		return false;
	*portion = (struct portion){fmin(part, whole), whole};
	charge(portion, file, portion->part / whole);
	return part / whole >= share;
}

static bool add_operations(const struct picked *picked, struct buffer *evidence, double least,
                           const char *what)
{
	struct portion sum = picked->sum;

	buffer_printf(evidence, "%.0f of %.0f reads and writes (%s) %s", sum.part, sum.whole,
	              show_share(sum.part, sum.whole).string, what);
	return sum.part >= least;
}

static bool picks_one_rank(const struct file *file, const struct thresholds *limits,
                           struct portion *portion)
{
	double bytes = sums_bytes(&file->sums);

	return file->ranks > 1 && bytes >= limits->one_rank_bytes &&
	       reaches(portion, file, file->busiest_bytes, bytes, limits->one_rank_share);
}

static bool accuses_one_rank(const struct picked *picked, struct buffer *evidence)
{
	const struct file *file = picked->costliest;
	double bytes = sums_bytes(&file->sums);

	buffer_printf(evidence,
	              "rank %" PRId64 " moves %s of the file's %s, which %" PRId64
	              " ranks have open",
	              file->busiest_rank, show_share(file->busiest_bytes, bytes).string,
	              show_bytes(bytes).string, file->ranks);
	return true;
}

static bool picks_one_stripe(const struct file *file, const struct thresholds *limits,
                             struct portion *portion)
{
	double bytes = sums_bytes(&file->sums);

	return file->ranks > 1 && file->stripes == 1 && bytes >= limits->one_stripe_bytes &&
	       reaches(portion, file, bytes, bytes, 1);
}

static bool accuses_one_stripe(const struct picked *picked, struct buffer *evidence)
{
	const struct file *file = picked->costliest;

	buffer_printf(evidence, "%s pass through a single Lustre OST, for %" PRId64 " ranks",
	              show_bytes(sums_bytes(&file->sums)).string, file->ranks);
	return true;
}

static size_t count_small_bins(const struct thresholds *limits)
{
	size_t count = 1;

	while (count < BIN_COUNT - 1 && bin_edges[count] <= limits->small_size)
		count++;
	return count;
}

/* A program finds the end of a file by a read that gives no bytes. That is no operation here. */
static double count_empty_reads(const struct file *file)
{
	return fmin(count_of(file, WHOLE_READS), count_of(file, READ_SIZES));
}

/* The last piece of a file is as small as the file makes it. */
static bool picks_small(const struct file *file, const struct thresholds *limits,
                        struct portion *portion)
{
	double empty = count_empty_reads(file), reads = 0, writes = 0;

	for (size_t bin = 0; bin < count_small_bins(limits); bin++) {
		reads += count_of(file, READ_SIZES + bin);
		writes += count_of(file, WRITE_SIZES + bin);
	}
	reads = fmax(0, reads - empty - count_of(file, WHOLE_READS));
	return reaches(portion, file, reads + writes, sums_operations(&file->sums) - empty,
	               limits->small_share);
}

static bool accuses_small(const struct picked *picked, struct buffer *evidence)
{
	bool many = add_operations(picked, evidence, picked->limits->least_operations,
	                           "are of at most ");

	buffer_add_string(evidence,
	                  show_bytes(bin_edges[count_small_bins(picked->limits) - 1]).string);
	return many;
}

static bool picks_unaligned(const struct file *file, const struct thresholds *limits,
                            struct portion *portion)
{
	double empty = count_empty_reads(file);

	return reaches(portion, file, count_of(file, UNALIGNED) - empty,
	               sums_operations(&file->sums) - empty, limits->unaligned_share);
}

static bool accuses_unaligned(const struct picked *picked, struct buffer *evidence)
{
	return add_operations(picked, evidence, picked->limits->least_operations,
	                      "start inside a block of the file system");
}

static bool picks_random(const struct file *file, const struct thresholds *limits,
                         struct portion *portion)
{
	return reaches(portion, file, sums_backward(&file->sums, file->ranks),
	               sums_operations(&file->sums), limits->random_share);
}

static bool accuses_random(const struct picked *picked, struct buffer *evidence)
{
	return add_operations(picked, evidence, picked->limits->least_operations,
	                      "go back to an earlier offset");
}

static bool picks_metadata(const struct file *file, const struct thresholds *limits,
                           struct portion *portion)
{
	bool picked = reaches(portion, file, file->sums.of[META_TIME].real, sums_time(&file->sums),
	                      limits->metadata_share);

	portion->slowest_cost = file->slowest_meta_time;
	return picked;
}

static bool accuses_metadata(const struct picked *picked, struct buffer *evidence)
{
	struct portion sum = picked->sum;

	buffer_printf(evidence,
	              "open, close, stat and seek take %s of %s s (%s), summed over the ranks",
	              show_seconds(sum.part).string, show_seconds(sum.whole).string,
	              show_share(sum.part, sum.whole).string);
	return true;
}

static bool picks_independent(const struct file *file, const struct thresholds *limits,
                              struct portion *portion)
{
	double independent = count_of(file, INDEPENDENT_READS) + count_of(file, INDEPENDENT_WRITES);

	return file->ranks > 1 && reaches(portion, file, independent, sums_operations(&file->sums),
	                                  limits->independent_share);
}

static bool accuses_independent(const struct picked *picked, struct buffer *evidence)
{
	return add_operations(picked, evidence, picked->limits->independent_operations,
	                      "are independent, on a file that ranks share");
}

static bool picks_stdio(const struct file *file, const struct thresholds *limits,
                        struct portion *portion)
{
	double bytes = sums_bytes(&file->sums);

	return bytes >= limits->stdio_file_bytes && reaches(portion, file, bytes, bytes, 1);
}

static bool accuses_stdio(const struct picked *picked, struct buffer *evidence)
{
	buffer_printf(evidence, "%s go through fread, fwrite, fprintf and the like",
	              show_bytes(picked->sum.part).string);
	return picked->sum.part >= picked->limits->stdio_bytes;
}

static bool picks_excess(const struct file *file, const struct thresholds *limits,
                         struct portion *portion)
{
	double bytes = sums_bytes(&file->sums), excess = bytes - file->mpiio_bytes;

	return file->mpiio_bytes > 0 && excess >= limits->excess_bytes &&
	       reaches(portion, file, excess, bytes, limits->excess_share);
}

static bool accuses_excess(const struct picked *picked, struct buffer *evidence)
{
	struct portion sum = picked->sum;

	buffer_printf(evidence, "%s are moved for the %s that the program passes through MPI-IO",
	              show_bytes(sum.whole).string, show_bytes(sum.whole - sum.part).string);
	return true;
}

/* Darshan books the time of a flush as that of a write. */
static bool picks_flushes(const struct file *file, const struct thresholds *limits,
                          struct portion *portion)
{
	double flushes = count_of(file, FLUSHES), bytes = count_of(file, BYTES_WRITTEN);
	double writing = file->sums.of[WRITE_TIME].real;

	if (flushes == 0 || writing == 0 || bytes / flushes > limits->small_size)
		return false;
	*portion = (struct portion){flushes, bytes};
	charge(portion, file, writing / sums_time(&file->sums));
	return true;
}

static bool accuses_flushes(const struct picked *picked, struct buffer *evidence)
{
	struct portion sum = picked->sum;

	buffer_printf(evidence, "%.0f flushes or syncs write %s each, on average", sum.part,
	              show_bytes(sum.whole / sum.part).string);
	return sum.part >= picked->limits->least_flushes;
}

const struct rule rules[RULE_COUNT] = {
	{"one_rank", "One rank does a shared file's I/O", 1 << POSIX | 1 << DFS, picks_one_rank,
         accuses_one_rank,
         "Let more ranks take part. Under collective MPI-IO, raise the stripe count or the hint "
         "cb_nodes."},
	{"one_stripe", "A large shared file lies on one stripe", 1 << POSIX | 1 << STDIO,
         picks_one_stripe, accuses_one_stripe,
         "Stripe its folder before the file is made, as with lfs setstripe -c 16 FOLDER."},
	{"small", "Many operations are small", 1 << POSIX | 1 << DFS, picks_small, accuses_small,
         "Buffer the data and move 1 MiB or more at a time, or let collective MPI-IO merge the "
         "pieces."},
	{"unaligned", "Many operations are unaligned", 1 << POSIX, picks_unaligned,
         accuses_unaligned,
         "Make offsets multiples of the block or stripe size; in HDF5, call H5Pset_alignment."},
	{"random", "Many operations are in random order", 1 << POSIX, picks_random, accuses_random,
         "Read and write in the order of the file, or keep it on a node's own disk or in memory."},
	{"metadata", "Time is lost in metadata", 1 << POSIX | 1 << STDIO | 1 << DFS, picks_metadata,
         accuses_metadata,
         "Use fewer files, keep them open, and let one rank stat or read a small file for all."},
	{"independent", "MPI-IO is independent where collective would do", 1 << MPIIO,
         picks_independent, accuses_independent,
         "Call MPI_File_read_all and MPI_File_write_all; in HDF5, set H5FD_MPIO_COLLECTIVE."},
	{"stdio", "Bulk data goes through STDIO", 1 << STDIO, picks_stdio, accuses_stdio,
         "Move it in large blocks with POSIX, MPI-IO or HDF5, or enlarge the buffer with setvbuf."},
	{"excess", "MPI-IO moves far more than the program's data", 1 << POSIX, picks_excess,
         accuses_excess,
         "Access the file without holes, or turn data sieving off with the hints romio_ds_read and "
         "romio_ds_write."},
	{"flushes", "Small writes are flushed often", 1 << POSIX | 1 << STDIO, picks_flushes,
         accuses_flushes,
         "Call fflush or fsync less often, or keep the file on a node's own disk."},
};
