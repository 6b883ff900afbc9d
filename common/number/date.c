#include "common/number/date.h"

#include <ctype.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/number/parse.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

struct date {
	int year, month, day;
	int second; /* of the day, less the zone's offset */
	struct number fraction;
};

static const char *const months[] = {"january",   "february", "march",    "april",
                                     "may",       "june",     "july",     "august",
                                     "september", "october",  "november", "december"};
static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};

static const struct zone {
	const char *name;
	int hours;
} zones[] = {{"Z"},       {"UTC"},     {"GMT"},     {"WET"},     {"WEST", 1},
             {"BST", 1},  {"CET", 1},  {"CEST", 2}, {"EET", 2},  {"EEST", 3},
             {"JST", 9},  {"KST", 9},  {"EST", -5}, {"EDT", -4}, {"CST", -6},
             {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7}};

/* Takes from `least` to `most` digits. */
static bool take_field(struct text *rest, size_t least, size_t most, int *value)
{
	size_t size = 0;

	for (*value = 0; size < most && size < rest->size && is_digit(rest->data[size]);)
		*value = 10 * *value + (rest->data[size++] - '0');
	*rest = text_after(*rest, size);
	return size >= least;
}

static size_t count_digits(struct text text)
{
	return text_digits(&text).size;
}

/* Takes one byte of `set`, and returns it; or 0. */
static char take_one_of(struct text *rest, const char *set)
{
	if (rest->size == 0 || !text_find_byte(text_of(set), rest->data[0]))
		return 0;
	*rest = text_after(*rest, 1);
	return rest->data[-1];
}

static bool take_gap(struct text *rest)
{
	size_t size = rest->size;

	while (take_one_of(rest, " ,-/._"))
		continue;
	return rest->size < size;
}

static struct text letters_of(struct text text)
{
	size_t size = 0;

	while (size < text.size && isalpha((unsigned char)text.data[size]))
		size++;
	return (struct text){text.data, size};
}

/* Takes a name, or three letters or more of it. Returns its number from 1, or 0. */
static int take_name(struct text *rest, const char *const *names, int count)
{
	if (rest->size < 3)
		return 0;
	/* Every name in a sort comes here, so the first letters are tried alone. */
	const char start[] = {(char)(rest->data[0] | ' '), (char)(rest->data[1] | ' ')};
	for (int i = 0; i < count; i++) {
		if (memcmp(names[i], start, sizeof start) != 0)
			continue;
		struct text word = letters_of(*rest);
		if (word.size >= 3 && strncasecmp(names[i], word.data, word.size) == 0) {
			*rest = text_after(*rest, word.size);
			return i + 1;
		}
	}
	return 0;
}

static bool take_month(struct text *rest, struct date *date)
{
	return (date->month = take_name(rest, months, COUNT_OF(months))) > 0;
}

static void take_fraction(struct text *rest, struct date *date)
{
	struct text after = *rest;
	uint64_t digits;

	if (!take_one_of(&after, ".,")) /* date -Ins writes a comma */
		return;
	struct text fraction = text_digits(&after);
	if (text_to_unsigned(fraction, &digits) && fraction.size < 20) {
		date->fraction = number_finite(digits, -(int)fraction.size);
		*rest = after;
	}
}

/* Takes `word`, in any case, if it is the next after any blanks. */
static bool take_word(struct text *rest, const char *word)
{
	struct text after = text_trim(*rest), letters = letters_of(after);

	if (!text_equal_folded(letters, text_of(word)))
		return false;
	*rest = text_between(text_end(letters), text_end(*rest));
	return true;
}

static void take_zone(struct text *rest, struct date *date)
{
	int hours, minutes = 0;

	for (size_t i = 0; i < COUNT_OF(zones) && rest->size > 0; i++)
		if (take_word(rest, zones[i].name)) {
			date->second -= zones[i].hours * HOUR;
			break;
		}
	struct text after = *rest;
	text_take(&after, " ");
	char sign = take_one_of(&after, "+-");
	if (!sign || !take_field(&after, 2, 2, &hours) || hours > 23)
		return;
	if ((text_take(&after, ":") || count_digits(after) > 0) &&
	    (!take_field(&after, 2, 2, &minutes) || minutes > 59))
		return;
	date->second -= (sign == '-' ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
	*rest = after;
}

/* With its zone. It takes nothing unless it is there. */
static bool take_time(struct text *text, struct date *date)
{
	struct text rest = *text;
	size_t digits = count_digits(rest);
	int hour, minute, second = 0;
	char mark[2] = "";

	if (!take_field(&rest, 1, 2, &hour) ||
	    (digits != 4 && digits != 6 && !(*mark = take_one_of(&rest, ":-._h"))) ||
	    !take_field(&rest, 2, 2, &minute))
		return false;
	struct text after = rest;
	bool has_seconds = text_take(&after, mark) && take_field(&after, 2, 2, &second);
	if (has_seconds) {
		rest = after;
		take_fraction(&rest, date);
	}
	bool is_pm = take_word(&rest, "PM"), has_half = is_pm || take_word(&rest, "AM");
	if (hour > (has_half ? 12 : 23) || minute > 59 || second > 60)
		return false;
	date->second = (has_half ? hour % 12 + 12 * is_pm : hour) * HOUR + minute * MINUTE +
	               (has_seconds ? second : 0);
	take_zone(&rest, date);
	*text = rest;
	return true;
}

static bool take_year(struct text *rest, struct date *date)
{
	size_t digits = count_digits(*rest);

	if ((digits != 2 && digits != 4) || !take_field(rest, digits, digits, &date->year))
		return false;
	date->year += digits == 4 ? 0 : date->year < 69 ? 2000 : 1900;
	return true;
}

static bool exists(const struct date *date)
{
	static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
	bool is_leap = date->year % 4 == 0 && (date->year % 100 != 0 || date->year % 400 == 0);

	return date->month >= 1 && date->month <= 12 && date->day >= 1 &&
	       date->day <= lengths[date->month - 1] + (is_leap && date->month == 2);
}

/* 2026-03-31, 2026-Mar-31 or 2026-03. With no day, 2048-4 and 2048.04 are more likely no dates. */
static bool take_year_first(struct text *rest, struct date *date)
{
	take_year(rest, date);
	char mark[] = {take_one_of(rest, "-/._"), '\0'};
	size_t digits = count_digits(*rest);

	if (!*mark || !(take_field(rest, 1, 2, &date->month) || take_month(rest, date)))
		return false;
	if (rest->size == 0)
		return digits != 1 && strchr("-/", *mark);
	return text_take(rest, mark) && take_field(rest, 1, 2, &date->day);
}

/* Mar 31, 2026; Mar 2026; or Mar 31 14:05:00 CET 2026, with the time inside. */
static bool take_month_first(struct text *rest, struct date *date)
{
	if (!take_month(rest, date))
		return false;
	take_gap(rest);
	if (count_digits(*rest) == 4)
		return take_year(rest, date);
	if (!take_field(rest, 1, 2, &date->day) || !take_gap(rest))
		return false;
	bool has_time = count_digits(*rest) == 2 && take_time(rest, date) && take_gap(rest);
	if (count_digits(*rest) != 4 || !take_year(rest, date))
		return false;
	if (has_time)
		take_zone(rest, date);
	return true;
}

/* Gives the three numbers of a date their meanings. */
static bool lay_out(struct date *date, enum date_layout layout, const int fields[3], bool is_short)
{
	int year = fields[layout == DATE_YEAR_FIRST ? 0 : 2];

	date->year = year + (!is_short ? 0 : year < 69 ? 2000 : 1900);
	date->month = fields[layout == DATE_MONTH_FIRST ? 0 : 1];
	date->day = fields[layout == DATE_DAY_FIRST ? 0 : layout == DATE_MONTH_FIRST ? 1 : 2];
	return layout != DATE_PLAIN && (is_short || layout != DATE_YEAR_FIRST);
}

/* 31-Mar-2026 or 31/03/2026. No country puts the month first between dots. */
static bool take_year_last(struct text *rest, enum date_layout layout, struct date *date)
{
	const char *start = rest->data;
	int fields[3];

	take_field(rest, 1, 2, &fields[0]);
	struct text named = *rest;
	take_gap(&named);
	if (take_month(&named, date)) {
		date->day = fields[0];
		take_gap(&named);
		*rest = named;
		return take_year(rest, date);
	}
	char mark[] = {take_one_of(rest, "-/._"), '\0'};
	if (!*mark || !take_field(rest, 1, 2, &fields[1]) || !text_take(rest, mark) ||
	    (*mark == '.' && layout == DATE_MONTH_FIRST))
		return false;
	bool is_short = count_digits(*rest) == 2;
	if (!take_field(rest, is_short ? 2 : 4, 4, &fields[2]))
		return false;
	/* 1.2.26 is a version. */
	return (!is_short || *mark == '/' || rest->data - start == (long)strlen("01.02.26")) &&
	       lay_out(date, layout, fields, is_short);
}

/* 20260331, or else 31032026. */
static bool take_packed(struct text *rest, enum date_layout layout, struct date *date)
{
	int all;

	take_field(rest, 8, 8, &all);
	*date = (struct date){all / 10000, all / 100 % 100, all % 100};
	return (exists(date) && date->year >= 1970 && date->year < 2100) ||
	       lay_out(date, layout, (int[]){all / 1000000, all / 10000 % 100, all % 10000}, false);
}

static bool take_day(struct text *rest, enum date_layout layout, struct date *date)
{
	switch (count_digits(*rest)) {
	case 0:
		return take_month_first(rest, date);
	case 1:
	case 2:
		return take_year_last(rest, layout, date);
	case 4:
		return take_year_first(rest, date);
	case 8:
		return take_packed(rest, layout, date);
	case 12:
	case 14:
		return take_packed(rest, DATE_PLAIN, date) && take_time(rest, date);
	default:
		return false;
	}
}

/* Counted from March, a year has its leap day last, and each five months have 153 days. */
static struct number seconds_of(const struct date *date)
{
	enum { DAYS_TO_1970 = 719469 };
	int64_t year = date->year - (date->month < 3), month = (date->month + 9) % 12;
	int64_t days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 +
	               date->day - DAYS_TO_1970;
	struct number seconds = number_integer(days * DAY + date->second);

	return number_present(date->fraction) ? number_add(seconds, date->fraction) : seconds;
}

bool date_take(struct text *rest, enum date_layout layout, struct number *seconds)
{
	struct date date = {.day = 1};

	if (take_name(rest, weekdays, COUNT_OF(weekdays)))
		take_gap(rest);
	if (!take_day(rest, layout, &date) || !exists(&date) || date.year < 1900 ||
	    date.year >= 2200)
		return false;
	struct text after = *rest;
	if ((text_take(&after, "T") || take_gap(&after)) && take_time(&after, &date))
		*rest = after;
	*seconds = seconds_of(&date);
	return count_digits(*rest) == 0;
}

bool date_read(struct text text, enum date_layout layout, struct number *seconds)
{
	return date_take(&text, layout, seconds) && text.size == 0;
}

/* Seconds this many would be past the year 5000, so they are milliseconds or smaller. */
static bool read_unix_time(struct text text, struct number *seconds)
{
	if (!parse_number(text, '.', seconds) || seconds->kind != NUMBER_FINITE)
		return false;
	for (int i = 0; i < 3 && number_compare(*seconds, number_finite(1, 11)) >= 0; i++)
		seconds->exponent -= 3;
	return true;
}

bool date_read_as(struct text text, const char *format, struct number *seconds)
{
	struct tm time = {.tm_year = 70, .tm_mday = 1};
	char copy[128];

	if (strcmp(format, "%s") == 0)
		return read_unix_time(text, seconds);
	if (text.size >= sizeof copy)
		return false;
	*(char *)mempcpy(copy, text.data, text.size) = '\0';
	const char *end = strptime(copy, format, &time);
	if (!end)
		return false;
	struct text rest = text_after(text, (size_t)(end - copy));
	struct date date = {time.tm_year + 1900, time.tm_mon + 1, time.tm_mday,
	                    time.tm_hour * HOUR + time.tm_min * MINUTE + time.tm_sec -
	                            (int)time.tm_gmtoff};
	if (text_ends(text_of(format), "%S") || text_ends(text_of(format), "%T"))
		take_fraction(&rest, &date);
	*seconds = seconds_of(&date);
	return rest.size == 0 && exists(&date) && date.year > 0;
}

bool date_write(struct buffer *text, struct number seconds, const char *format)
{
	const struct number first = number_integer(-62135596800),
			    end = number_integer(253402300800);
	size_t room = 64 + 64 * strlen(format);
	uint64_t since_first;
	struct tm time;

	if (seconds.kind != NUMBER_FINITE || number_compare(seconds, end) >= 0 ||
	    !number_to_unsigned(number_subtract(seconds, first), 0, &since_first))
		return false;
	gmtime_r(&(time_t){(time_t)since_first + (time_t)first.digits}, &time);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
	text->size += strftime(buffer_reserve(text, room), room, format, &time);
#pragma GCC diagnostic pop
	return true;
}
