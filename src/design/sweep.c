#include "design/sweep.h"

#include "base/memory.h"
#include "physics/exact.h"
#include "settings/parse.h"
#include "settings/scale.h"

#include <stdlib.h>
#include <string.h>

static void add_run(Sweep *sweep, Run run) {
    sweep->runs = memory_resize(sweep->runs, (size_t)sweep->run_count + 1, sizeof *sweep->runs);
    sweep->runs[sweep->run_count++] = run;
    sweep->count += run.count;
}

// Like strsep: returns the piece at *rest and advances *rest, which is NULL after the last piece.
static char *next_piece(char **rest, char separator) {
    char *piece = *rest;
    // The comma in pow(2,3) separates nothing.
    for (int depth = 0; **rest && (**rest != separator || depth > 0); ++*rest)
        depth += (**rest == '(') - (**rest == ')');
    *rest = **rest ? *rest : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return piece;
}

static bool parse_range(char *text, const Settings *context, Sweep *sweep, Error *error) {
    const Setting *setting = setting_at(sweep->setting);
    Setting step_setting = *setting;
    step_setting.above_zero = false;
    step_setting.may_be_negative = true;
    Value part[3] = {{0}};
    int parts = 0;
    for (; text && parts < 3; parts++)
        if (!parse_value(parts == 2 ? &step_setting : setting, next_piece(&text, ':'), context,
                         &part[parts], error))
            return false;
    if (text || setting->choices || value_is_word(part[0]) || value_is_word(part[1]) ||
        value_is_word(part[2]))
        return FAIL(error, STATUS_BAD_INPUT, "%s: a range is FROM:TO or FROM:TO:STEP, in numbers",
                    setting->name);

    // 0 is the same in any form, so 0:0.3s needs no "0s".
    Form form = part[0].number == 0 ? part[1].form : part[0].form;
    for (int i = 0; i < parts; i++) {
        Settings scratch = *context;
        scratch.value[sweep->setting] = part[i];
        part[i] = scale_in_form(&scratch, sweep->setting, form);
    }
    double step = parts == 3             ? fabs(part[2].number)
                  : form == FORM_SECONDS ? 1 / settings_amount(context, SET_RATE)
                                         : 1;
    if (step == 0)
        return FAIL(error, STATUS_BAD_INPUT, "%s: the step of a range must not be 0",
                    setting->name);
    double span = part[1].number - part[0].number;
    double size = (fabs(part[0].number) + fabs(part[1].number)) / step;
    add_run(sweep, (Run){part[0], copysign(step, span), exact_floor(fabs(span) / step, size) + 1});
    return true;
}

static bool parse_item(char *item, const Settings *context, Sweep *sweep, Error *error) {
    const Setting *setting = setting_at(sweep->setting);
    Value value;
    if (setting->choices && names_match(item, "all")) {
        add_run(sweep, (Run){number_value(0), 1, names_count(setting->choices)});
        return true;
    }
    if (strchr(item, ':'))
        return parse_range(item, context, sweep, error);
    if (!parse_value(setting, item, context, &value, error))
        return false;
    add_run(sweep, (Run){value, 0, 1});
    return true;
}

bool sweep_parse(const char *text, const Settings *context, Sweep *sweep, Error *error) {
    *sweep = (Sweep){0};
    char *copy = memory_copy_string(text);
    char *rest = copy;
    const char *name = next_piece(&rest, '=');
    int id;
    bool ok = names_choose(setting_name_at, "sweep", name, &id, error);
    if (ok)
        sweep->setting = (SettingId)id;
    while (ok && rest)
        ok = parse_item(next_piece(&rest, ','), context, sweep, error);
    free(copy);
    return ok;
}

void sweep_free(Sweep *sweep) {
    free(sweep->runs);
    *sweep = (Sweep){0};
}

Value sweep_value(const Sweep *sweep, int run, int index) {
    Value value = sweep->runs[run].first;
    double offset = sweep->runs[run].step * index;
    double size = fabs(value.number) + fabs(offset);
    if (index > 0)
        value.number = exact_denoise(exact_zero_if_tie(value.number + offset, size), size);
    return value;
}

void sweep_apply(const Sweep *sweep, Value value, Settings *settings) {
    settings->value[sweep->setting] = value;
    settings->chosen |= setting_bit(sweep->setting);
    if (sweep->setting == SET_ENGINE)
        settings_fill_from_engine(settings);
}
