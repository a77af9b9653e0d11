// Converting linked constants to settings.
#include "game/write/links/link.h"

#include "physics/exact.h"
#include "settings/format.h"
#include "settings/layer.h"
#include "settings/parse.h"
#include "settings/scale.h"

#include <string.h>

static bool counts_subpixels(const Link *link, const Constant *constant) {
    return link->scale == 0 && constant->is_integer &&
           quantity_has_pixels(setting_at(link->setting)->quantity);
}

SourceScale link_scale(const Link *link, const Constant *constant, const Settings *settings) {
    SourceScale scale = {.unit = link->scale != 0 ? fabs(link->scale) : 1,
                         .whole = constant->is_whole};
    if (counts_subpixels(link, constant) && !settings_is_off(settings, SET_SUBPIXELS))
        scale = (SourceScale){.unit = 1 / settings_amount(settings, SET_SUBPIXELS), .whole = true};
    else if (counts_subpixels(link, constant) && constant->style.radix == 16)
        scale.unit = 1 / DEFAULT_SUBPIXELS;
    if (link->scales_gravity)
        scale.form = FORM_MULTIPLE;
    if (setting_at(link->setting)->quantity == QUANTITY_DURATION &&
        settings_units(settings) != UNITS_FRAME)
        scale.form = FORM_SECONDS;
    return scale;
}

static void note_hex(const Link *link, const Constant *constant, const Settings *final,
                     Settings *settings, Notes *notes) {
    SettingSet bit = setting_bit(link->setting);
    settings->guessed_hex &= ~bit;
    settings->wrapped_hex &= ~bit;
    if (counts_subpixels(link, constant) && constant->style.radix == 16 &&
        settings_is_off(final, SET_SUBPIXELS))
        settings->guessed_hex |= bit;
    if (constant->wrap > 0)
        settings->wrapped_hex |= bit;
    else if (constant->top_bit_set && !constant->span_includes_sign)
        notes_add(
            notes,
            "%s:%d: the hex has its top bit set, and was read as positive, not as two's complement",
            link->path, constant->line);
    if (constant->style.radix == 16)
        settings->c_hex = constant->style.prefix_length == 2;
}

// Such as (6.5 * 256): not an integer literal, yet very likely fixed point.
static bool may_be_subpixels(const Link *link, const Constant *constant, const Settings *settings) {
    return link->scale == 0 && !constant->is_integer && constant->span_includes_sign &&
           exact_is_whole(constant->raw) && settings_amount(settings, SET_SUBPIXELS) > 1 &&
           quantity_has_pixels(setting_at(link->setting)->quantity);
}

static bool take_value(Link *link, const Source *source, Settings *final, Settings *settings,
                       Notes *notes, Error *error) {
    SettingId id = link->setting;
    const Setting *setting = setting_at(id);
    Constant constant;
    if (!link_locate(link, source, final, &constant, error))
        return false;
    if (may_be_subpixels(link, &constant, final))
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s:%d: %s could be pixels or subpixels; end the link with *1 or /%s",
                    link->path, constant.line, format_number(constant.raw).text,
                    format_number(settings_amount(final, SET_SUBPIXELS)).text);
    SourceScale scale = link_scale(link, &constant, final);
    if (scale.form == FORM_SECONDS && link->scale == 0 && constant.is_integer && constant.raw > 1)
        notes_add(notes,
                  "%s:%d: %s was read as seconds; if it counts frames, end the link with /%s",
                  link->path, constant.line, format_number(constant.raw).text,
                  format_number(settings_amount(final, SET_RATE)).text);
    double number = constant.raw * (link->scale < 0 ? -scale.unit : scale.unit);
    if (quantity_is_motion(setting->quantity))
        number = fabs(number);
    Value value = {scale.unit == 1 ? number : exact_denoise(number, fabs(number)), scale.form};
    if (!check_value(setting, value, error)) {
        error_prefix(error, "%s:%d: %s: \"%s\" ", link->path, constant.line, setting->name,
                     format_number(number).text);
        return false;
    }
    link_remember(link, source, &constant, value);
    note_hex(link, &constant, final, settings, notes);
    settings->value[id] = value;
    settings->source[id] = scale;
    settings->chosen |= setting_bit(id);
    settings->given |= setting_bit(id);
    if (id == SET_SUBPIXELS && settings_is_off(final, id))
        final->value[id] = value;
    return true;
}

bool links_read(Links *links, const Drafts *drafts, const Settings *final, Settings *settings,
                Notes *notes, Error *error) {
    Settings meaning = *final;
    Source source = {0};
    const char *open_path = "";
    bool ok = true;
    for (int position = 0; position < SETTING_COUNT && ok; position++) {
        Link *link = &links->link[layer_reading_order(position)];
        if (!link->path)
            continue;
        if (strcmp(link->path, open_path) != 0) {
            source_close(&source);
            open_path = link->path;
            ok = source_open(link->path, drafts, &source, error);
        }
        ok = ok && take_value(link, &source, &meaning, settings, notes, error);
    }
    source_close(&source);
    return ok;
}

bool link_differs(const Link *link, const Settings *settings) {
    if (!link->path)
        return false;
    Value now = scale_in_form(settings, link->setting, link->value.form);
    return now.form != link->value.form ||
           exact_zero_if_tie(now.number - link->value.number, fabs(now.number)) != 0;
}
