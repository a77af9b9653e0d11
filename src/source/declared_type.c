#include "source/declared_type.h"

#include "io/path.h"

#include <dirent.h>
#include <stdlib.h>

static NumberType type_in(const Source *source, const char *name) {
    const Definitions *const lists[] = {&source->definitions, &source->declared};
    NumberType type = {.kind = TYPE_UNSTATED};
    for (int list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list]->count; i++) {
            const Definition *definition = &lists[list]->items[i];
            if (definition->is_declaration &&
                definition_is_named(source->file.text.bytes, definition, name))
                type = number_types_intersect(type, definition->type);
        }
    }
    return type;
}

static NumberType type_in_file(const Source *from, const char *folder, const char *file,
                               const char *name) {
    Source source = {0};
    Error unused;
    char *path = path_join(folder, file);
    struct stat status;
    bool is_same_language =
        language_of(file) == from->language && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    if (is_same_language && source_open_text(path, &source, &unused) &&
        strstr(source.file.text.bytes, name))
        source_find_definitions(&source);
    NumberType type = type_in(&source, name);
    source_close(&source);
    free(path);
    return type;
}

static NumberType type_nearby(const Source *source, const char *path, const char *name) {
    static const char INCLUDE[] = "#include \"";
    NumberType type = {.kind = TYPE_UNSTATED};
    char *folder = path_folder(path);
    for (const char *at = source->file.text.bytes; (at = strstr(at, INCLUDE));) {
        at += strlen(INCLUDE);
        type = number_types_intersect(
            type,
            type_in_file(source, folder, phrase("%.*s", (int)strcspn(at, "\"\n"), at).text, name));
    }
    DIR *listing = type.kind == TYPE_UNSTATED ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        type = number_types_intersect(type, type_in_file(source, folder, entry->d_name, name));
    if (listing)
        closedir(listing);
    free(folder);
    return type;
}

NumberType declared_type(const Source *source, const char *path, const Definition *definition) {
    const char *text = source->file.text.bytes;
    bool has_types = language_has(source->language, SYNTAX_TYPED_LITERALS);
    size_t start = definition->name.end;
    while (start > definition->name.start && text[start - 1] != '.')
        start--;
    Symbol name = symbol_from_span(text + start, definition->name.end - start);
    if (definition->is_declaration || !*name ||
        !(has_types || language_has(source->language, SYNTAX_GDSCRIPT)))
        return definition->type;
    NumberType type = type_in(source, name);
    // These fields of Unity's and Godot's vectors and bodies are floats.
    if (type.kind == TYPE_UNSTATED && language_has(source->language, SYNTAX_CSHARP_OR_JAVA) &&
        start > definition->name.start &&
        symbol_among(symbol_folded(name), "y gravityscale mass drag lineardamping linearvelocityy"))
        type = number_type_named(symbol_from("float"));
    if (type.kind == TYPE_UNSTATED && has_types)
        type = type_nearby(source, path, name);
    if (type.kind == TYPE_UNSTATED && has_types)
        type.kind = TYPE_INFERRED;
    return type.kind == TYPE_UNSTATED ? definition->type : type;
}
