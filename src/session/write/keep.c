// Keeping the other jumps' heights. All are retuned at once, and each try reads the game once.
#include "game/fit/numbers.h"
#include "game/write/retune.h"
#include "session/write/write.h"
#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_TRIES = 6, FEWEST_DIGITS = 2, MOST_DIGITS = 9 };

// Relative. A height this near is the same one, and one that is this far off was not kept.
static const double SAME_TOLERANCE = 1e-6, MISS_TOLERANCE = 0.1;

static double height_of(const ListedJump *jump) {
    return jump->reading.figures.of[METRIC_HEIGHT];
}

static const Site *own_site(const ListedJump *jump) {
    return &jump->reading.numbers.items[jump->own_number].site;
}

static bool is_kept(double height, double before) {
    return height >= before * (1 - SAME_TOLERANCE) && height <= before * (1 + WRITE_OVER_TOLERANCE);
}

static bool add_edits_of(Write *write, int index, Error *error) {
    const ListedJump *jump = &write->jumps.jumps.items[index];
    double *values = retune_start(&jump->reading);
    values[jump->own_number] = write->others[index].value;
    const bool ok = edits_add(&write->edits, jump->name, &jump->reading,
                              project_links_of_jump(write->project, jump), values,
                              &write->request.left_out, error);
    free(values);
    return ok;
}

static bool make_edits(Write *write, Error *error) {
    if (!edits_make(&write->edits, &write->reading, &write->project->links, write->result.values,
                    &write->request.left_out, error))
        return false;
    for (int i = 0; i < write->jumps.jumps.count; i++) {
        Error unused;
        if (write->others[i].fate != FATE_KEPT || add_edits_of(write, i, &unused))
            continue;
        write->others[i].fate = FATE_MISSES;
        return make_edits(write, error);
    }
    return true;
}

// Reads the jumps from the drafts, and notes each one's height.
static bool try_edits(Write *write, JumpList *after, Error *error) {
    ReadingOptions options = project_reading_options(write->project);
    Reading unused = {0};
    options.drafts = &write->edits.drafts;
    options.list = after;
    jump_list_free(after);
    const bool ok =
        make_edits(write, error) &&
        project_read_jumps(write->project, options, &write->result.alone, &unused, error);
    reading_free(&unused);
    for (int i = 0; i < write->jumps.jumps.count && ok; i++) {
        const int index = jump_list_index_of(after, write->jumps.jumps.items[i].name);
        write->others[i].height = index == NO_JUMP ? NAN : height_of(&after->jumps.items[index]);
    }
    return ok;
}

static bool is_already_edited(const Write *write, const ListedJump *jump) {
    const Number *number = &jump->reading.numbers.items[jump->own_number];
    for (int i = 0; i < write->edits.list.count; i++) {
        const Edit *edit = &write->edits.list.items[i];
        const bool holds_site =
            edit->span.start <= number->site.start && number->site.start < edit->span.end;
        if ((holds_site || number->site.kind == SITE_LINKED) && edit->line == number->site.line &&
            edits_change_line(&write->edits, number->path, edit->line))
            return true;
    }
    return false;
}

// With no height to compare, a jump is taken to change if the fall does.
static bool changes_fall(const Write *write) {
    return settings_amount(&write->before, SET_GRAVITY) !=
           settings_amount(&write->result.alone, SET_GRAVITY);
}

static Fate fate_of(const Write *write, int index) {
    const ListedJump *jump = &write->jumps.jumps.items[index];
    if (jump->is_subject)
        return FATE_UNCHANGED;
    if (!jump_has_height(jump))
        return changes_fall(write) ? FATE_HAS_NO_HEIGHT : FATE_UNCHANGED;
    if (jump->multiple_of != NO_JUMP)
        return FATE_FOLLOWS;
    if (fabs(write->others[index].height / height_of(jump) - 1) <= SAME_TOLERANCE)
        return FATE_UNCHANGED;
    if (write->request.leaves_others)
        return FATE_LEFT;
    if (jump->own_number == NO_NUMBER || is_already_edited(write, jump))
        return FATE_HAS_NO_NUMBER;
    if (jump->reading.numbers.items[jump->own_number].is_shared)
        return FATE_NUMBER_IS_SHARED;
    if (jump_is_in_doubt(jump) && !write->request.despite_doubts)
        return FATE_IS_IN_DOUBT;
    return isnan(write->others[index].height) ? FATE_MISSES : FATE_KEPT;
}

// The shortest value that keeps the height, or for a whole number the least that reaches it.
static double next_value(const ListedJump *jump, const ListedJump *now, double value) {
    const double power = number_sensitivity(&jump->reading, jump->own_number, SET_FORCE);
    Settings settings = now->reading.settings;
    settings.source[SET_FORCE] = (SourceScale){0};
    const double force = settings.value[SET_FORCE].number;
    // The settings may only come near the game's height, so they give the ratio and not the height.
    const double target = height_of(jump) * metric_of(&settings, METRIC_HEIGHT) / height_of(now);
    if (!settings_reach_height(&settings, target))
        return value;
    const double exact = value * pow(settings.value[SET_FORCE].number / force, 1 / power);
    const bool grows = (power > 0) == (exact > 0);
    if (own_site(jump)->is_whole)
        return grows ? ceil(round_to_digits(exact, MOST_DIGITS))
                     : floor(round_to_digits(exact, MOST_DIGITS));
    for (int digits = FEWEST_DIGITS; digits < MOST_DIGITS; digits++) {
        const double unit = pow(10, floor(log10(fabs(exact))) + 1 - digits);
        const double rounded =
            round_to_digits((grows ? ceil(exact / unit) : floor(exact / unit)) * unit, digits);
        settings.value[SET_FORCE].number = force * pow(rounded / value, power);
        if (is_kept(metric_of(&settings, METRIC_HEIGHT), target))
            return rounded;
    }
    return round_to_digits(exact, MOST_DIGITS);
}

// False once no value changes.
static bool improve_values(Write *write, const JumpList *after) {
    bool has_changed = false;
    for (int i = 0; i < write->jumps.jumps.count; i++) {
        const ListedJump *jump = &write->jumps.jumps.items[i];
        OtherJump *other = &write->others[i];
        if (other->fate != FATE_KEPT || !(other->height > 0) ||
            is_kept(other->height, height_of(jump)))
            continue;
        const double value = next_value(
            jump, &after->jumps.items[jump_list_index_of(after, jump->name)], other->value);
        has_changed |= value != other->value;
        other->value = value;
    }
    return has_changed;
}

// A jump that ends far from its height, or whose number moves the subject, is left as it was.
static bool give_up_misses(Write *write, double subjects_height) {
    const OtherJump *subject = &write->others[jump_list_subject(&write->jumps)];
    const bool moves_subject = !(fabs(subject->height / subjects_height - 1) <= SAME_TOLERANCE);
    bool has_any = false;
    for (int i = 0; i < write->jumps.jumps.count; i++) {
        const double miss =
            fabs(write->others[i].height / height_of(&write->jumps.jumps.items[i]) - 1);
        if (write->others[i].fate == FATE_KEPT && (moves_subject || !(miss <= MISS_TOLERANCE))) {
            write->others[i].fate = FATE_MISSES;
            has_any = true;
        }
    }
    return has_any;
}

bool write_keep_others(Write *write, Error *error) {
    const int count = write->jumps.jumps.count;
    JumpList after = {0};
    write->others = memory_zeroed((size_t)count, sizeof *write->others);
    if (!make_edits(write, error))
        return false;
    if (count < 2 || edits_count(&write->edits) == 0)
        return true;
    bool ok = try_edits(write, &after, error);
    const double subjects_height = write->others[jump_list_subject(&write->jumps)].height;
    for (int i = 0; i < count && ok; i++) {
        write->others[i].fate = fate_of(write, i);
        if (write->others[i].fate == FATE_KEPT)
            write->others[i].value = own_site(&write->jumps.jumps.items[i])->value;
    }
    for (int tries = 0; ok && tries < MAX_TRIES && improve_values(write, &after); tries++)
        ok = try_edits(write, &after, error);
    if (ok && give_up_misses(write, subjects_height))
        ok = try_edits(write, &after, error);
    jump_list_free(&after);
    return ok;
}
