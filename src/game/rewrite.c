#include "game/rewrite.h"

#include "base/escape.h"
#include "io/safe_write.h"
#include "settings/format.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Two paths may name one file, and it must be rewritten only once.
static bool open_once(Rewrite *rewrite, const char *path, bool parses, int *index, Error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    for (*index = 0; *index < rewrite->source_count; ++*index) {
        const struct stat *open = &rewrite->source[*index].file.status;
        if (exists && open->st_dev == status.st_dev && open->st_ino == status.st_ino)
            return true;
    }
    if (!(parses ? source_open : source_open_text)(path, &rewrite->source[*index], error))
        return false;
    rewrite->path[rewrite->source_count++] = path;
    return true;
}

static void quote_line(const Text *text, Span number, const char *replacement, Text *out) {
    enum { CONTEXT = 100 }; // bytes kept on each side of the number in a long line
    Span line = span_trim(text->bytes, span_of_line(text, number.start));
    size_t start = number.start - line.start > CONTEXT ? number.start - CONTEXT : line.start;
    size_t end = line.end - number.end > CONTEXT ? number.end + CONTEXT : line.end;
    text_add_span(out, text->bytes + start, end - start);
    if (replacement)
        text_replace(out, number.start - start, number.end - number.start, replacement);
    for (char *tab = out->bytes; (tab = strchr(tab, '\t'));)
        *tab = ' ';
}

// A speed keeps the sign that the game gave it; a height's sign is part of its value.
static double raw_value(const Link *link, const Constant *constant, const Settings *settings,
                        Value value) {
    double raw = value.number / link_scale(link, constant, settings).unit;
    if (setting_at(link->setting)->may_be_negative)
        return link->scale < 0 ? -raw : raw;
    return signbit(constant->raw) ? -raw : raw;
}

// Extends the span over the sign, so that a write can change it. A lone literal's span leaves the
// sign out.
static void include_sign(const Source *source, Constant *constant) {
    size_t at = constant->span.start;
    while (at > 0 && source->file.text.bytes[at - 1] == ' ')
        at--;
    if (at > 0 && strchr("+-", source->file.text.bytes[at - 1]))
        constant->span.start = at - 1;
    constant->span_includes_sign = true;
}

static bool is_threshold(SettingId id) {
    return id == SET_CUT_SPEED || id == SET_CUT_ABOVE || id == SET_APEX_SPEED ||
           id == SET_MAX_FALL || id == SET_RUN || setting_at(id)->quantity == QUANTITY_DURATION ||
           setting_at(id)->quantity == QUANTITY_LENGTH;
}

static bool plan_edit(const Link *link, const Settings *settings, Rewrite *rewrite, Error *error) {
    Edit *edit = &rewrite->edit[rewrite->edit_count];
    const char *name = setting_at(link->setting)->name;
    Value value = scale_in_form(settings, link->setting, link->value.form);
    Constant constant;
    if (value_is_word(value))
        return FAIL(error, STATUS_NO_ANSWER, "%s is %s, which is no number to write", name,
                    format_value(link->setting, value).text);
    if (!open_once(rewrite, link->path, true, &edit->file, error))
        return false;
    const Source *source = &rewrite->source[edit->file];
    if (!link_locate(link, source, settings, &constant, error))
        return false;

    // A link that is only a line number may have drifted onto another line.
    if (!link->name && !is_threshold(link->setting) && constant_is_compared(source, &constant))
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s:%d is a comparison, which is no place for %s; check that the link has the "
                    "right line",
                    link->path, constant.line, name);
    double raw = raw_value(link, &constant, settings, value);
    if (!constant.span_includes_sign && constant.wrap == 0 && raw != 0 &&
        !signbit(raw) != !signbit(constant.raw))
        include_sign(source, &constant);
    if (!constant_format(source, &constant, raw, &edit->literal, error)) {
        error_prefix(error, "%s:%d: the constant for %s ", link->path, constant.line, name);
        return false;
    }
    edit->setting = link->setting;
    edit->is_linked = true;
    edit->span = constant.span;
    edit->line = constant.line;
    edit->conflicts = constant.raw != link->raw;
    quote_line(&source->file.text, edit->span, NULL, &edit->old_line);
    quote_line(&source->file.text, edit->span, edit->literal.text, &edit->new_line);
    rewrite->edit_count++;
    return true;
}

// One constant can serve two settings, as long as they agree on it.
static bool check_shared_constants(const Links *links, const Settings *settings, Rewrite *rewrite,
                                   Error *error) {
    for (const Link *link = links->link; link < links->link + SETTING_COUNT; link++) {
        int file;
        Constant constant;
        Error unused;
        if (!link->path || !open_once(rewrite, link->path, true, &file, &unused) ||
            !link_locate(link, &rewrite->source[file], settings, &constant, &unused))
            continue;
        const char *own = NULL;
        for (const Edit *edit = rewrite->edit; edit < rewrite->edit + rewrite->edit_count; edit++)
            own = edit->setting == link->setting ? edit->literal.text : own;
        for (const Edit *edit = rewrite->edit; edit < rewrite->edit + rewrite->edit_count; edit++)
            if (edit->file == file && edit->span.start < constant.span.end &&
                constant.span.start < edit->span.end &&
                (!own || strcmp(own, edit->literal.text) != 0))
                return FAIL(error, STATUS_NO_ANSWER,
                            "%s:%d: %s and %s share this constant, but now differ", link->path,
                            edit->line, setting_at(edit->setting)->name,
                            setting_at(link->setting)->name);
    }
    return true;
}

bool rewrite_plan(const Links *links, const Settings *settings, Rewrite *rewrite, Error *error) {
    *rewrite = (Rewrite){0};
    for (const Link *link = links->link; link < links->link + SETTING_COUNT; link++)
        if (link_differs(link, settings) && !plan_edit(link, settings, rewrite, error))
            return false;
    return rewrite->edit_count == 0 || check_shared_constants(links, settings, rewrite, error);
}

bool rewrite_add_number(Rewrite *rewrite, const Number *number, double value, SettingId id,
                        Error *error) {
    const Site *site = &number->site;
    Definition definition = {
        .value = {site->start, site->end}, .line = site->line, .type = site->type};
    Constant constant;
    if (rewrite->edit_count == SETTING_COUNT || rewrite->source_count == SETTING_COUNT)
        return FAIL(error, STATUS_NO_ANSWER, "more numbers would change than there are settings");
    Edit *edit = &rewrite->edit[rewrite->edit_count];
    *edit = (Edit){.setting = id,
                   .line = site->line,
                   .other_use = number->other_use.path ? &number->other_use : NULL};
    if (!open_once(rewrite, number->path, false, &edit->file, error))
        return false;
    const Source *source = &rewrite->source[edit->file];
    if (site->end > source->file.text.length ||
        !constant_read(source, &definition, 0, &constant, error) || constant.raw != site->value)
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s:%d has changed since it was read; nothing was written", number->path,
                    site->line);
    for (const Edit *other = rewrite->edit; other < edit; other++)
        if (other->file == edit->file && other->span.start < constant.span.end &&
            constant.span.start < other->span.end)
            return FAIL(error, STATUS_NO_ANSWER,
                        "%s:%d: %s and %s share this constant, but now differ", number->path,
                        site->line, setting_at(other->setting)->name, setting_at(id)->name);
    if (!constant_format(source, &constant, value, &edit->literal, error)) {
        error_prefix(error, "%s:%d: the constant for %s ", number->path, site->line,
                     setting_at(id)->name);
        return false;
    }
    edit->span = constant.span;
    quote_line(&source->file.text, edit->span, NULL, &edit->old_line);
    quote_line(&source->file.text, edit->span, edit->literal.text, &edit->new_line);
    rewrite->edit_count++;
    return true;
}

const Edit *rewrite_conflict(const Rewrite *rewrite) {
    for (int i = 0; i < rewrite->edit_count; i++)
        if (rewrite->edit[i].conflicts)
            return &rewrite->edit[i];
    return NULL;
}

void rewrite_describe(const Rewrite *rewrite, Text *out) {
    for (const Edit *edit = rewrite->edit; edit < rewrite->edit + rewrite->edit_count; edit++) {
        escape_for_terminal(out, rewrite->path[edit->file]);
        text_printf(out, ":%d (%s)%s\n- ", edit->line, setting_at(edit->setting)->name,
                    edit->conflicts ? " has changed in the file since it was read" : "");
        escape_for_terminal(out, edit->old_line.bytes);
        text_add(out, "\n+ ");
        escape_for_terminal(out, edit->new_line.bytes);
        text_add_char(out, '\n');
        if (edit->other_use) {
            text_add(out, "  This number is also used at ");
            escape_for_terminal(out, edit->other_use->path);
            text_printf(out, ":%d: ", edit->other_use->line);
            escape_for_terminal(out, edit->other_use->text);
            text_add_char(out, '\n');
        }
    }
}

// Applies a file's edits from last to first, so that earlier spans stay valid. False if it has
// none.
static bool edit_text(Rewrite *rewrite, int file) {
    bool edited = false;
    for (size_t done_from = SIZE_MAX;; edited = true) {
        const Edit *last = NULL;
        for (const Edit *edit = rewrite->edit; edit < rewrite->edit + rewrite->edit_count; edit++)
            if (edit->file == file && edit->span.end <= done_from &&
                (!last || edit->span.start > last->span.start))
                last = edit;
        if (!last)
            return edited;
        text_replace(&rewrite->source[file].file.text, last->span.start,
                     last->span.end - last->span.start, last->literal.text);
        done_from = last->span.start;
    }
}

static void remember_written(Rewrite *rewrite, int file, Links *links, const Settings *settings) {
    Source *source = &rewrite->source[file];
    if (source->definitions.count > 0 || links_any(links))
        source_parse_again(source);
    for (const Edit *edit = rewrite->edit; edit < rewrite->edit + rewrite->edit_count; edit++) {
        Link *link = &links->link[edit->setting];
        Constant constant;
        Error unused;
        if (edit->file != file || !edit->is_linked)
            continue;
        // The edit gives the current line number and may have changed the line, so its saved text
        // is dropped.
        link->line = link->line > 0 ? edit->line : 0;
        free(link->place.text);
        link->place.text = NULL;
        link->was_written = true;
        if (link_locate(link, source, settings, &constant, &unused))
            link_remember(link, source, &constant,
                          scale_in_form(settings, link->setting, link->value.form));
    }
}

bool rewrite_apply(Rewrite *rewrite, Links *links, const Settings *settings, FileWrite *also,
                   Stamps *stamps, Error *error) {
    FileWrite writes[SETTING_COUNT + 1];
    int file_of[SETTING_COUNT], count = 0;
    for (int i = 0; i < rewrite->source_count; i++) {
        const TextFile *file = &rewrite->source[i].file;
        file_of[count] = i;
        if (edit_text(rewrite, i))
            writes[count++] =
                (FileWrite){.path = rewrite->path[i], .original = file, .text = &file->text};
    }
    if (also)
        writes[count] = *also;
    const int total = count + (also != NULL);
    bool ok = write_files(writes, total, NULL, error);
    if (also)
        *also = writes[count];
    for (int i = 0; i < total && ok; i++)
        stamps_follow_write(stamps, &writes[i].original->status, &writes[i].status);
    for (int i = 0; i < count; i++)
        if (ok)
            remember_written(rewrite, file_of[i], links, settings);
    return ok;
}

void rewrite_free(Rewrite *rewrite) {
    for (int i = 0; i < rewrite->source_count; i++)
        source_close(&rewrite->source[i]);
    for (int i = 0; i < rewrite->edit_count; i++) {
        text_free(&rewrite->edit[i].old_line);
        text_free(&rewrite->edit[i].new_line);
    }
    *rewrite = (Rewrite){0};
}
