// Putting a model's lines into the drafts of the game's scripts.
#include "game/write/patch/lines.h"

// `separator` replaces each line's end; NULL for the file's own.
static bool insert_text(Drafts *drafts, Symbol path, size_t offset, const char *text,
                        const char *separator, Error *error) {
    int index;
    if (!drafts_open(drafts, path, SCRIPT_LIMIT_MEBIBYTES, &index, error))
        return false;
    const Text *original = &drafts->items[index].original.text;
    const char *line_end = strstr(original->bytes, "\r\n") ? "\r\n" : "\n";
    Text added = {0};
    if (!separator && offset == original->length && original->bytes[offset - 1] != '\n')
        text_add(&added, line_end);
    for (const char *at = text; *at; at++) {
        if (*at != '\n')
            text_add_char(&added, *at);
        else if (!separator || (at[1] && at[1] != ';'))
            text_add(&added, separator ? separator : line_end);
    }
    draft_replace(&drafts->items[index], (Span){offset, offset}, text_string(&added));
    text_free(&added);
    return true;
}

static bool insert_part(const ModelLines *lines, LinesPart part, const PatchPoint *point,
                        Drafts *drafts, Error *error) {
    Text text = {0};
    model_lines_write(lines, part, point, &text);
    const bool ok = insert_text(drafts, point->path, point->offset, text.bytes, NULL, error);
    text_free(&text);
    return ok;
}

static bool insert_on_launchs_line(const ModelLines *lines, Drafts *drafts, Error *error) {
    const PatchSites *sites = lines->sites;
    const char *separator = *sites->syntax->terminator ? " " : "; ";
    Text text = {0};
    text_add(&text, sites->lacks_terminator ? "; " : " ");
    model_lines_write(lines, LINES_LAUNCH, &sites->launch, &text);
    text_add(&text, sites->needs_braces ? "}" : "");
    // The launch's ";" may have had another statement after it.
    if (!sites->lacks_terminator && !*sites->syntax->terminator)
        text_add_char(&text, ';');
    const bool ok = insert_text(drafts, sites->launch.path, sites->launch.offset, text.bytes,
                                separator, error) &&
                    (!sites->needs_braces ||
                     insert_text(drafts, sites->launch.path, sites->launch_start, "{ ", "", error));
    text_free(&text);
    return ok;
}

bool model_lines_insert(const ModelLines *lines, PointKind kind, Drafts *drafts, Error *error) {
    const PatchSites *sites = lines->sites;
    const PatchPoint *step = &sites->steps[kind], *declarations = &sites->declarations[kind];
    if (declarations->path && !insert_part(lines, LINES_DECLARATIONS, declarations, drafts, error))
        return false;
    const bool has_launch = sites->shares_line
                                ? insert_on_launchs_line(lines, drafts, error)
                                : insert_part(lines, LINES_LAUNCH, &sites->launch, drafts, error);
    return has_launch && insert_part(lines, LINES_STEP, step, drafts, error);
}
