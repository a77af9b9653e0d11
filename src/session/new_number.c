#include "session/new_number.h"

#include "game/write/edits.h"
#include "game/write/retune.h"
#include "settings/format.h"

#include <stdlib.h>

// A literal's span may leave out the minus before it.
static const char *sign_before(const Text *text, size_t start) {
    while (start > 0 && text->bytes[start - 1] == ' ')
        start--;
    return start > 0 && text->bytes[start - 1] == '-' ? "-" : "";
}

static bool describe_edit(const Reading *reading, const Links *links, const Settings *settings,
                          Text *out) {
    double *values = retune_start(reading);
    Edits edits = {0};
    Error unused;
    bool ok = retune(reading, settings, setting_bit(SET_FORCE), 0, values, &unused);
    for (int i = 0; i < reading->numbers.count; i++)
        if (values[i] != reading->numbers.items[i].site.value)
            values[i] = round_to_digits(values[i], DIGITS_SHOWN);
    ok = ok && edits_make(&edits, reading, links, values, &(FileLines){0}, &unused) &&
         edits.list.count == 1;
    if (ok) {
        const Edit *edit = &edits.list.items[0];
        const Draft *draft = &edits.drafts.items[edit->draft];
        const Text *text = &draft->original.text;
        const char *sign = sign_before(text, edit->span.start);
        text_printf(out, "%s%s, where %s:%d has %s%.*s", sign, edit->literal.text, draft->path,
                    edit->line, sign, (int)(edit->span.end - edit->span.start),
                    text->bytes + edit->span.start);
    }
    edits_free(&edits);
    free(values);
    return ok;
}

bool new_number_describe(const Project *project, const Settings *settings, Text *out) {
    const NamedJump *ground = named_jumps_find(&project->named, JUMP_GROUND_NAME);
    if (!ground || ground->force)
        return project->has_jump && describe_edit(&project->reading, NULL, settings, out);
    Reading linked = {.settings = project->ground_settings};
    reading_add_links(&linked, &ground->links, &project->ground_settings);
    const bool ok = describe_edit(&linked, &ground->links, settings, out);
    reading_free(&linked);
    return ok;
}
