#include "design/search.h"

#include "base/common.h"
#include "physics/exact.h"
#include "settings/format.h"
#include "settings/parse.h"

#define FIRST_STRIDE 1.04
#define STRIDE_MOST 8.0
enum { RAKE_TEETH = 900 };

typedef struct {
    const Search *search;
    Finding finding;
    double first_reached;
} Hunt;

static double error_of(const Hunt *hunt, Sample sample) {
    return sample.reached - hunt->search->target;
}

// Only values that can be printed and typed back in are ever tried.
static double allowed_near(const Search *search, double at) {
    at = fmin(fmax(at, search->low), search->high);
    if (search->grid > 0) {
        double steps = fmax(round(at / search->grid), ceil(search->low / search->grid));
        return exact_tidy(steps * search->grid, steps * search->grid);
    }
    return at < SMALLEST_MAGNITUDE ? search->low : round_to_digits(at, DIGITS_DATA);
}

static Sample probe(Hunt *hunt, double at) {
    Sample sample = {at, hunt->search->measure(hunt->search->context, at)};
    Finding *finding = &hunt->finding;
    if (isnan(sample.reached))
        return sample;
    if (isnan(finding->best.reached))
        hunt->first_reached = sample.reached;
    if (!(fabs(error_of(hunt, finding->best)) <= fabs(error_of(hunt, sample))))
        finding->best = sample;
    finding->flat = finding->flat && sample.reached == hunt->first_reached;
    finding->hit = fabs(error_of(hunt, finding->best)) <= hunt->search->tolerance;
    return sample;
}

static bool straddle(const Hunt *hunt, Sample a, Sample b) {
    return error_of(hunt, a) * error_of(hunt, b) < 0;
}

static bool is_between(double at, Sample a, Sample b) {
    return at > fmin(a.at, b.at) && at < fmax(a.at, b.at);
}

// On a grid the secant may round onto an end; the next point in is then the one to try.
static double secant(const Hunt *hunt, Sample older, Sample newer, Sample a, Sample b) {
    const Search *search = hunt->search;
    double at =
        newer.at - error_of(hunt, newer) * (newer.at - older.at) / (newer.reached - older.reached);
    if (!is_between(at, a, b))
        return NAN;
    at = fmin(fmax(at, fmin(a.at, b.at) + search->grid), fmax(a.at, b.at) - search->grid);
    return allowed_near(search, at);
}

// Secant steps while they at least halve the error, and bisection when they do not.
static void close_in(Hunt *hunt, Sample a, Sample b) {
    Sample older = a;
    Sample newer = b;
    bool converging = true;
    for (int unmeasurable = 0; !hunt->finding.hit && unmeasurable < 6;) {
        double at = converging ? secant(hunt, older, newer, a, b) : NAN;
        if (!is_between(at, a, b))
            at = allowed_near(hunt->search, (a.at + b.at) / 2);
        if (!is_between(at, a, b))
            break;
        double least = fmin(fabs(error_of(hunt, a)), fabs(error_of(hunt, b)));
        older = newer;
        newer = probe(hunt, at);
        if (isnan(newer.reached))
            return;
        unmeasurable += isinf(newer.reached) != 0;
        converging = fabs(error_of(hunt, newer)) <= least / 2;
        // So close, and no closer, is rounding noise; bisecting it would never pay.
        if (!converging && least <= hunt->search->enough / 20)
            break;
        if (straddle(hunt, a, newer))
            b = newer;
        else
            a = newer;
    }
    Finding *finding = &hunt->finding;
    finding->hit = finding->hit || fabs(error_of(hunt, finding->best)) <= hunt->search->enough;
    if (!finding->stepped) {
        finding->stepped = true;
        finding->under = a.reached < b.reached ? a : b;
        finding->over = a.reached < b.reached ? b : a;
    }
}

static bool is_done(const Hunt *hunt) {
    return hunt->finding.hit || (hunt->search->grid > 0 && hunt->finding.stepped);
}

static double stride_from(const Search *search, double at, double ratio) {
    if (at == 0)
        return ratio > 1 ? allowed_near(search, fmax(search->grid, search->typical / 64)) : 0;
    double next = at * ratio;
    return allowed_near(search,
                        ratio > 1 ? fmax(next, at + search->grid) : fmin(next, at - search->grid));
}

// Heights go roughly as a power of any setting, so two samples tell how far there is to go.
static double leap_from(const Hunt *hunt, Sample older, Sample from, double ratio) {
    double power = log(from.reached / older.reached) / log(from.at / older.at);
    double leap = pow(hunt->search->target / from.reached, 1 / power);
    if (!(ratio > 1 ? leap > 1 : leap < 1))
        return from.at;
    return allowed_near(hunt->search, from.at * fmin(STRIDE_MOST, fmax(1 / STRIDE_MOST, leap)));
}

// In one direction, until the error changes sign or has only grown for long. It leaps while leaps
// at least halve the error, and otherwise takes lengthening strides.
static void walk(Hunt *hunt, Sample older, Sample from, double ratio) {
    bool leaps = true;
    for (int worse = 0; !is_done(hunt) && worse < 6;) {
        double at = leaps ? leap_from(hunt, older, from, ratio) : from.at;
        if (at == from.at) {
            at = stride_from(hunt->search, from.at, ratio);
            ratio = fmin(STRIDE_MOST, fmax(1 / STRIDE_MOST, ratio * ratio * ratio));
        }
        if (at == from.at)
            return;
        Sample next = probe(hunt, at);
        if (straddle(hunt, from, next)) {
            close_in(hunt, from, next);
            return;
        }
        bool grew = fabs(error_of(hunt, next)) > fabs(error_of(hunt, from));
        worse = grew || !isfinite(next.reached) ? worse + 1 : 0;
        // What starts beyond measure may be many strides from anything that is not.
        if (isinf(next.reached) && isinf(from.reached) && !isinf(hunt->finding.best.reached))
            return;
        if (!isfinite(hunt->finding.best.reached))
            worse = 0;
        leaps = fabs(error_of(hunt, next)) <= fabs(error_of(hunt, from)) / 2;
        older = from;
        from = next;
    }
}

// Samples from `from` to `from * ratio`, and closes in wherever the error changes sign.
static void comb(Hunt *hunt, double from, double ratio, int teeth) {
    Sample last = {NAN, NAN};
    for (int tooth = 0; tooth <= teeth && !is_done(hunt) && !isinf(last.reached); tooth++) {
        double at = allowed_near(hunt->search, from * pow(ratio, (double)tooth / teeth));
        if (at == last.at)
            continue;
        Sample next = probe(hunt, at);
        if (straddle(hunt, last, next))
            close_in(hunt, last, next);
        last = next;
    }
}

Finding search_run(const Search *search) {

    static const double COMB_WIDTHS[] = {1.1, 4, 1.5, 1.02, 1.002};
    Hunt hunt = {.search = search, .finding = {.best = {search->start, NAN}, .flat = true}};
    Sample start = probe(&hunt, allowed_near(search, search->start));

    if (!hunt.finding.hit) {
        Sample above = probe(&hunt, stride_from(search, start.at, FIRST_STRIDE));
        double gain = fabs(error_of(&hunt, start)) - fabs(error_of(&hunt, above));
        bool upwards = gain > 0 || (!(gain < 0) && !(error_of(&hunt, start) > 0));
        if (straddle(&hunt, start, above))
            close_in(&hunt, start, above);
        for (int turn = 0; turn < 2; turn++, upwards = !upwards)
            walk(&hunt, upwards ? start : above, upwards ? above : start,
                 upwards ? FIRST_STRIDE : 1 / FIRST_STRIDE);
    }
    for (int i = 0; i < COUNT_OF(COMB_WIDTHS) && !hunt.finding.flat; i++) {
        double centre = hunt.finding.best.at > 0 ? hunt.finding.best.at : search->typical;
        comb(&hunt, centre / COMB_WIDTHS[i], COMB_WIDTHS[i] * COMB_WIDTHS[i], search->comb_teeth);
    }
    for (int turn = 0; turn < 2 && search->rakes; turn++)
        comb(&hunt, start.at > 0 ? start.at : search->typical, turn == 0 ? 1e4 : 1e-4, RAKE_TEETH);
    hunt.finding.hit =
        hunt.finding.hit || fabs(error_of(&hunt, hunt.finding.best)) <= search->enough;
    return hunt.finding;
}
