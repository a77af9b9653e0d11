#include "source/build_output.h"

#include "io/path.h"
#include "io/stamp.h"
#include "io/textfile.h"
#include "source/language.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { RULES_LIMIT_MEBIBYTES = 1 };

// A line of a .gitignore.
typedef struct {
    char *pattern;
    size_t folder_length; // of the folder that it applies below, as a prefix of the files' paths
    bool is_anchored;     // it matches from that folder, and not a name at any depth
    bool is_for_folders;
    bool is_exception;
} Rule;

typedef LIST_OF(Rule) Rules;

static void add_rule(Rules *rules, size_t folder_length, const char *text, Span line) {
    Rule rule = {.folder_length = folder_length};
    line = span_trim(text, line);
    if (line.start == line.end || text[line.start] == '#')
        return;
    rule.is_exception = text[line.start] == '!';
    line.start += rule.is_exception;
    rule.is_for_folders = text[line.end - 1] == '/';
    line.end -= rule.is_for_folders;
    if (line.end - line.start > 3 && strncmp(text + line.start, "**/", 3) == 0)
        line.start += 3;
    rule.is_anchored = memchr(text + line.start, '/', line.end - line.start) != NULL;
    if (line.start < line.end && text[line.start] == '/')
        line.start++;
    rule.pattern = memory_copy_span(text + line.start, line.end - line.start);
    LIST_ADD(*rules, rule);
}

// The named file in the folder that `path` starts with. Empty if there is no such file.
static Text read_beside(const char *path, size_t folder_length, const char *name) {
    Text beside = {0};
    TextFile file;
    Error unused;
    text_printf(&beside, "%.*s%s", (int)folder_length, path, name);
    if (!S_ISREG(status_of(beside.bytes).st_mode) ||
        !textfile_read(beside.bytes, RULES_LIMIT_MEBIBYTES, &file, &unused))
        file.text = (Text){0};
    text_free(&beside);
    return file.text;
}

static void add_gitignore_rules(Rules *rules, const char *path, size_t folder_length) {
    Text text = read_beside(path, folder_length, ".gitignore");
    for (size_t at = 0; at < text.length;) {
        const Span line = span_of_line(&text, at);
        add_rule(rules, folder_length, text.bytes, line);
        at = line.end + 1;
    }
    text_free(&text);
}

static void add_tsconfig_rule(Rules *rules, size_t folder_length, const Text *text,
                              const char *key) {
    const char *at = text->bytes ? strstr(text->bytes, key) : NULL;
    if (!at)
        return;
    const Span line = span_trim(text->bytes, span_of_line(text, (size_t)(at - text->bytes)));
    if (text->bytes[line.start] == '/')
        return;
    at += strlen(key);
    at += strspn(at, ": \t\r\n\"");
    if (strncmp(at, "./", 2) == 0)
        at += 2;
    const Phrase pattern = phrase("/%.*s", (int)strcspn(at, "\""), at);
    add_rule(rules, folder_length, pattern.text, (Span){0, strlen(pattern.text)});
}

static void add_rules_of_folder(Rules *rules, const char *path, size_t folder_length) {
    add_gitignore_rules(rules, path, folder_length);
    Text tsconfig = read_beside(path, folder_length, "tsconfig.json");
    add_tsconfig_rule(rules, folder_length, &tsconfig, "\"outDir\"");
    add_tsconfig_rule(rules, folder_length, &tsconfig, "\"outFile\"");
    text_free(&tsconfig);
}

static void drop_rules_below(Rules *rules, size_t folder_length) {
    while (rules->count > 0 && rules->items[rules->count - 1].folder_length > folder_length)
        free(rules->items[--rules->count].pattern);
}

// The last rule that matches decides, as in git.
static bool is_ignored(const Rules *rules, const char *path, bool is_folder) {
    const size_t length = strlen(path);
    const char *name = path_name(path);
    for (int i = rules->count - 1; i >= 0; i--) {
        const Rule *rule = &rules->items[i];
        if (rule->folder_length >= length || (rule->is_for_folders && !is_folder))
            continue;
        const char *subject = rule->is_anchored ? path + rule->folder_length : name;
        const int flags = strstr(rule->pattern, "**") ? 0 : FNM_PATHNAME;
        if (fnmatch(rule->pattern, subject, flags) == 0)
            return !rule->is_exception;
    }
    return false;
}

static bool is_in_ignored_folder(const Rules *rules, const char *path, size_t root_length) {
    char *folder = memory_copy_string(path);
    bool is_inside = false;
    for (char *slash = folder + root_length; !is_inside && (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        is_inside = is_ignored(rules, folder, true);
        *slash = '/';
    }
    free(folder);
    return is_inside;
}

static bool has_typescript_beside(const char *path) {
    static const char *const EXTENSIONS[] = {"ts", "tsx"};
    if (!path_has_extension(path, "js jsx"))
        return false;
    bool exists = false;
    for (int i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        Text source = {0};
        text_printf(&source, "%.*s.%s", (int)(strrchr(path, '.') - path), path, EXTENSIONS[i]);
        exists |= S_ISREG(status_of(source.bytes).st_mode);
        text_free(&source);
    }
    return exists;
}

// Projects ignore such data as *.asset for its size, so only its folder makes data output.
static bool is_output(const Rules *rules, const char *path, size_t root_length) {
    const Language *language = language_of(path);
    if (is_in_ignored_folder(rules, path, root_length))
        return true;
    if (path_has_extension(path, "meta") || (language && language_has(language, SYNTAX_DATA)))
        return false;
    return has_typescript_beside(path) || is_ignored(rules, path, false);
}

// The length of the folders that two paths have in common, with the last "/".
static size_t shared_folder_length(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            length = i + 1;
    return length;
}

// The files are sorted, so each folder is entered once, and its rules are dropped on leaving it.
void build_output_mark(const char *root, FolderFiles *files) {
    static const char *const USUAL[] = {"dist/", "out/", "build/"};
    Rules rules = {0};
    char *previous = path_join(root, "x");
    const size_t root_length = strlen(previous) - 1;
    for (int i = 0; i < COUNT_OF(USUAL); i++)
        add_rule(&rules, root_length, USUAL[i], (Span){0, strlen(USUAL[i])});
    add_rules_of_folder(&rules, previous, root_length);
    for (int i = 0; i < files->count; i++) {
        FolderFile *file = &files->items[i];
        const size_t shared = shared_folder_length(previous, file->path);
        drop_rules_below(&rules, shared);
        for (const char *at = file->path + shared; (at = strchr(at, '/')); at++)
            add_rules_of_folder(&rules, file->path, (size_t)(at + 1 - file->path));
        // Unity has a .meta beside each file, and nothing is ever written to one.
        if (!path_has_extension(file->path, "meta"))
            file->is_output = is_output(&rules, file->path, root_length);
        free(previous);
        previous = memory_copy_string(file->path);
    }
    for (int i = 0; i < rules.count; i++)
        free(rules.items[i].pattern);
    free(rules.items);
    free(previous);
}
