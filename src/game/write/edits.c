#include "game/write/edits.h"

#include "game/fit/numbers.h"

#include <math.h>
#include <stdlib.h>

// A speed keeps the sign that the game gave it; a height's sign is part of its value.
static double sign_of_link(const Link *link) {
    if (setting_at(link->setting)->may_be_negative)
        return link->scale < 0 ? -1 : 1;
    return copysign(1, link->raw);
}

void reading_add_links(Reading *reading, const Links *links, const Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &links->link[id];
        if (!link->path)
            continue;
        const Site site = {.kind = SITE_LINKED,
                           .line = link->quote.line,
                           .value = link->raw,
                           .type.storage = link->storage,
                           .is_whole = settings->source[id].whole};
        const int number = LIST_ADD(reading->numbers,
                                    (Number){.site = site, .path = memory_copy_string(link->path)});
        free(reading->formula[id].items);
        reading->formula[id] =
            formula_of_site(number, settings->source[id].unit * sign_of_link(link));
        reading->settings.value[id] = link->value;
        reading->read |= setting_bit(id);
    }
    // It decides how a linked constant in hex is read.
    reading->settings.value[SET_SUBPIXELS] = settings->value[SET_SUBPIXELS];
}

static SettingId setting_of_number(const Reading *reading, int number) {
    SettingId id = 0;
    while (id + 1 < SETTING_COUNT && number_sensitivity(reading, number, id) == 0)
        id++;
    return id;
}

static bool is_threshold(SettingId id) {
    const Quantity quantity = setting_at(id)->quantity;
    if (quantity == QUANTITY_DURATION || quantity == QUANTITY_LENGTH)
        return true;
    return id == SET_CUT_SPEED || id == SET_CUT_ABOVE || id == SET_APEX_SPEED ||
           id == SET_MAX_FALL || id == SET_RUN;
}

static bool locate_link(const Link *link, const Settings *settings, Source *source,
                        Constant *constant, Error *error) {
    source_find_definitions(source);
    if (!link_locate(link, source, settings, constant, error))
        return false;
    // A link that is only a line number may have drifted onto another line.
    if (!link->name && !is_threshold(link->setting) && constant_is_compared(source, constant))
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s:%d is a comparison, which is no place for %s; check that the link has the "
                    "right line",
                    link->path, constant->line, setting_at(link->setting)->name);
    return true;
}

// A site that is no longer a number gives a constant that is not a number either.
static void locate_site(const Site *site, const Source *source, Constant *constant) {
    const Definition definition = {
        .value = {site->start, site->end}, .line = site->line, .type = site->type};
    Error unused;
    if (site->end > source->file.text.length ||
        !constant_read(source, &definition, 0, constant, &unused))
        *constant = (Constant){.raw = NAN, .line = site->line};
}

// A lone literal's span leaves the sign out, so it is extended where the sign has to change.
static void include_changed_sign(const Source *source, double value, Constant *constant) {
    const char *text = source->file.text.bytes;
    if (constant->span_includes_sign || constant->wrap != 0)
        return;
    if (value == 0 || !signbit(value) == !signbit(constant->raw))
        return;
    size_t at = constant->span.start;
    while (at > 0 && text[at - 1] == ' ')
        at--;
    if (at > 0 && strchr("+-", text[at - 1]))
        constant->span.start = at - 1;
    constant->span_includes_sign = true;
}

typedef struct {
    Edits *edits;
    const Reading *reading;
    const Links *links;
    const FileLines *left_out;
    Symbol jump;
} Editor;

static bool format_edit(const Editor *editor, const Site *site, double value, Source *source,
                        Edit *edit, Error *error) {
    const char *path = editor->edits->drafts.items[edit->draft].path;
    Constant constant;
    if (site->kind != SITE_LINKED)
        locate_site(site, source, &constant);
    else if (!locate_link(&editor->links->link[edit->setting], &editor->reading->settings, source,
                          &constant, error))
        return false;
    if (constant.raw != site->value)
        return FAIL(error, STATUS_NO_ANSWER, "%s:%d has changed since it was read", path,
                    constant.line);
    include_changed_sign(source, value, &constant);
    if (!constant_format(source, &constant, value, &edit->literal, error)) {
        error_prefix(error, "%s:%d: the constant for %s ", path, constant.line,
                     setting_at(edit->setting)->name);
        return false;
    }
    edit->line = constant.line;
    edit->span = constant.span;
    return true;
}

static bool is_at(const Edits *edits, const Edit *edit, FileLine place) {
    const struct stat named = status_of(place.path);
    return place.line == edit->line &&
           statuses_match(&named, &edits->drafts.items[edit->draft].original.status);
}

static bool is_left_out(const Editor *editor, const Edit *edit) {
    for (int i = 0; i < editor->left_out->count; i++)
        if (is_at(editor->edits, edit, editor->left_out->items[i]))
            return true;
    return false;
}

// One constant can serve two settings, as long as they agree on it.
static bool add_edit(const Editor *editor, const char *path, const Site *site, double value,
                     Edit edit, Error *error) {
    Edits *edits = editor->edits;
    if (!drafts_open(&edits->drafts, path, SOURCE_LIMIT_MEBIBYTES, &edit.draft, error))
        return false;
    Draft *draft = &edits->drafts.items[edit.draft];
    Source source = source_from_file(path, &draft->original);
    const bool is_formatted = format_edit(editor, site, value, &source, &edit, error);
    source_close(&source);
    if (!is_formatted)
        return false;
    if (span_equals(draft->original.text.bytes, edit.span, edit.literal.text))
        return true;
    edit.is_left_out = edit.is_copy && is_left_out(editor, &edit);
    if (!edit.is_left_out && !draft_replace(draft, edit.span, edit.literal.text))
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s:%d: %s and another setting share this constant, but now differ", path,
                    edit.line, setting_at(edit.setting)->name);
    LIST_ADD(edits->list, edit);
    return true;
}

static bool add_number(const Editor *editor, int index, double value, Error *error) {
    const Number *number = &editor->reading->numbers.items[index];
    Edit edit = {.setting = setting_of_number(editor->reading, index),
                 .number = number,
                 .jump = editor->jump};
    if (number->is_in_output)
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s is the output of a build, or is ignored by git; name its source, or "
                    "--link the constant to change it all the same",
                    number->path);
    if (!add_edit(editor, number->path, &number->site, value, edit, error))
        return false;
    edit.is_copy = true;
    for (int i = 0; i < number->copies.count; i++) {
        const Copy *copy = &number->copies.items[i];
        if (!add_edit(editor, copy->path, &copy->site, copysign(value, copy->site.value), edit,
                      error))
            return false;
    }
    return true;
}

bool edits_leave_out(const Edits *edits, FileLine place) {
    for (int i = 0; i < edits->list.count; i++)
        if (edits->list.items[i].is_left_out && is_at(edits, &edits->list.items[i], place))
            return true;
    return false;
}

bool edits_add(Edits *edits, Symbol jump, const Reading *reading, const Links *links,
               const double *values, const FileLines *left_out, Error *error) {
    const Editor editor = {edits, reading, links, left_out, jump};
    for (int i = 0; i < reading->numbers.count; i++)
        if (values[i] != reading->numbers.items[i].site.value &&
            !add_number(&editor, i, values[i], error))
            return false;
    return true;
}

bool edits_make(Edits *edits, const Reading *reading, const Links *links, const double *values,
                const FileLines *left_out, Error *error) {
    drafts_revert(&edits->drafts);
    edits->list.count = 0;
    return edits_add(edits, NULL, reading, links, values, left_out, error);
}

int edits_count(const Edits *edits) {
    int count = 0;
    for (int i = 0; i < edits->list.count; i++)
        count += !edits->list.items[i].is_left_out;
    return count;
}

bool edits_change_line(const Edits *edits, const char *path, int line) {
    for (int i = 0; i < edits->list.count; i++) {
        const Edit *edit = &edits->list.items[i];
        if (!edit->is_left_out && is_at(edits, edit, (FileLine){path, line}))
            return true;
    }
    return false;
}

void edits_free(Edits *edits) {
    drafts_free(&edits->drafts);
    free(edits->list.items);
    *edits = (Edits){0};
}
